import { isAbstract, type OverridingRules } from '../overriding';

/** A class decorator other than `dataclass` and `final`, or a metaclass other than `ABCMeta`. */
const MAY_ADD_MEMBERS = /^\s*@(?!(?:\w+\.)?(?:dataclass|final)\b)|\bmetaclass\s*=(?!\s*(?:abc\.)?ABCMeta\b)/m;

export const overriding: OverridingRules = {
  saysOverride: ({ modifiers }) => /@(?:typing\w*\.)?override\b/.test(modifiers),
  isRequired: ({ declaration }) => isAbstract(declaration),
  mayGenerate: ({ header, source }) => MAY_ADD_MEMBERS.test(header) || /\b__init_subclass__\b/.test(source),
  checksOnConstruction: ({ header }) => /\(.*\b(?:ABC|ABCMeta|Protocol)\b/s.test(header),
};
