import type { Inference } from '../../../linker/inference/inference';
import { namedByMemberPath } from '../../../linker/inference/member-path';
import type { Resolution } from '../../../linker/inference/resolution';
import { CONSTRUCTOR, Provided } from '../names';
import { typesNamed } from './namespaces';

/** `Shop.Cart`, `Shop.Cart+Line` or `Shop.Cart.Total`. */
export function namedByText(text: string, inference: Inference): Resolution | undefined {
  const { project, file } = inference;
  const segments = text.split(/[.+#:]/);
  for (let length = 1; length <= segments.length; length++) {
    const qualified = segments.slice(0, length).join('.');
    const type = typesNamed(qualified, file.path, inference);
    if (!type.length && project.providerPaths(Provided.namespace(qualified)).length) continue;
    return namedByMemberPath(type, segments.slice(length), CONSTRUCTOR, inference);
  }
  return undefined;
}
