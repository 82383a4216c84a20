// The arms of `match` and `if let` that choose by a string or by a variant, for the rules of frameworks.
import type { Expression } from '../../../facts/facts';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';

const SAYS_NOTHING = /^(Some|None|Ok|Err)$/;

/** @param visitPattern Visits the pattern, which refers to the variants in it. */
export function withCase(
  { facts, macros }: Extractor,
  subject: Expression,
  pattern: SyntaxNode | undefined,
  body: SyntaxNode | undefined,
  visitPattern: () => void,
): void {
  const { references, cases } = facts.file;
  const before = references.length;
  visitPattern();
  if (!pattern || !body?.text.includes('(')) return;
  const variants = references
    .slice(before)
    .map(({ expression }) => expression)
    .filter((each) => 'name' in each && /^\p{Lu}/u.test(each.name) && !SAYS_NOTHING.test(each.name));
  const strings = descendants(pattern, ({ type }) => type === 'string_literal').map((each) => macros.literal(each));
  const labels = [...variants, ...strings];
  if (labels.length || (subject.kind === 'call' && subject.args[0]?.kind === 'string'))
    cases.push({ subject, labels, at: pattern.start, from: facts.owner, start: body.start, end: body.end });
}
