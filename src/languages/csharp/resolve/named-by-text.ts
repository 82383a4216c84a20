import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { found, matchOf, type Resolution } from '../../../linker/inference/resolution';
import { CONSTRUCTOR, Provided } from '../names';
import { typesNamed } from './namespaces';

const ANY_MEMBER = Flag.Type | Flag.Value | Flag.Method;

/** `Shop.Cart`, `Shop.Cart+Line` or `Shop.Cart.Total`. Whoever loads a type by name may construct it. */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  const { project, members, hierarchy, file } = inference;
  const segments = text.split(/[.+#:]/);
  const membersOf = (all: readonly Declaration[], name: string): readonly Declaration[] =>
    all
      .filter(({ kind }) => kind === 'class')
      .flatMap((type) => declarationsOf(members.lookUp(hierarchy.instanceOf(type), name, ANY_MEMBER).matches));
  for (let length = 1; length <= segments.length; length++) {
    const qualified = segments.slice(0, length).join('.');
    const type = typesNamed(qualified, file.path, inference);
    if (!type.length && project.providerPaths(Provided.namespace(qualified)).length) continue;
    const named = segments.slice(length).reduce(membersOf, type);
    return named.length ? found(matchOf([...named, ...membersOf(named, CONSTRUCTOR)])) : undefined;
  }
  return undefined;
}
