import { Flag } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { COMMENT } from './parse';

/** The parts of a dotted name with their offsets. A masked name is one token, so its text is read. */
export function segmentsOf({ text, start }: SyntaxNode): { name: string; at: number }[] {
  const code = text.replace(COMMENT, (comment) => ' '.repeat(comment.length));
  return Array.from(code.matchAll(/[^.\s]+/g), ({ 0: name, index }) => ({ name, at: start + index }));
}

export function dottedName(node: SyntaxNode | undefined): string {
  return node
    ? segmentsOf(node)
        .map(({ name }) => name)
        .join('.')
    : '';
}

/** The keyword of `super(…)` or `this(…)`. After other statements such a call is masked as a method's. */
export function constructorKeywordOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'explicit_constructor_invocation') return node.child('constructor');
  if (node?.type === 'expression_statement') return constructorKeywordOf(node.children[0]);
  const name = node?.type === 'method_invocation' ? node.child('name') : undefined;
  return name?.text === 'super' || name?.text === 'this' ? name : undefined;
}

export const constancyOf = (variables: SyntaxNode): number =>
  variables.find('modifiers')?.has('final') ? Flag.Constant : 0;

/** The text of a string literal or a text block. */
export function stringOf({ text }: SyntaxNode): string {
  return text.replace(/^"+|"+$/g, '').trim();
}
