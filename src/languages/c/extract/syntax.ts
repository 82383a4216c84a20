// Reads the parts of names and declarators, without recording anything.
import { countBefore } from '../../../common/order';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { DESTRUCTOR } from '../names';
import type { Directive, Token } from './masking/tokens';

/** `::shop::Cart<int>::total<T>` has the qualifiers `shop` and `Cart<int>`, and the last name `total`. */
export interface QualifiedName {
  isGlobal: boolean;
  qualifiers: SyntaxNode[];
  last: SyntaxNode;
  typeArguments: SyntaxNode | undefined;
}

export function splitName(whole: SyntaxNode): QualifiedName {
  const name: QualifiedName = { isGlobal: false, qualifiers: [], last: whole, typeArguments: undefined };
  for (;;) {
    const { last } = name;
    let inner = last.child('name');
    if (last.type === 'qualified_identifier') {
      const scope = last.child('scope');
      if (scope) name.qualifiers.push(scope);
      else name.isGlobal = true;
    } else if (last.type === 'nested_namespace_specifier') {
      name.qualifiers.push(...last.children.slice(0, -1));
      inner = last.children.at(-1);
    } else if (/^template_(type|function|method)$/.test(last.type)) name.typeArguments = last.child('arguments');
    else if (last.type === 'dependent_name' || last.type === 'dependent_type') inner = last.children[0];
    else inner = undefined;
    if (!inner) return name;
    name.last = inner;
  }
}

/** The name under which the last part of a name is declared. */
export function nameOf(last: SyntaxNode): string {
  if (last.type === 'destructor_name') return DESTRUCTOR;
  if (last.type === 'operator_cast') return `operator ${codeOf(splitName(last.child('type') ?? last).last)}`;
  return last.type === 'operator_name' ? codeOf(last) : last.text;
}

export interface Declarator {
  name: SyntaxNode | undefined;
  /** The pointers, references, arrays and parameter lists around the name, from the outside in. */
  layers: SyntaxNode[];
  value: SyntaxNode | undefined;
  /** If it declares a function: the node with its parameters, which is not among the layers. */
  function: SyntaxNode | undefined;
}

export function splitDeclarator(whole: SyntaxNode | undefined): Declarator {
  const found: Declarator = { name: undefined, layers: [], value: undefined, function: undefined };
  let node = whole;
  while (node?.type.endsWith('_declarator') && node.type !== 'structured_binding_declarator') {
    if (node.type === 'init_declarator') found.value = node.child('value');
    else if (!/parenthesized|attributed/.test(node.type)) found.layers.push(node);
    const isBare = /reference|parenthesized|attributed|variadic/.test(node.type);
    node = isBare ? node.children.find(({ type }) => type !== 'ms_call_modifier') : node.child('declarator');
  }
  found.name = node?.text ? node : undefined;
  const last = found.name && splitName(found.name).last;
  if (last?.type === 'operator_cast') found.layers = splitDeclarator(last.child('declarator')).layers;
  if (found.name && found.layers.at(-1)?.type.endsWith('function_declarator')) found.function = found.layers.pop();
  return found;
}

/** Whether a declaration has a keyword such as `static` or `const` before its declarators. */
export function hasSpecifier({ parts }: SyntaxNode, keyword: string): boolean {
  return parts.some((part) => !part.field && !part.isExtra && (part.parts[0] ?? part).type === keyword);
}

export const isClassSpecifier = ({ type }: SyntaxNode): boolean => /^(class|struct|union|enum)_specifier$/.test(type);

/** The name of the macro, where the parser was given `if` in place of one that takes a statement as a loop does. */
export function loopMacroOf(node: SyntaxNode): string | undefined {
  const head = node.type === 'if_statement' ? node.parts.slice(0, 2) : [];
  const name =
    head[1]?.type === 'hidden' && head[1].start === head[0]!.end ? head[0]!.text + head[1].text : head[0]?.text;
  return name === 'if' ? undefined : name;
}

/** The items of `a, b, c`. */
export function sequenceOf(node: SyntaxNode | undefined): SyntaxNode[] {
  const items: SyntaxNode[] = [];
  for (; node?.type === 'comma_expression'; node = node.child('right')) items.push(node.child('left')!);
  return node ? [...items, node] : items;
}

/** The offset of the brace or comma before an item of a list. The field that the item fills is bound there. */
export function markBefore(item: SyntaxNode): number {
  const { parts } = item.parent!;
  let index = countBefore(parts, ({ start }) => start < item.start);
  while (index > 1 && parts[index - 1]!.isNamed) index--;
  return parts[Math.max(0, index - 1)]!.start;
}

export interface Macro {
  name: Token;
  /** Undefined if it is used without parentheses. */
  parameters: { name: string; isRest: boolean }[] | undefined;
  body: readonly Token[];
}

/** Undefined unless the directive is a `#define`. */
export function macroOf({ name: directive, tokens }: Directive): Macro | undefined {
  const [, , name, next] = tokens;
  if (directive !== 'define' || name?.kind !== 'word') return undefined;
  const close = next?.text === '(' && next.start === name.end ? tokens.findIndex(({ text }) => text === ')') : -1;
  const written = tokens.slice(4, Math.max(4, close));
  const parameters = written.flatMap(({ kind, text }, index) => {
    const isRest = text === '...' || written[index + 1]?.text === '...';
    if (kind !== 'word' && !(isRest && written[index - 1]?.kind !== 'word')) return [];
    return { name: kind === 'word' ? text : '__VA_ARGS__', isRest };
  });
  return { name, parameters: close < 0 ? undefined : parameters, body: tokens.slice(Math.max(3, close + 1)) };
}
