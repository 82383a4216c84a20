// Calls, operators, and the ways to make an object.
import { allBut, ANY, Bound, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { construct, writeTo } from '../../../facts/flow/lowering/calls';
import { addressOf } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { markBefore, splitName } from '../extract/syntax';
import { NAMED_CAST } from '../names';
import { capturedBy } from './macros';
import { dottedName, ifOutside, OF_WORKSPACE, overloaded, overwrite, treeOf } from './names';
import { lowerStandard } from './standard';

/** The variable that holds what a function gets for its `...`. */
export const REST = '...';

const CONSTRUCTS = /^(make_(unique|shared|optional)|emplace_(back|front))$/;
const TESTS = /^([=!<>]=|[<>!]|<=>|not|not_eq)$/;
const SHORT_CIRCUITS = /^(&&|\|\||and|or)$/;

const valuesOf = (args: readonly Argument[]): Value[] => args.map(({ value }) => value);

/** A constructor may keep a reference to a variable, and see what is assigned to it later. */
export function keptArguments(x: Lowering, list: SyntaxNode | undefined): Argument[] {
  return (list?.children ?? []).flatMap((node) =>
    node.type === 'identifier' && treeOf(x).isCpp ? { value: addressOf(x, node) } : x.arguments([node]),
  );
}

/** @param isKept A reference is bound to the result, which may be one of the arguments. */
export function callOf(x: Lowering, node: SyntaxNode, isKept = false): Value {
  const { out } = x;
  const [written, list] = [node.child('function'), node.child('arguments')];
  if (!written || !list) return x.oneOf(x.each(node.children));
  const [first, second] = list.children;
  const name = splitName(written).last.text;
  if (NAMED_CAST.test(name) || written.type === 'primitive_type' || name === 'va_arg') return x.of(first);
  if (name === 'va_start' || name === 'va_copy') {
    x.assign(first, name === 'va_copy' ? x.of(second) : out.load(out.read(REST, node.end), ANY, node.end));
    return INERT;
  }
  const callee = x.callee(written);
  const { at } = callee;
  const args =
    isKept || /^c?ref$/.test(name) || CONSTRUCTS.test(callee.name)
      ? keptArguments(x, list)
      : x.arguments(list.children);
  const values = valuesOf(args);
  const isMethod = written.type === 'field_expression';
  const result = out.call({ ...callee, args: [...args, ...(isMethod ? [] : capturedBy(x, name, at))] });
  const inputs = isMethod ? [callee.receiver, ...values] : values;
  const results = [result, lowerStandard(x, { name: callee.name, at, isMethod, args: inputs, result })];
  if (CONSTRUCTS.test(callee.name)) {
    const made = out.anyOf(
      construct(x, { text: callee.name, start: list.start }, args, 'new', Bound.Class),
      out.ifBound(x.oneOf(values), list.start, allBut(Bound.Class)),
    );
    if (isMethod) overwrite(x, callee.receiver, made, at);
    results.push(made);
  } else if (!callee.name || out.scope.sees(name)) {
    results.push(overloaded(x, '()', list.start, [callee.callee, ...values]));
  }
  // The grammar reads the cast `(size_t)(n)` as a call.
  if (written.type === 'parenthesized_expression' && values.length === 1)
    results.push(out.ifBound(values[0]!, at, Bound.Other | Bound.Class));
  return results.some((each, index) => index && each !== INERT) ? out.anyOf(...results) : result;
}

/**
 * A list in braces. The linker binds the mark before each item to the field that the item fills. Any other item is an
 * element, and stands for its array or container.
 * @param isArray The items are known to be elements.
 */
export function listOf(x: Lowering, list: SyntaxNode, isArray = false, given?: readonly Value[]): Value {
  const { out } = x;
  const made = out.literal();
  const elements = list.children.map((item, position) => {
    const value = given?.[position] ?? x.of(item.type === 'initializer_pair' ? item.child('value') : item);
    const fields = item
      .all('designator')
      .flatMap((each) => (each.type === 'field_identifier' ? each : (each.find('field_identifier') ?? [])));
    if (value === INERT || (isArray && !fields.length)) return value;
    if (fields.length) {
      const holder = fields.slice(0, -1).reduce((outer, { text, start }) => out.load(outer, text, start), made);
      out.store(holder, fields.at(-1)!.text, fields.at(-1)!.start, value);
      return INERT;
    }
    const at = markBefore(item);
    out.store(made, ANY, at, value, { when: Bound.Field });
    // Where the type is not written, the item may still fill a field.
    const isTyped = /^(init_declarator|compound_literal_expression|new_expression)$/.test(list.parent?.type ?? '');
    if (!isTyped) out.store(made, ANY, at, value, { when: allBut(Bound.Field), isFresh: true });
    return out.ifBound(value, at, allBut(Bound.Field));
  });
  return out.anyOf(made, ...elements);
}

/**
 * An object of a written type.
 * @param at Where the linker binds the constructor.
 */
export function objectOf(x: Lowering, type: SyntaxNode | undefined, list: SyntaxNode | undefined, at: number): Value {
  const { out } = x;
  const name = typeNameOf(type);
  const isBraced = list?.text.startsWith('{');
  if (!treeOf(x).isCpp || !name)
    return x.typed(name, list && (isBraced ? listOf(x, list) : x.oneOf(x.each(list.children))));
  const args = keptArguments(x, list);
  const plain = isBraced ? listOf(x, list!, false, valuesOf(args)) : x.oneOf(valuesOf(args));
  const callee = x.out.linked(dottedName(type!), name.start, Bound.Nothing);
  return out.anyOf(
    x.typed(name),
    construct(x, { text: name.text, start: at }, args, 'new', Bound.Class),
    out.call({ at: name.start, name: name.text, callee, args, form: 'new', when: Bound.Nothing }),
    out.ifBound(plain, at, allBut(Bound.Class)),
  );
}

/** Undefined for a built-in type, and for `auto`. */
export function typeNameOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  const written = type?.type === 'type_descriptor' ? type.child('type') : type;
  const name =
    written && splitName(written.type.endsWith('_specifier') ? (written.child('name') ?? written) : written).last;
  return name?.type.endsWith('identifier') ? name : undefined;
}

export const creation: Rule = (x, node) => {
  const [type, list] = [node.child('type'), node.child('arguments') ?? node.child('value')];
  const isArray = !!(node.child('declarator') ?? type?.child('declarator'));
  const made = isArray
    ? list
      ? listOf(x, list, true)
      : x.out.literal()
    : objectOf(x, type, list, typeNameOf(type)?.start ?? node.start);
  for (const place of node.child('placement')?.children ?? []) overwrite(x, x.of(place), made, node.start);
  return made;
};

/** The linker cannot bind an operator whose operand has the type of a template's parameter. */
function inTemplate(x: Lowering, node: SyntaxNode, sign: SyntaxNode, [receiver, ...others]: readonly Value[]): Value {
  let outer = node.parent;
  while (outer && outer.type !== 'template_declaration') outer = outer.parent;
  return outer
    ? x.out.protocol(ifOutside(x, receiver!, sign.start), `operator${sign.text}`, sign.start, others)
    : INERT;
}

/** Whether the value of a chain of `>>` is dropped or only tested, as that of a stream is. */
function isUnused(node: SyntaxNode): boolean {
  const { parent } = node;
  if (parent?.type === 'binary_expression')
    return !parent.has('>>') ? SHORT_CIRCUITS.test(parent.child('operator')!.text) : isUnused(parent);
  return parent?.type === 'parenthesized_expression'
    ? isUnused(parent)
    : /_(statement|clause)$|^unary/.test(parent?.type ?? '');
}

/** A binary or unary operator, and the computation of an assignment such as `+=`. */
export function operation(x: Lowering, node: SyntaxNode, given?: readonly Value[]): Value {
  const { out } = x;
  const sign = node.child('operator');
  if (sign && SHORT_CIRCUITS.test(sign.text)) return (x.part(node, 'left'), x.maybe(node.child('right')), INERT);
  const operands = given ?? x.each(node.children);
  if (!sign || operands.every((each) => each === INERT)) return INERT;
  const { text, start: at } = sign;
  const { isCpp } = treeOf(x);
  const [left = INERT, right = INERT] = isCpp ? operands.map((each) => ifOutside(x, each, at)) : operands;
  const ours = overloaded(x, text, at, operands);
  if (TESTS.test(text)) return ours;
  if (isCpp && text === '<<' && left !== INERT && right !== INERT) writeTo(x, left, 'write', [right], at + 1);
  if (isCpp && text === '>>' && isUnused(node)) overwrite(x, right, out.combine('derive', at, [left]), at);
  // A pointer that is moved still points into its array, and a stream is passed along its chain.
  const keepsLeft = /^([-+]=?|\+\+|--|<<|>>)$/.test(text);
  const builtIn = out.anyOf(keepsLeft ? left : INERT, out.combine('derive', at, keepsLeft ? [right] : [left, right]));
  return isCpp ? out.anyOf(ours, inTemplate(x, node, sign, operands), ifOutside(x, builtIn, at)) : builtIn;
}

export const assignment: Rule = (x, node) => {
  const [left, sign] = [node.child('left'), node.child('operator')];
  const right = x.part(node, 'right');
  if (!left || !sign) return right;
  if (left.type === 'call_expression' && splitName(left.child('function')!).last.text === 'tie') {
    for (const part of left.child('arguments')?.children ?? []) x.assign(part, right);
    return right;
  }
  const isPlain = sign.text === '=';
  const old = isPlain && !treeOf(x).isCpp ? INERT : x.of(left);
  if (isPlain) overloaded(x, '=', sign.start, [old, right]);
  const value = isPlain
    ? right
    : x.out.anyOf(operation(x, node, [old, right]), x.out.ifBound(old, sign.start, OF_WORKSPACE));
  x.assign(left, value);
  return value;
};
