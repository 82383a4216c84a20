import type { Expression } from '../../facts/facts';
import type { Names } from '../../linker/inference/names';

/**
 * The name under which an Angular package exports what this expression names. Undefined for anything else.
 * @param names Records the lookup, for an expression that may be in another file than the one being linked.
 */
export function angularNameOf(written: Expression, names?: Names): string | undefined {
  const named = written.kind === 'applied' ? written.base : written;
  const root = named.kind === 'member' ? named.object : named;
  if (root.kind !== 'name') return undefined;
  const { scope } = root.scope.file;
  const [alias] = names?.declared(scope, root.name) ?? scope.names.get(root.name) ?? [];
  const imported = alias?.kind === 'alias' ? alias.value : undefined;
  // `input.required` is a form of `input`, and `core.Input` is a member of the whole module.
  const [module, name] =
    imported?.kind === 'member' ? [imported.object, imported.name] : [imported, named.kind === 'member' && named.name];
  return name && module?.kind === 'module' && module.specifier.startsWith('@angular/') ? name : undefined;
}
