// `text/template` and `html/template` find fields and methods by the names in a template's actions.
import type { FactsBuilder } from '../../../facts/builder';
import { member, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { SyntaxNode } from '../../../syntax/node';

const ACTION = /\{\{[^]{1,1000}?\}\}/g;
/** Comments and strings are matched so that they are skipped. A template sees only exported members. */
const MEMBER = /\/\*[^]*?\*\/|"[^"]*"|\.(\p{Lu}[\p{L}\p{N}_]*)/gu;

/** Reports each member that a string literal's actions name, on a receiver of unknown type. */
export function referToTemplateMembers(facts: FactsBuilder, { text, start }: SyntaxNode): void {
  if (!text.includes('{{')) return;
  for (const action of text.matchAll(ACTION)) {
    for (const { 1: name, index } of action[0].matchAll(MEMBER))
      if (name) facts.refer('value', member(UNKNOWN_VALUE, name), start + action.index + index + 1);
  }
}
