// The syntax that runs special methods: operators, subscripts, format strings and `with`.
import { ANY, INERT, QUERY_CONDITION, type Value } from '../../../facts/flow/ir';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule, TargetRule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { OPERATOR_METHODS } from '../extract/syntax';

/** The operators that also join and repeat collections. */
const COLLECTION_OPERATORS = new Set(['+', '*', '|', '&', '-', '^']);
/** By operator: the method of the left operand, if it has one, and that of the right. */
export const COMPARISON_METHODS: ReadonlyMap<string, readonly [string, string]> = new Map([
  ['==', ['__eq__', '__eq__']],
  ['!=', ['__eq__', '__eq__']],
  ['<', ['__lt__', '__gt__']],
  ['>', ['__gt__', '__lt__']],
  ['<=', ['__le__', '__ge__']],
  ['>=', ['__ge__', '__le__']],
  ['in', ['', '__contains__']],
  ['not in', ['', '__contains__']],
]);

const isText = (node: SyntaxNode, side: string): boolean => node.child(side)?.type.endsWith('string') ?? false;

export function operate({ out }: Lowering, node: SyntaxNode, left: Value, right: Value): Value {
  const token = node.child('operator');
  const [operator, at] = [token?.type.replace('=', '') ?? '+', token?.start ?? node.start];
  const hasText = isText(node, 'left') || isText(node, 'right');
  const result = out.combine(COLLECTION_OPERATORS.has(operator) && !hasText ? 'spread' : 'derive', at, [left, right]);
  if (isText(node, 'left')) return result;
  const method = OPERATOR_METHODS.get(operator);
  const reflected = hasText ? INERT : out.protocol(right, `__r${method}__`, at, [left]);
  return out.anyOf(result, out.protocol(left, `__${method}__`, at, [right]), reflected);
}

/** `items += more` also changes the list in place. */
export function operateInPlace(x: Lowering, node: SyntaxNode, left: Value, right: Value): Value {
  const { out } = x;
  const { type, start } = node.child('operator')!;
  if ((type === '+=' || type === '|=') && !isText(node, 'right'))
    out.emit({ kind: 'absorb', at: start, from: right, to: left });
  const inPlace = out.protocol(left, `__i${OPERATOR_METHODS.get(type.slice(0, -1))}__`, start, [right]);
  return out.anyOf(operate(x, node, left, right), inPlace);
}

/** How SQLAlchemy and its kin name a column: `User.email`, `users.c.email`, `col(User.email)`, `func.lower(User.email)`. */
const COLUMN = /^(?:(?:col|func\.\w+)\()?(?:(?:\w+\.)*[A-Z]\w*[a-z]\w*|[\w.]+\.c)\.[a-z]\w*\)?$/;
const QUERY_METHOD = /\.(?:where|filter|having)$/;

/** Whether a comparison may build the condition of a query, and not give yes or no. */
function mayBeQueryCondition({ children, parent }: SyntaxNode): boolean {
  const callee = parent?.type === 'argument_list' ? parent.parent?.child('function') : undefined;
  return (!!callee && QUERY_METHOD.test(callee.text)) || children.some(({ text }) => COLUMN.test(text));
}

/** It carries nothing but what a method of the workspace gives, unless it goes into a query. */
export const compare: Rule = (x, node) => {
  const { out } = x;
  const operands = x.each(node.children);
  if (mayBeQueryCondition(node))
    for (const operand of operands) out.protocol(operand, QUERY_CONDITION, node.start, [operand]);
  const operators = node.parts.filter(({ field }) => field === 'operators');
  const results = operators.flatMap(({ type, start }, index) => {
    const [ofLeft, ofRight] = COMPARISON_METHODS.get(type) ?? [];
    const [left = INERT, right = INERT] = operands.slice(index);
    if (!ofRight || left === INERT || right === INERT) return [];
    return [ofLeft ? out.protocol(left, ofLeft, start, [right]) : INERT, out.protocol(right, ofRight, start, [left])];
  });
  return x.oneOf(results);
};

export const formatted: Rule = (x, node) => {
  const [value = INERT, ...rest] = x.each(node.children);
  const isComputed = node.children.some(({ type, text }) => type === 'format_specifier' && text.includes('{'));
  return x.out.anyOf(value, ...rest, isComputed ? x.out.protocol(value, '__format__', node.start, rest) : INERT);
};

export const readItem: Rule = (x, node) => {
  const { out } = x;
  const { object, name, at, key } = x.place(node);
  const item = node.has('slice') ? out.combine('spread', at, [object]) : out.load(object, name, at, { key });
  const keys = key === undefined || node.has('slice') ? [] : [key];
  const missing = keys.length ? out.protocol(object, '__missing__', at, keys) : INERT;
  return out.anyOf(item, out.protocol(object, '__getitem__', at, keys), missing);
};

export const toPlace: TargetRule = (x, node, value) => {
  const { out } = x;
  const { object, name, at, key, isAttribute } = x.place(node);
  out.store(object, name, at, value, { key });
  out.protocol(object, isAttribute ? '__setattr__' : '__setitem__', at, [key ?? out.text(name), value]);
};

export function deleteItems(x: Lowering, target: SyntaxNode | undefined): void {
  if (target?.type === 'expression_list') return target.children.forEach((each) => deleteItems(x, each));
  if (target?.type !== 'subscript') return void x.of(target);
  const { object, at, key } = x.place(target);
  x.out.protocol(object, '__delitem__', at, key === undefined ? [] : [key]);
}

/** `with`. */
export const manage: Rule = (x, node) => {
  const { out } = x;
  const prefix = node.has('async') ? '__a' : '__';
  const thrown = out.newValue();
  out.emit({ kind: 'copy', from: thrown, to: out.control.handler });
  const error = out.make((to) => ({ kind: 'catch', at: node.start, from: thrown, to, names: [] }));
  for (const item of node.find('with_clause')?.children ?? []) {
    const written = item.child('value');
    const alias = written?.child('alias');
    const manager = x.of(alias ? written!.children[0] : written);
    const entered = out.protocol(manager, `${prefix}enter__`, node.start);
    out.protocol(manager, `${prefix}exit__`, node.start, [INERT, error]);
    // Most managers give themselves; one that is made of a generator gives what that yields.
    if (alias) x.assign(alias, out.await(out.anyOf(manager, entered, out.load(manager, ANY, node.start))));
  }
  // A manager may swallow an exception, so the body may stop anywhere.
  out.control.attempt(
    thrown,
    () => x.part(node, 'body'),
    () => {},
  );
};
