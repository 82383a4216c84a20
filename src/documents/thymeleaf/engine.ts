import type { TemplateEngine } from '../format';
import { referencesWith, textOf } from '../jvm/terms';

/** An assignment inside an expression, as opposed to a comparison. */
const ASSIGNMENT = /[$*]\{[^{}]*?[^=!<>{}]=(?!=)/g;

/** A call on one of Thymeleaf's utility objects, such as `#strings`, is no term, and so is not among these. */
export const engine: TemplateEngine = {
  callsIn: (facts, text) => [
    ...referencesWith('call', facts).flatMap(([{ at }, [, , count]]) => (textOf(count) === '0' ? [] : at)),
    ...referencesWith('construct', facts).map(([{ at }]) => at),
    ...Array.from(text.matchAll(ASSIGNMENT), ({ index }) => index),
  ],
  extendedBy: ['org.thymeleaf.*', 'org.springframework.web.*View'],
  rivals: /\.(jspx?|ftl[hx]?|vm|mustache|peb|jte|tpl|hbs)$/,
};
