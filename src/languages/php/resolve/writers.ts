// Whether a property gets values that its class does not assign to it: from code outside the class, or from a function that
// takes it by reference. Writers are found by the property's name alone.
import { textOf } from '../../../facts/expressions';
import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { Hidden, Provided } from '../names';
import { familyOf } from './subclasses';

/** What a test assigns, such as a mock, says nothing about the product. */
export function isAssignedElsewhere({ name, flags, scope }: Declaration, inference: Inference): boolean {
  const { project, hierarchy, names } = inference;
  const { owner, file } = scope;
  const passesByReference = (path: string, ownClass?: string): boolean =>
    project.providerPaths(Provided.passer(name, ownClass)).includes(path) &&
    names
      .declared(project.facts(path)!.scope, Hidden.passed(name, ownClass))
      .some(({ value }) => project.providerPaths(textOf(value)).length > 0);
  const assigns = (path: string, ownClass?: string): boolean =>
    project.providerPaths(Provided.writer(name, ownClass)).includes(path) || passesByReference(path, ownClass);
  if (assigns(file.path) || passesByReference(file.path, owner!.name)) return true;
  if (!(flags & (Flag.Private | Flag.Protected))) {
    const paths = [Provided.writer(name), Provided.passer(name)].flatMap((key) => project.providerPaths(key));
    if (paths.some((path) => assigns(path) && (file.isTest || !project.facts(path)?.isTest))) return true;
  }

  // Its bases include its traits, whose code may assign even to a private property.
  const bases = hierarchy.orderOf(owner!).flatMap((each) => (each.kind === 'instance' ? each.shape : []));
  const relatives = [...bases, ...(flags & Flag.Private ? [] : familyOf(owner!, inference))];
  return relatives.some((relative) => {
    const { path } = relative.scope.file;
    return relative !== owner && (assigns(path) || assigns(path, relative.name));
  });
}
