import { textOf } from '../../facts/expressions';
import type { TemplateEngine } from '../format';
import { termsIn } from '../jvm/terms';

/** An assignment inside an expression, as opposed to a comparison. */
const ASSIGNMENT = /[$*]\{[^{}]*?[^=!<>{}]=(?!=)/g;

/** These views give their model to another handler, as attributes of the request or as parameters of the URL. */
const TO_ANOTHER_HANDLER = /"forward:|\b(?:ModelAndView|setViewName)\(\s*"redirect:|\bnew RedirectView\(/;

/** A session keeps the entries of such a model. Only a model that is a handler's argument is followed there. */
const TO_SESSION = /@SessionAttributes\b(?=[^]*\bModelAndView\b)/;
/** An anonymous class has no symbol by whose bases its hooks could be found. */
const ANONYMOUS_HOOKS = /\bnew \w*(?:Interceptor(?:Adapter)?|Formatter|Printer|Converter|View)(?:<[^()]*>)?\(\)\s*\{/;

const INTERCEPTORS = ['org.springframework.web.*Interceptor{,Adapter}'];

/** A call on one of Thymeleaf's utility objects, such as `#strings`, is no term, and so is not among these. */
export const engine: TemplateEngine = {
  callsIn: (facts, text) => [
    ...termsIn(facts, 'call').flatMap(([{ at }, [, , count]]) => (textOf(count) === '0' ? [] : at)),
    ...termsIn(facts, 'construct').map(([{ at }]) => at),
    ...Array.from(text.matchAll(ASSIGNMENT), ({ index }) => index),
  ],
  extendedBy: ['org.thymeleaf.*', 'org.springframework.web.*View'],
  hooks: {
    postHandle: INTERCEPTORS,
    afterCompletion: INTERCEPTORS,
    print: ['org.springframework.format.{Formatter,Printer}'],
    convert: ['org.springframework.core.convert.converter.*Converter'],
  },
  interceptedBy: new RegExp([TO_ANOTHER_HANDLER, TO_SESSION, ANONYMOUS_HOOKS].map(({ source }) => source).join('|')),
  rivals: /\.(jspx?|ftl[hx]?|vm|mustache|peb|jte|tpl|hbs)$/,
};
