import { anyOf } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Scope } from '../../../facts/facts';

/**
 * What assignments say of a variable's values. A local counts as a constant until it is assigned again, and a final field
 * without an initializer has the values that the constructors give it.
 */
export class Assignments {
  /** The final fields whose `initializer` comes from an assignment. */
  readonly blankFields = new Set<Declaration>();

  note(target: Expression, value: Expression): void {
    const variable = variableNamedBy(target);
    if (!variable) return;
    const { scope, flags, initializer } = variable;
    if (scope.kind === 'local') variable.flags &= ~Flag.Constant;
    else if (flags & Flag.Constant && (!initializer || this.blankFields.has(variable))) {
      variable.initializer = initializer ? anyOf([initializer, value]) : value;
      this.blankFields.add(variable);
    }
  }
}

/** The variable that `name` or `this.name` means, among those that have been declared so far. */
function variableNamedBy(target: Expression): Declaration | undefined {
  const inScope = (scope: Scope | undefined, name: string): Declaration | undefined =>
    scope?.names.get(name)?.find(({ kind }) => kind === 'variable' || kind === 'parameter');
  if (target.kind === 'member' && target.object.kind === 'self')
    return inScope(target.object.owner.members, target.name);
  if (target.kind !== 'name') return undefined;
  let scope: Scope | undefined = target.scope;
  while (scope && !inScope(scope, target.name)) scope = scope.parent;
  return inScope(scope, target.name);
}
