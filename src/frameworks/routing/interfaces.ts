// An interface of the workspace that a router of outside code satisfies, such as one that has only its method `GET`.
import { alternativesOf } from '../../facts/api-patterns';
import { Flag, type Call, type Declaration } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { optionsOf } from '../../linker/inference/types';
import type { Reader } from '../selectors';

const ownerOf = (path: string): string => path.slice(0, path.lastIndexOf('.'));

/** Whether the written type is an interface that any type with its methods satisfies. */
export function hasOpenInterface({ type }: Declaration, { written, rules }: Inference): boolean {
  if (!type || !rules.inheritance.impliedInterfaces) return false;
  return optionsOf(written.of(type)).some(
    (each) => each.kind === 'instance' && each.shape.flags & Flag.Interface && nodeOf(each.shape),
  );
}

/** The paths that a call of an interface's method has if a router is behind it. The method's parameters tell which library's. */
export function pathsOnInterface(call: Call, { inference, paths, model }: Reader): string[] {
  const { routerTypes } = model.framework;
  if (!routerTypes || !inference.rules.inheritance.impliedInterfaces) return [];
  return declarationsOf(inference.calls.resolveCallee(call).matches).flatMap(({ name, scope, signature }) => {
    if (!signature || !scope.owner || !(scope.owner.flags & Flag.Interface)) return [];
    const libraries = signature.parameters.flatMap(({ type }) => (type ? paths.ofType(type).map(ownerOf) : []));
    return alternativesOf(routerTypes).flatMap((router) =>
      libraries.includes(ownerOf(router)) ? `${router}.${name}` : [],
    );
  });
}
