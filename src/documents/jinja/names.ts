// How templates are named, and the vocabulary that the extractor and the resolver share.
//
// A template's facts are written in Python's terms. What has no such term is a `special` expression:
//
//   {{ order.total }}         member(variable(order), total)
//   {{ order.customer.name }} member(called(member(variable(order), customer)), name)
//   {{ total|money }}         a call of the name `money`, beside what ../templating/names.ts describes
import { fileNameOf } from '../../common/strings';

export const FORMAT_ID = 'jinja';

export const TEMPLATE_FOLDER = /(?:^|\/)(?:(?:\w+_)?templates|jinja2)\//;
export const TEXT_EXTENSION = /\.(?:x?html?|txt|xml|svg|json|css|csv|md|eml|email|mjml|tex|rss|atom|kml|ics)$/;
export const OWN_EXTENSION = /\.(?:j2|jinja2?)$/;

export const Operator = {
  /** A variable of the template's context. The operand is its name. */
  variable: 'variable',
  /** The operand's value or, if that is a function, its result. Django calls whatever a template looks up. */
  called: 'called',
} as const;
export type Operator = keyof typeof Operator;

export const operatorOf = (name: Operator): string => `${FORMAT_ID}:${name}`;

export const looksLikeTemplate = (text: string): boolean => TEXT_EXTENSION.test(text) || OWN_EXTENSION.test(text);

/** The names by which a loader finds a template: its path below each template folder, or else its file's name. */
export function templateNamesOf(path: string): string[] {
  const names: string[] = [];
  for (let rest = path, match; (match = TEMPLATE_FOLDER.exec(rest));)
    names.push((rest = rest.slice(match.index + match[0].length)));
  return names.length ? names : [fileNameOf(path)];
}

/** The key that a file provides if it has a class whose `model` has this name, in lower case. A template may be named after it. */
export const modelKey = (name: string): string => `template of ${name}`;
