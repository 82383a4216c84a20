// Reading the parts of Kotlin's nodes, for which the grammar has few fields.
import { Flag } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';

const TYPE = /^(?:(?:user|nullable|function|non_nullable|parenthesized)_type)$/;

/** The names of the functions that operators call. */
export const OPERATOR_FUNCTIONS: Readonly<Record<string, string>> = {
  '+': 'plus',
  '-': 'minus',
  '*': 'times',
  '/': 'div',
  '%': 'rem',
  '..': 'rangeTo',
  '..<': 'rangeUntil',
};
export const UNARY_FUNCTIONS: Readonly<Record<string, string>> = {
  '+': 'unaryPlus',
  '-': 'unaryMinus',
  '++': 'inc',
  '--': 'dec',
  '!': 'not',
};

export const isType = ({ type }: SyntaxNode): boolean => TYPE.test(type);

/** A name without the backticks that let it hold spaces or be a keyword. */
export const nameOf = ({ text }: SyntaxNode): string => (text.startsWith('`') ? text.slice(1, -1) : text);

export const startsUpper = (name: string): boolean => /^\p{Lu}/u.test(name);

const modifierNodes = (node: SyntaxNode): readonly SyntaxNode[] =>
  (node.find('modifiers') ?? node.find('parameter_modifiers'))?.children ?? [];

export const annotationsOf = (node: SyntaxNode): SyntaxNode[] =>
  [...modifierNodes(node), ...node.children].filter(({ type }) => type === 'annotation');

/**
 * The entries of `context(log: Logger)`, or of the older `context(Logger)`, which have no names. The list is masked as an
 * annotation (./parse/masks.ts), so it is read from its text. Only a type that is one word is given.
 */
export function contextOf(node: SyntaxNode): { name: string | undefined; type: string | undefined; at: number }[] {
  const list = annotationsOf(node).find(({ text }) => text.startsWith('context('));
  if (!list) return [];
  const text = list.text.replace(/<[^:]*?>+/g, (each) => ' '.repeat(each.length));
  return [...text.matchAll(/(?<=[(,])(\s*(?:(\w+)\s*:\s*)?)([^\s,][^,]*)/g)].map(
    ({ 1: head, 2: name, 3: type, index }) => ({
      name,
      type: /^(\w+)[\s?)]*$/.exec(type!)?.[1],
      at: list.start + index + head!.length,
    }),
  );
}

/** A caller supplies a context from its implicit receivers, so data flow takes the context for the receiver. */
export const takesReceiver = (node: SyntaxNode): boolean =>
  receiverTypeOf(node) !== undefined || contextOf(node).length > 0;

export function modifiersOf(node: SyntaxNode): ReadonlySet<string> {
  return new Set(modifierNodes(node).flatMap(({ type, text }) => (type === 'annotation' ? [] : text)));
}

export function modifierFlags(modifiers: ReadonlySet<string>): number {
  const visibility = modifiers.has('private') ? Flag.Private : modifiers.has('protected') ? Flag.Protected : 0;
  return visibility | (modifiers.has('expect') ? Flag.Partial : 0) | (modifiers.has('override') ? 0 : Flag.Hides);
}

/** Where a declaration starts, after its leading annotations. */
export function headerStart(node: SyntaxNode): number {
  const parts = node.parts.flatMap((part) => (part.type === 'modifiers' ? part.parts : part));
  return (parts.find((part) => !part.isExtra && part.type !== 'annotation') ?? node).start;
}

/** The first named node after a token, such as the value after `=`. */
export function after(node: SyntaxNode | undefined, token: string): SyntaxNode | undefined {
  const mark = node?.find(token);
  return mark && node!.children.find(({ start }) => start >= mark.end);
}

/** The type before the name of an extension, or before the parameters of a function's type. */
export function receiverTypeOf(node: SyntaxNode): SyntaxNode | undefined {
  const dot = node.find('.');
  return dot && node.children.findLast((child) => child.end <= dot.start && isType(child));
}

export interface ParameterSyntax {
  node: SyntaxNode;
  name: SyntaxNode;
  type: SyntaxNode | undefined;
  value: SyntaxNode | undefined;
  modifiers: ReadonlySet<string>;
  annotations: readonly SyntaxNode[];
}

/** The parameters of a function or a constructor. A function's have their modifiers and defaults beside them. */
export function parametersOf(owner: SyntaxNode | undefined): ParameterSyntax[] {
  const children = (owner?.find('function_value_parameters') ?? owner?.find('class_parameters'))?.children ?? [];
  return children.flatMap((node, index) => {
    if (node.type !== 'parameter' && node.type !== 'class_parameter') return [];
    const [before, next] = [children[index - 1], children[index + 1]];
    const marks = before?.type === 'parameter_modifiers' ? before.children : modifierNodes(node);
    const hasDefault = next && !/^(?:(?:class_)?parameter|parameter_modifiers|ERROR)$/.test(next.type);
    return {
      node,
      name: node.find('identifier') ?? node,
      type: after(node, ':'),
      value: hasDefault ? next : after(node, '='),
      modifiers: new Set(marks.map(({ text }) => text)),
      annotations: marks.filter(({ type }) => type === 'annotation'),
    };
  });
}

/** What tells a function from its overloads: the types of its receiver and parameters, without packages and arguments. */
export function suffixOf(receiver: SyntaxNode | undefined, parameters: readonly ParameterSyntax[]): string {
  const erased = (type: SyntaxNode | undefined): string =>
    codeOf(type).includes('->')
      ? 'Function'
      : codeOf(type)
          .replace(/<[^]*>|@\w+ ?|[\s?]/g, '')
          .replace(/^.*\./, '');
  const written = parameters.map(({ type, modifiers }) => erased(type) + (modifiers.has('vararg') ? '[]' : ''));
  return `(${(receiver ? [erased(receiver), ...written] : written).join()})`;
}

/** The block or the expression that is the body of a function or an accessor. */
export const bodyOf = (node: SyntaxNode | undefined): SyntaxNode | undefined =>
  node?.find('function_body')?.children[0] ?? node?.find('block');

export const classBodyOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.find('class_body') ?? node.find('enum_class_body');

export interface BaseSyntax {
  type: SyntaxNode;
  /** The arguments of its constructor. */
  args?: SyntaxNode;
  /** The object after `by`, which implements it. */
  delegate?: SyntaxNode;
}

export function basesOf(node: SyntaxNode): BaseSyntax[] {
  return (node.find('delegation_specifiers')?.children ?? []).flatMap((specifier): BaseSyntax | [] => {
    const base = specifier.children.at(-1);
    if (!base || isType(base)) return base ? { type: base } : [];
    const [type, second] = base.children;
    if (!type) return [];
    if (base.type === 'explicit_delegation') return { type, delegate: second };
    // A delegate is masked as an argument.
    return second?.text.startsWith('by') ? { type, delegate: second.children[0]?.children[0] } : { type, args: second };
  });
}

/** The last name of a written type, or of what a call calls. */
export function lastNameOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || node.type === 'identifier') return node;
  if (node.type === 'nullable_type' || node.type === 'constructor_invocation')
    return lastNameOf(node.children.find(isType));
  const isPath = node.type === 'user_type' || node.type === 'navigation_expression';
  return isPath ? node.children.findLast(({ type }) => type === 'identifier') : undefined;
}

export interface ArgumentSyntax {
  name: SyntaxNode | undefined;
  value: SyntaxNode | undefined;
  isSpread: boolean;
}

export function argumentOf(node: SyntaxNode): ArgumentSyntax {
  const value = node.type === 'value_argument' ? node.children.at(-1) : node;
  const isWrapped = value?.type === 'spread_expression';
  return {
    name: node.has('=') ? node.children[0] : undefined,
    value: isWrapped ? value.children[0] : value,
    isSpread: isWrapped || node.has('*'),
  };
}

export const trailingLambdaOf = (call: SyntaxNode): SyntaxNode | undefined =>
  call.find('annotated_lambda')?.find('lambda_literal');

/** The statements of a block or a lambda. */
export const statementsOf = ({ children }: SyntaxNode): readonly SyntaxNode[] =>
  children[0]?.type === 'lambda_parameters' ? children.slice(1) : children;

/** The branches of an `if`, either of which may be missing. */
export function branchesOf(node: SyntaxNode): { then: SyntaxNode | undefined; otherwise: SyntaxNode | undefined } {
  const [first, otherwise] = [node.children[1], after(node, 'else')];
  return { then: first === otherwise ? undefined : first, otherwise };
}

/** The grammar takes `break` and `continue` for names, and with a label for a labelled name. */
export function jumpOf(node: SyntaxNode): { keyword: 'break' | 'continue'; label: SyntaxNode | undefined } | undefined {
  const isLabelled = node.type === 'labeled_expression';
  const word = isLabelled ? node.children[0]?.text.slice(0, -1) : node.type === 'identifier' && node.text;
  return word === 'break' || word === 'continue'
    ? { keyword: word, label: isLabelled ? node.children[1] : undefined }
    : undefined;
}

/** The text of a string without templates, as it is written. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type.endsWith('string_literal') && !node.has('interpolation')
    ? node.text.replace(/^"(?:"")?|"(?:"")?$/g, '')
    : undefined;
}
