import { identifiersIn } from '../../common/words';
import { lacksBody, isOfInterface, type OverridingRules } from '../overriding';

export const overriding: OverridingRules = {
  saysOverride: ({ modifiers }) => /#\[[^\]]*\bOverride\b/.test(modifiers),
  isRequired: (member) =>
    lacksBody(member) || (isOfInterface(member.declaration) && /\bfunction\b/.test(member.modifiers)),
  // The names of methods ignore case.
  mayGenerate: ({ source }, name) =>
    identifiersIn(source).some(
      (word, index, words) =>
        words[index - 1] === 'function' && word !== name && word.toLowerCase() === name.toLowerCase(),
    ),
};
