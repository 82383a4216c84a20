import type { Inference } from '../../../linker/inference/inference';
import { namedByMemberPath } from '../../../linker/inference/member-path';
import { nearest } from '../../../linker/tracking/project';
import type { Resolution } from '../../../linker/inference/resolution';
import { CONSTRUCTOR, Provided } from '../names';

/** `shop.Cart`, `shop.Cart$Line`, `shop.Cart#total` or `shop.Cart.total`. */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  const { project, names, file } = inference;
  const segments = text.split(/[.#$]/);
  // Every lookup is recorded, so strings that start with no package of the workspace end here.
  const first = /^\p{Lu}/u.test(text) ? 0 : project.providerPaths(Provided.prefix(segments[0]!)).length ? 1 : Infinity;
  for (let last = first; last < segments.length; last++) {
    const [path] = nearest(project.providerPaths(Provided.type(segments.slice(0, last + 1).join('.'))), file.path);
    const scope = path === undefined ? undefined : project.facts(path)?.scope;
    if (!scope) continue;
    const type = names.declared(scope, segments[last]!).filter(({ kind }) => kind === 'class');
    return namedByMemberPath(type, segments.slice(last + 1), CONSTRUCTOR, inference);
  }
  return undefined;
}
