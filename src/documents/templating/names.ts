// What the formats of templates share whose variables are given by the code that renders them: Jinja, Twig and Blade.
//
// A template's facts are written in its host's terms. What has no such term is a `special` expression:
//
//   {% include "a.html" %}    a reference to include(names, bindings, options)
//   {{ total|money }}         a reference to uses("filter", "money")
import { fileNameOf } from '../../common/strings';
import { asText, special, UNKNOWN_VALUE } from '../../facts/expressions';
import type { Expression } from '../../facts/facts';
import { listLiteral, namedEntry, recordLiteral } from '../../facts/literals';
import type { HelperKind } from '../../frameworks/templates/rows';
import { READ_BY_FORMAT } from '../format';

/** Includes, extends or imports a template. The operands are a list of names, a record of variables and the options. */
export const INCLUDE = `${READ_BY_FORMAT}include`;

/** Uses what code has given to templates under a name. The operands are the kind and the name. */
export const USES = `${READ_BY_FORMAT}uses`;

/** The options of `INCLUDE`, as texts. */
export const IncludeOption = {
  /** A template that is missing is no error. */
  optional: 'optional',
  /** The included template does not see the variables of the one that includes it. */
  only: 'only',
} as const;
export type IncludeOption = keyof typeof IncludeOption;

export function inclusion(
  names: Expression[],
  passed: Iterable<[name: string, value: Expression]>,
  options: readonly IncludeOption[],
): Expression {
  const variables = Array.from(passed, ([name, value]) => namedEntry(name, value));
  return special(
    INCLUDE,
    listLiteral(names, UNKNOWN_VALUE),
    recordLiteral(variables, UNKNOWN_VALUE),
    ...options.map(asText),
  );
}

export const helperUse = (kind: HelperKind, name: string): Expression => special(USES, asText(kind), asText(name));

/** The key that a file provides if it has a string that ends as this name of a template does (./context.ts). */
export const namingKey = (name: string): string => `template ${fileNameOf(name)}`;
