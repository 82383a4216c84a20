// The kinds of value that the fields of rules have.
import * as z from 'zod/mini';

const START = String.raw`(?:arg\d(?:\.\.\.)?|\w+=|receiver|self|class|list|own|block|item|value|member|paths?|options|export:\w+|call:\w+|shared:\w+|chain:\w+|given:\w+|before:\w+|all:\w+|result|enclosing|annotations|(?:annotation|classAnnotation|typeArgPath|setting):\w+|parameterType\d|typeArg\d|resultType|inputTypes|dataFields|typeFields|'[^'|]*'|dashedName|qualifiedName|unknown|[A-Z]+)`;
const SELECTOR = String.raw`${START}(?:\.\w+)*`;
/** Alternatives are separated by `|`, and the first that is written counts. */
export const selector = z.string().check(z.regex(new RegExp(`^${SELECTOR}(?:\\|${SELECTOR})*$`), 'it must be a selector, such as arg0, name= or receiver'));
export const optional = z.optional(selector);
export const flag = z.optional(z.literal(true));
export const words = z.array(z.string().check(z.minLength(1)));
/** An API pattern, as in facts/api-patterns.ts. */
export const pattern = z.string().check(z.minLength(1));
