import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { nearest } from '../../../linker/tracking/project';
import { found, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { CONSTRUCTOR, Provided } from '../names';

const ANY_MEMBER = Flag.Type | Flag.Value | Flag.Method;

/** `shop.Cart`, `shop.Cart$Line`, `shop.Cart#total` or `shop.Cart.total`. Whoever loads a class by name may construct it. */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  const { project, names, members, hierarchy, file } = inference;
  const segments = text.split(/[.#$]/);
  // Every lookup is recorded, so strings that start with no package of the workspace end here.
  const first = /^\p{Lu}/u.test(text) ? 0 : project.providerPaths(Provided.prefix(segments[0]!)).length ? 1 : Infinity;
  for (let last = first; last < segments.length; last++) {
    const [path] = nearest(project.providerPaths(Provided.type(segments.slice(0, last + 1).join('.'))), file.path);
    const scope = path === undefined ? undefined : project.facts(path)?.scope;
    if (!scope) continue;
    const membersOf = (all: readonly Declaration[], name: string): readonly Declaration[] =>
      all
        .filter(({ kind }) => kind === 'class')
        .flatMap((type) => declarationsOf(members.lookUp(hierarchy.instanceOf(type), name, ANY_MEMBER).matches));
    const type = names.declared(scope, segments[last]!).filter(({ kind }) => kind === 'class');
    const named = segments.slice(last + 1).reduce(membersOf, type);
    return named.length ? found(matchOf([...named, ...membersOf(named, CONSTRUCTOR)])) : undefined;
  }
  return undefined;
}
