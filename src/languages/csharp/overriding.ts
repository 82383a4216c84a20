import { Flag } from '../../facts/facts';
import { SymbolFlag } from '../../graph/model';
import { isOfInterface, lacksBody, type OverridingRules, type Written } from '../overriding';

/** A property of an interface whose accessors have no code. */
function isBareProperty({ declaration }: Written): boolean {
  const flags = declaration.symbol?.flags ?? 0;
  return isOfInterface(declaration) && !!(flags & SymbolFlag.Stored) && !(flags & SymbolFlag.Static);
}

export const overriding: OverridingRules = {
  // An explicit implementation, `void IStore.Save()`, has its interface before its name.
  saysOverride: ({ modifiers }) => /\boverride\b|\.\s*$/.test(modifiers),
  isRequired: (member) => lacksBody(member) || isBareProperty(member),
  // A source generator may write another part.
  mayGenerate: ({ declaration }) => !!(declaration.flags & Flag.Partial),
};
