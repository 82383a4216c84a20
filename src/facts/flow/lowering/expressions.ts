// Rules for the expressions that most languages have.
import { wordsOf } from '../../../common/words';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY, INERT, type Value } from '../ir';
import { ruleFor, type Lowering } from './lowering';
import { partOf, type Holder, type Part, type PlaceRule, type Rule, type Table } from './syntax';

/** Past this many items, a collection's positions are not told apart. */
const MAX_POSITIONS = 8;

/** A number, a type, or anything else that carries no data and runs no code. */
export const inert: Rule = () => INERT;
export const variable: Rule = (x, node) => x.syntax.specialName?.(x, node) ?? x.out.read(node.text, node.start);
export const receiver: Rule = (x) => x.self;
/** Its operands are evaluated, and it gives yes or no. */
export const test: Rule = (x, node) => void x.each(node.children);
/** Text or a number that is computed from its children. */
export const computed: Rule = (x, node) => x.out.combine('derive', node.start, x.each(node.children));
export const awaited: Rule = (x, node) => x.out.await(x.part(node, 0));

/** Has the value of one part, as parentheses and casts do. */
export function same(part: Part): Rule {
  return (x, node, around) => x.part(node, part, around);
}

/** A string, whose children of these types are holes. */
export function text(holes = ''): Rule {
  const types = new Set(wordsOf(holes));
  return (x, node) => {
    const plain = x.syntax.textOf(node);
    if (plain !== undefined) return x.out.text(plain);
    return x.out.combine('derive', node.start, x.each(node.children.filter(({ type }) => types.has(type))));
  };
}

/** Reads one of the language's `places`. */
export const read: Rule = (x, node) => {
  const { object, name, at, key, isAttribute } = x.place(node);
  return x.out.load(object, name, at, { key, isAttribute });
};

export function member(parts: { object: Part; name: Part; isAttribute?: true }): PlaceRule {
  return (x, node) => {
    const name = partOf(node, parts.name);
    const object = x.part(node, parts.object);
    return { object, name: name?.text ?? ANY, at: name?.start ?? node.end, isAttribute: parts.isAttribute };
  };
}

/** `object[key]`. With `keysAreNames`, a string as the key is also a site at which the linker binds a member. */
export function subscript(parts: {
  object: Part;
  keys(node: SyntaxNode): readonly SyntaxNode[];
  keysAreNames?: true;
}): PlaceRule {
  return (x, node) => {
    const object = x.part(node, parts.object);
    const keys = parts.keys(node);
    const only = keys.length === 1 ? keys[0] : undefined;
    // No name stands at the bracket, so no site of the graph is taken for this one.
    const at = node.find('[')?.start ?? node.end;
    const name = x.syntax.textOf(only);
    if (name) return { object, name, at: parts.keysAreNames ? only!.start + 1 : at };
    if (only && /^\d+$/.test(only.text)) return { object, name: only.text, at };
    return { object, name: ANY, at, key: only ? x.of(only) : x.out.anyOf(...x.each(keys)) };
  };
}

/** Lists of operators, separated by white space. */
export interface Operators {
  /** They give yes or no. */
  tests?: string;
  /** They give either operand, and may not evaluate the second. */
  either?: string;
  /** They give the first operand only where it is empty, and may not evaluate the second. */
  second?: string;
  /** For an operator that runs methods or joins collections. Where it gives nothing, the lists decide. */
  operate?(x: Lowering, node: SyntaxNode, left: Value, right: Value): Value | undefined;
}

function operation(operators: Operators): (x: Lowering, node: SyntaxNode, operator: string) => Value {
  const [tests, either, second] = [operators.tests, operators.either, operators.second].map(
    (list) => new Set(wordsOf(list ?? '')),
  );
  return (x, node, operator) => {
    const left = x.part(node, 'left');
    if (either!.has(operator)) return x.out.anyOf(left, x.maybe(node.child('right')));
    if (second!.has(operator)) return x.maybe(node.child('right'));
    const right = x.part(node, 'right');
    const at = (node.child('operator') ?? node).start;
    return (
      operators.operate?.(x, node, left, right) ??
      (tests!.has(operator) ? INERT : x.out.combine('derive', at, [left, right]))
    );
  };
}

/** A node with the fields `left`, `operator` and `right`. */
export function binary(operators: Operators): Rule {
  const operate = operation(operators);
  return (x, node) => operate(x, node, node.child('operator')?.type ?? '');
}

/** A node with the fields `left` and `right`, and an `operator` such as `+=` if it combines the two. */
export function assignment(operators: Operators, holderOf?: (target: SyntaxNode) => Holder | undefined): Rule {
  // The target keeps its value where the second operand is not evaluated.
  const operate = operation({ ...operators, either: `${operators.either ?? ''} ${operators.second ?? ''}` });
  return (x, node) => {
    const [left, right] = [node.child('left'), node.child('right')];
    if (!right) return INERT;
    const operator = node.child('operator')?.type.slice(0, -1);
    const value = operator ? operate(x, node, operator) : x.of(right, { holder: left && holderOf?.(left) });
    x.assign(left, value);
    return value;
  };
}

/** Puts one written item into a literal. */
export type ItemRule = (x: Lowering, node: SyntaxNode, collection: Value) => void;

/** `...items` among elements. */
export const spreadElements: ItemRule = (x, node, collection) =>
  x.out.store(collection, ANY, node.end, x.element(x.part(node, 0), node.start), { isFresh: true });

/** `...record` among entries. */
export const spreadMembers: ItemRule = (x, node, collection) =>
  x.out.emit({ kind: 'spread', at: node.start, from: x.part(node, 0), to: collection });

/** `key: value`, where the key is an expression. */
export function entry(parts: { key: Part; value: Part }): ItemRule {
  return (x, node, collection) => {
    const written = partOf(node, parts.key);
    const name = x.syntax.textOf(written);
    const key = name ? undefined : x.of(written);
    x.out.store(collection, name || ANY, (written ?? node).end, x.part(node, parts.value), { key, isFresh: true });
  };
}

/** An item without a rule is an element. */
export function addItem(x: Lowering, items: Table<ItemRule>, node: SyntaxNode, collection: Value, name = ANY): void {
  const rule = ruleFor(items, node);
  if (rule) rule(x, node, collection);
  else x.out.store(collection, name, node.end, x.of(node), { isFresh: true });
}

/** A literal of its children. Where `hasPositions` holds, its elements are told apart by position. */
export function collection(items: Table<ItemRule>, hasPositions?: (node: SyntaxNode) => boolean): Rule {
  return (x, node) => {
    const { children } = node;
    const made = x.out.literal();
    const isPositional =
      children.length <= MAX_POSITIONS && hasPositions?.(node) && !children.some((item) => ruleFor(items, item));
    children.forEach((item, position) => addItem(x, items, item, made, isPositional ? `${position}` : ANY));
    return made;
  };
}

/** Several values as one, as a function with several results gives them. */
export function tupleOf({ out }: Lowering, values: readonly Value[], at: number): Value {
  const made = out.literal();
  values.forEach((value, position) => out.store(made, `${position}`, at, value, { isFresh: true }));
  return made;
}

/** `yield`. With the token `delegates`, it yields each element of its operand. */
export function yielded(delegates: string, callType: string): Rule {
  return (x, node) => {
    const value = x.part(node, 0);
    if (!node.has(delegates)) return x.out.yield(value, node.start);
    return x.out.delegate(value, x.element(value, node.start), node.start, node.children[0]?.type === callType);
  };
}

/** A pointer or reference through which the operand can be replaced. It has the members of what it points to. */
export function addressOf(x: Lowering, operand: SyntaxNode | undefined): Value {
  const node = operand && (x.syntax.unwrap?.(operand) ?? operand);
  return node && ruleFor(x.syntax.rules, node) === variable ? x.out.address(node.text, node.start) : x.of(node);
}
