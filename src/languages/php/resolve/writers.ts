// Whether code outside a class assigns to one of its properties. Writers are found by the property's name alone.
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { Provided } from '../names';
import { familyOf } from './subclasses';

/** What a test assigns, such as a mock, says nothing about the product. */
export function isAssignedElsewhere({ name, flags, scope }: Declaration, inference: Inference): boolean {
  const { project, hierarchy } = inference;
  const { owner, file } = scope;
  const onAnyObject = project.providerPaths(Provided.writer(name));
  if (onAnyObject.includes(file.path)) return true;
  const isPublic = !(flags & (Flag.Private | Flag.Protected));
  if (isPublic && onAnyObject.some((path) => file.isTest || !project.facts(path)?.isTest)) return true;

  // Its bases include its traits, whose code may assign even to a private property.
  const bases = hierarchy.orderOf(owner!).flatMap((each) => (each.kind === 'instance' ? each.shape : []));
  const relatives = [...bases, ...(flags & Flag.Private ? [] : familyOf(owner!, inference))];
  return relatives.some((relative) => {
    const { path } = relative.scope.file;
    if (relative === owner) return false;
    return onAnyObject.includes(path) || project.providerPaths(Provided.writer(name, relative.name)).includes(path);
  });
}
