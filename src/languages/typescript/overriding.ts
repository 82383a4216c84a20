import { Flag } from '../../facts/facts';
import { SymbolFlag } from '../../graph/model';
import { isAbstract, isOfInterface, type OverridingRules } from '../overriding';

export const overriding: OverridingRules = {
  saysOverride: ({ modifiers }) => /\boverride\s/.test(modifiers),
  isRequired: ({ declaration }) =>
    !!declaration.symbol &&
    !(declaration.symbol.flags & SymbolFlag.Optional) &&
    (isAbstract(declaration) || isOfInterface(declaration)),
  // An interface of the class's own name declares what a mixin adds. Nothing checks a class of JavaScript,
  // and tests are often not type-checked.
  mayGenerate: ({ declaration: { name, scope, flags } }) =>
    !(flags & Flag.Interface) &&
    (scope.file.isTest ||
      /\.[cm]?jsx?$/.test(scope.file.path) ||
      !!scope.names.get(name)?.some((each) => each.flags & Flag.Interface)),
};
