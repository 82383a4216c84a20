import { lacksBody, type OverridingRules } from '../overriding';

const LOMBOK = /@(?:lombok\.)?(?:Data|Value|Getter|Setter|With)\b/;
const ACCESSOR_PREFIX = /^(?:get|set|is|with)(?=\p{Lu})/u;

export const overriding: OverridingRules = {
  saysOverride: ({ modifiers }) => /@(?:java\.lang\.)?Override\b/.test(modifiers),
  isRequired: lacksBody,
  mayGenerate: ({ source }, name) =>
    /@(?:[\w.]+\.)?Delegate\b/.test(source) ||
    (LOMBOK.test(source) && source.toLowerCase().includes(name.replace(ACCESSOR_PREFIX, '').toLowerCase())),
};
