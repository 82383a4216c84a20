import { Flag } from '../../facts/facts';
import { lacksBody, type OverridingRules } from '../overriding';

/** The members of a data class, and those that the plug-in for `@Parcelize` writes. */
const GENERATED = /^(?:component\d+|copy|writeToParcel|describeContents)$/;

export const overriding: OverridingRules = {
  saysOverride: ({ modifiers }) => /\boverride\b/.test(modifiers),
  // The accessors of a property are declared for Java's sake, and the property itself is what a class owes.
  isRequired: (member) => !(member.declaration.flags & Flag.Bridge) && lacksBody(member),
  // An object without a name has no header to show whether it delegates.
  mayGenerate: ({ declaration, header }, name) =>
    !header || /\bby\b/.test(header) || !!(declaration.flags & Flag.Partial) || GENERATED.test(name),
};
