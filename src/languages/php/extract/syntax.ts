// Small questions about PHP's syntax tree.
import { Flag } from '../../../facts/facts';
import { unescaped } from '../../../facts/string-syntax';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';

export const IDENTIFIER = /^[\p{L}_][\p{L}\p{N}_]*$/u;
export const PROPERTY = /^(?:(?:nullsafe_)?member|scoped_property)_access_expression$/;
export const SUPERGLOBAL = /^(?:GLOBALS|_(?:GET|POST|REQUEST|COOKIE|FILES|SERVER|SESSION|ENV))$/;

type NameNode = SyntaxNode & { type: 'name' | 'qualified_name' | 'relative_name' };

export const isName = (node: SyntaxNode | undefined): node is NameNode =>
  node?.type === 'name' || node?.type === 'qualified_name' || node?.type === 'relative_name';

/** A name as it is written, with its backslashes. */
export const nameIn = (node: SyntaxNode): string => (node.type === 'name' ? node.text : codeOf(node));

/** `Cart::class` or `__CLASS__`. */
export const namesClass = (node: SyntaxNode): boolean =>
  node.type === 'class_constant_access_expression'
    ? node.children[1]?.text.toLowerCase() === 'class'
    : node.type === 'name' && node.text === '__CLASS__';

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

export const TEXT_PART = /^(?:string_content|escape_sequence|nowdoc_string)$/;

/** Only the escapes that PHP has are decoded, so `"App\Cart"` and `"\bar"` keep their backslashes. */
export function decoded(text: string): string {
  return text.replace(/\\(?:[$`]|[nrtvf\\"]|[0-7]{1,3}|x[\da-f]{2}|u\{[\da-f]+\})/g, (escape) => unescaped(escape));
}

/** The text of a string in quotes, if it has no variables. */
export function textOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' && node?.type !== 'encapsed_string') return undefined;
  const inside = node.text.replace(/^b?['"]|['"]$/gi, '');
  if (node.type === 'string') return inside.replace(/\\(['\\])/g, '$1');
  return node.children.every(({ type }) => TEXT_PART.test(type)) ? decoded(inside) : undefined;
}

/** The operands of `$a . $b . $c`, which may be thousands. */
export function operandsOfConcatenation(node: SyntaxNode): SyntaxNode[] {
  const operands: SyntaxNode[] = [];
  let rest: SyntaxNode | undefined = node;
  for (; rest?.type === 'binary_expression' && rest.child('operator')?.type === '.'; rest = rest.child('left'))
    operands.push(...rest.all('right'));
  return [...(rest ? [rest] : []), ...operands.reverse()];
}
