// Small questions about PHP's syntax tree.
import { Flag } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';

type NameNode = SyntaxNode & { type: 'name' | 'qualified_name' | 'relative_name' };

export const isName = (node: SyntaxNode | undefined): node is NameNode =>
  node?.type === 'name' || node?.type === 'qualified_name' || node?.type === 'relative_name';

/** A name as it is written, with its backslashes. */
export const nameIn = (node: SyntaxNode): string => (node.type === 'name' ? node.text : codeOf(node));

/** `Cart` in `Shop\Cart`. */
export const lastPartOf = (name: SyntaxNode): SyntaxNode => name.children.at(-1) ?? name;

/** The name of a variable without its `$`. Undefined for any other node. */
export function variableIn(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'by_ref') return variableIn(node.children[0]);
  // `"${total}"` in a string.
  const isBraced = node?.type === 'dynamic_variable_name' && node.children[0]?.type === 'name';
  return node?.type === 'variable_name' || isBraced ? node.children[0]?.text : undefined;
}

/** The name of the function that a call names, in lower case and without a leading backslash. */
export function functionCalledBy(node: SyntaxNode | undefined): string | undefined {
  const callee = node?.type === 'function_call_expression' ? node.child('function') : undefined;
  return isName(callee) ? nameIn(callee).replace(/^\\/, '').toLowerCase() : undefined;
}

/** The values that a call passes, without their labels. */
export function argumentsOf(call: SyntaxNode): SyntaxNode[] {
  return call.find('arguments')?.children.flatMap(({ children }) => children.at(-1) ?? []) ?? [];
}

export function modifierFlags(node: SyntaxNode): number {
  // `private(set)` says only who may write.
  const visibility = node.children
    .find(({ type, text }) => type === 'visibility_modifier' && !text.includes('('))
    ?.text.toLowerCase();
  const access = visibility === 'private' ? Flag.Private : visibility === 'protected' ? Flag.Protected : 0;
  return access | (node.has('static_modifier') ? Flag.Static : 0);
}

/** Where a declaration starts, after its attributes. */
export function headerStart(node: SyntaxNode): number {
  return (node.parts.find(({ type, isExtra }) => !isExtra && type !== 'attribute_list') ?? node).start;
}
