import { isOfInterface, type OverridingRules } from '../overriding';

/** A macro that stands where an item of an `impl` block does, and an attribute on such a block. */
const MACRO_FOR_ITEMS = /^(?:\t| {4})?[\w:]+!|#\[(?!async_trait|allow|cfg)[^\]]*\]\s*impl\b/m;

export const overriding: OverridingRules = {
  // An `impl` of a trait can hold nothing but that trait's items.
  saysOverride: ({ declaration }) => !isOfInterface(declaration) && !!declaration.scope.owner?.bases?.length,
  // An item may be left out under a `cfg`, and by a type that does not meet its `where Self: Sized`.
  isRequired: ({ declaration, header, source }) =>
    isOfInterface(declaration) && /\bfn\b/.test(header) && source.endsWith(';') && !/#\[cfg|\bSized\b/.test(header),
  mayGenerate: ({ source }) => MACRO_FOR_ITEMS.test(source),
  implementsInBlocks: true,
};
