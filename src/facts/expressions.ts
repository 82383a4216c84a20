import type { Call, Declaration, Expression, Literal, Member } from './facts';

export const UNKNOWN_VALUE: Expression = { kind: 'unknown' };
export const NO_VALUE: Expression = { kind: 'nothing' };

/** The operator of a `special` expression for the keys that a loop gets from its one operand, a dictionary. */
export const KEY_OF = 'keyOf';

/**
 * The operator for its first operand, where code elsewhere may have put another value in its place. The language's rules
 * tell from the other operands whether any does.
 */
export const UNLESS_REPLACED = 'unlessReplaced';

const MAX_OPTIONS = 16;
const NAMES_CODE = new Set<Expression['kind']>(['name', 'member', 'call']);

export function member(object: Expression, name: string): Member {
  return { kind: 'member', object, name, narrowed: undefined, scope: undefined };
}

export function call(callee: Expression, form: Call['form'] = 'plain', args: Expression[] = []): Call {
  return {
    kind: 'call',
    callee,
    args,
    labels: undefined,
    at: undefined,
    typeArgs: undefined,
    form,
    hasTrailingLambda: false,
    context: undefined,
  };
}

export function builtin(name: string, ...args: Expression[]): Expression {
  return { kind: 'builtin', name, args, truth: undefined };
}

/** The literal for true or false, as an instance of the prelude's class `name`. */
export function truthLiteral(name: string, truth: 'true' | 'false'): Expression {
  return { kind: 'builtin', name, args: [], truth };
}

export function declared(declaration: Declaration): Expression {
  return { kind: 'declared', declaration };
}

export function special(operator: string, ...operands: Expression[]): Expression {
  return { kind: 'special', operator, operands };
}

/** A fixed text, such as an operand of a `special` expression. Unlike a string literal, it has no place in the source. */
export function asText(text: string): Expression {
  return { kind: 'text', text };
}

/** Undoes `asText`. It is empty for any other expression. */
export function textOf(operand: Expression | undefined): string {
  return operand?.kind === 'text' ? operand.text : '';
}

export function typed(type: Expression): Expression {
  return { kind: 'typed', type };
}

export function applied(base: Expression, args: Expression[]): Expression {
  return args.length ? { kind: 'applied', base, args } : base;
}

/** The last name of a plain or qualified name, without its type arguments. It is empty for any other expression. */
export function lastNameOf(named: Expression | undefined): string {
  if (named?.kind === 'applied') return lastNameOf(named.base);
  return named?.kind === 'name' || named?.kind === 'member' ? named.name : '';
}

export function isLiteral(expression: Expression): expression is Literal {
  const { kind } = expression;
  return kind === 'string' || kind === 'list' || kind === 'record';
}

/** The expression as inference sees it: a literal is replaced by the view that says only what type it has. */
export function inferred(expression: Expression): Expression {
  return isLiteral(expression) ? expression.inferredAs : expression;
}

/** The value that the code gives, whatever may replace it. */
export function beforeReplacing(value: Expression): Expression {
  return value.kind === 'special' && value.operator === UNLESS_REPLACED ? value.operands[0]! : value;
}

export function anyOf(expressions: readonly Expression[]): Expression {
  if (expressions.length === 1) return expressions[0]!.kind === 'nothing' ? NO_VALUE : expressions[0]!;
  const options = [...new Set(expressions)].filter((each) => each.kind !== 'nothing');
  const [first = NO_VALUE] = options;
  if (options.length < 2) return first;
  const union: Expression = { kind: 'union', options };
  // A choice among strings is itself a string, whose text is that choice.
  const string = options.find((each) => each.kind === 'string');
  const isString = string !== undefined && options.every((each) => inferred(each) === string.inferredAs);
  return isString ? { ...string, text: '', spans: [{ hole: union, text: '' }] } : union;
}

/** The values that were joined into this one. Joins share their parts, so each part is visited once. */
export function optionsOf(value: Expression): Expression[] {
  if (value.kind !== 'union') return [value];
  const parts = new Set(value.options);
  for (const part of parts) if (part.kind === 'union') for (const option of part.options) parts.add(option);
  return [...parts].filter(({ kind }) => kind !== 'union');
}

/**
 * The element type of a literal collection. A long table of data says nothing that its first rows do not, but a later item that
 * names code may be of any type.
 */
export function anyOfSample(expressions: readonly Expression[]): Expression {
  const first = expressions.slice(0, MAX_OPTIONS).map(inferred);
  const hasMoreCode = expressions.slice(MAX_OPTIONS).some(({ kind }) => NAMES_CODE.has(kind));
  const sample = anyOf(hasMoreCode ? [...first, UNKNOWN_VALUE] : first);
  return sample.kind === 'nothing' ? UNKNOWN_VALUE : sample;
}
