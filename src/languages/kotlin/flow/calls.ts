// Calls, operators and references to functions.
import { allBut, ANY, Bound, INERT, MAYBE, TRAILING, type Argument, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { standardArguments } from '../../jvm/flow/calls';
import {
  argumentOf,
  isType,
  lastNameOf,
  nameOf,
  OPERATOR_FUNCTIONS,
  startsUpper,
  stringOf,
  trailingLambdaOf,
} from '../extract/syntax';
import { isStandardName } from '../standard-names';
import { runOperator } from './names';

/** The standard functions that run a lambda on their object, and whether they give that object or the lambda's result. */
const SCOPE_FUNCTIONS: Readonly<Record<string, 'object' | 'result'>> = {
  let: 'result',
  run: 'result',
  use: 'result',
  with: 'result',
  withLock: 'result',
  synchronized: 'result',
  lazy: 'result',
  also: 'object',
  apply: 'object',
  takeIf: 'object',
  takeUnless: 'object',
  buildString: 'object',
  buildList: 'object',
  buildSet: 'object',
  buildMap: 'object',
};
const TAKES_RECEIVER = /^(?:run|with|apply|build\w+)$/;
const THROWS: Readonly<Record<string, string>> = {
  error: 'IllegalStateException',
  check: 'IllegalStateException',
  checkNotNull: 'IllegalStateException',
  require: 'IllegalArgumentException',
  requireNotNull: 'IllegalArgumentException',
  assert: 'AssertionError',
};
/** The standard functions that fill the collection or the buffer which is their first argument. */
const FILLS_ARGUMENT =
  /^(?:(?:map|flatMap|filter|associate|groupBy|join|eachCount|fold|reduce|aggregate)\w*To|toCollection|toMap|copyInto)$/;
/** Top-level functions of the standard library, which never run on an implicit receiver. */
const TOP_LEVEL = /Of(?:NotNull)?$|^empty\p{Lu}|^(?:repeat|runCatching)$/u;

export function argumentsIn(x: Lowering, list: SyntaxNode | undefined, lambda?: SyntaxNode): Argument[] {
  const written = list?.children.map(argumentOf) ?? [];
  // A name before an argument without one is in its own position.
  const lastUnnamed = written.findLastIndex(({ name }) => !name);
  const args = written.map(({ name, value, isSpread }, index): Argument => {
    const label = isSpread ? '*' : name && index > lastUnnamed ? nameOf(name) : undefined;
    return { value: x.of(value), label };
  });
  return lambda ? [...args, { value: x.of(lambda), label: TRAILING }] : args;
}

export const callOf: Rule = (x, node) => {
  const [callee, list, lambda] = [node.children[0]!, node.find('value_arguments'), trailingLambdaOf(node)];
  const name = callee.has('::') ? undefined : lastNameOf(callee);
  if (!name) {
    const [value, at] = [x.of(callee), node.children[1]!.start];
    return callValue(x, value, INERT, at, argumentsIn(x, list, lambda));
  }
  const object = callee === name ? undefined : callee.children[0]!;
  if (!object && /^(?:map|\w+Map)Of$/.test(name.text) && list?.children.every(isPair)) return mapOf(x, list);
  const isSuper = object?.type === 'super_expression';
  // The copy hides that the object may be a class, after which a first argument would be taken for the receiver.
  const receiver = !object ? undefined : isSuper ? x.self : x.out.anyOf(x.of(object));
  return callNamed(x, receiver, name, argumentsIn(x, list, lambda), isSuper);
};

export const infixOf: Rule = (x, node) => {
  const [left, name, right] = node.children;
  const [first, second] = [x.out.anyOf(x.of(left)), x.of(right)];
  if (!name) return first;
  if (name.text !== 'to') return callNamed(x, first, name, [{ value: second }]);
  const pair = x.out.literal();
  for (const value of [first, second]) x.out.store(pair, ANY, name.end, value, { isFresh: true });
  return x.out.anyOf(pair, runOperator(x, first, name.text, name.start, [second]));
};

const isPair = ({ children: [pair] }: SyntaxNode): boolean =>
  pair?.type === 'infix_expression' && pair.children[1]?.text === 'to';

function mapOf(x: Lowering, list: SyntaxNode): Value {
  const made = x.out.literal();
  for (const [key, , value] of list.children.map(({ children }) => children[0]!.children)) {
    const name = stringOf(key);
    x.out.store(made, name || ANY, key!.end, x.of(value), { key: name ? undefined : x.of(key), isFresh: true });
  }
  return made;
}

/** @param object What stands before the dot, if anything does. */
function callNamed(
  x: Lowering,
  object: Value | undefined,
  written: SyntaxNode,
  args: Argument[],
  isSuper = false,
): Value {
  const { out } = x;
  const [name, at] = [nameOf(written), written.start];
  if (out.scope.sees(name)) {
    // A local function or a variable. With a dot, a member of the same name comes first.
    const local = callValue(
      x,
      out.read(name, at),
      object ?? out.implicitSelf,
      at,
      args,
      object === undefined ? name : '',
    );
    return object === undefined ? local : out.anyOf(local, callMember(x, object, written, args, isSuper, Bound.Method));
  }
  const standard = standardCall(x, object, name, at, args);
  if (name === 'copy' && object !== undefined) {
    return out.anyOf(copyOf(x, object, at, args), callMember(x, object, written, args, isSuper, allBut(Bound.Class)));
  }
  if (args.length && FILLS_ARGUMENT.test(name)) fillArgument(x, object ?? out.implicitSelf, at, args);
  const when = standard === undefined ? undefined : allBut(Bound.Nothing);
  if (object !== undefined) return out.anyOf(standard ?? INERT, callMember(x, object, written, args, isSuper, when));
  if (startsUpper(name)) {
    // A function or an object may be named like a class.
    const made = construct(x, { text: name, start: at }, args, 'new', Bound.Class | Bound.Nothing);
    return out.anyOf(
      made,
      out.call({
        at,
        name,
        callee: out.read(name, at, true),
        receiver: out.implicitSelf,
        args,
        when: allBut(Bound.Class | Bound.Nothing),
      }),
    );
  }
  const mayBeInherited = !isStandardName(name) && !TOP_LEVEL.test(name);
  const receiver =
    out.implicitSelf === INERT
      ? INERT
      : out.ifBound(out.implicitSelf, at, Bound.Field | Bound.InstanceMember | (mayBeInherited ? Bound.Nothing : 0));
  return out.anyOf(standard ?? INERT, out.call({ at, name, callee: out.read(name, at, true), receiver, args, when }));
}

function callMember(
  x: Lowering,
  object: Value,
  written: SyntaxNode,
  given: Argument[],
  isSuper: boolean,
  when?: number,
): Value {
  const { out } = x;
  const [name, at] = [nameOf(written), written.start];
  // An extension that a class declares has two receivers, which are taken for one.
  const receiver =
    out.implicitSelf === INERT ? object : out.anyOf(object, out.ifBound(out.implicitSelf, at, Bound.MemberExtension));
  const callee = out.load(receiver, name, at, { isCallee: true, when });
  const args = standardArguments(x, receiver, written, given);
  return out.call({ at, name, callee, receiver, args, form: isSuper ? 'super' : undefined, when });
}

/** Calls a function that a value holds, or the `invoke` that the linker has found for it. */
function callValue(x: Lowering, callee: Value, receiver: Value, at: number, args: Argument[], name = ''): Value {
  const { out } = x;
  const invoke = out.load(callee, 'invoke', at, { isCallee: true, when: Bound.Method });
  return out.anyOf(
    out.call({ at, name, callee, receiver, args }),
    out.call({ at, name: 'invoke', callee: invoke, receiver: callee, args, when: Bound.Method }),
  );
}

/** What a call does if it is one of the standard library's that a table cannot describe. Undefined for any other. */
function standardCall(
  x: Lowering,
  object: Value | undefined,
  name: string,
  at: number,
  args: readonly Argument[],
): Value | undefined {
  const { out } = x;
  const run = (callee: Value, receiver: Value, values: Value[]): Value =>
    out.call({ at, name: '', callee, receiver, args: values.map((value) => ({ value })), when: Bound.Nothing });
  const [first, last] = [args[0]?.value ?? INERT, args.at(-1)];
  if (object === undefined && Object.hasOwn(THROWS, name)) {
    const message = name === 'error' ? first : args.length > 1 ? run(last!.value, INERT, []) : INERT;
    out.throw(out.ifBound(message, at, Bound.Nothing), at, name === 'error' ? [THROWS[name]!] : [THROWS[name]!, MAYBE]);
    return out.ifBound(name.endsWith('NotNull') ? first : INERT, at, Bound.Nothing);
  }
  // `function.apply(value)` is Java's, so only a trailing lambda counts, or any argument of `let` and `also`.
  const takesLambda = last?.label === TRAILING || (args.length === 1 && (name === 'let' || name === 'also'));
  if (!takesLambda || !Object.hasOwn(SCOPE_FUNCTIONS, name)) return undefined;
  const subject = name === 'with' ? first : name.startsWith('build') ? out.literal() : (object ?? out.implicitSelf);
  const result = TAKES_RECEIVER.test(name) ? run(last!.value, subject, []) : run(last!.value, INERT, [subject]);
  if (name === 'use') out.protocol(subject, 'close', at + 1);
  return SCOPE_FUNCTIONS[name] === 'result' ? result : out.ifBound(subject, at, Bound.Nothing);
}

/** `orders.mapTo(totals) { it.total }` adds the elements, or what the lambda makes of them, to `totals`. */
function fillArgument({ out }: Lowering, object: Value, at: number, args: readonly Argument[]): void {
  const target = out.ifBound(args[0]!.value, at, Bound.Nothing);
  const lambdas = args.slice(1);
  const element = out.load(object, ANY, at, { when: Bound.Nothing });
  const made = lambdas.map(({ value: callee }) =>
    out.call({ at, name: '', callee, args: [{ value: element }], when: Bound.Nothing }),
  );
  out.store(target, ANY, at + 1, out.anyOf(element, ...made));
}

/** The `copy` of a data class, which is bound to its constructor. */
function copyOf({ out }: Lowering, object: Value, at: number, args: readonly Argument[]): Value {
  const kept = out.combine('spread', at, [out.ifBound(object, at, Bound.Class)]);
  const callee = out.linked('copy', at, Bound.Class);
  return out.anyOf(kept, out.call({ at, name: 'copy', callee, args: [...args], form: 'new', when: Bound.Class }));
}

export function subscriptOf(
  x: Lowering,
  node: SyntaxNode,
): { object: Value; keys: Value[]; name: string; key?: Value; at: number } {
  const [object = INERT, ...keys] = x.each(node.children);
  const only = node.children.length === 2 ? node.children[1] : undefined;
  const name = stringOf(only) || (only && /^\d+$/.test(only.text) ? only.text : ANY);
  return {
    object,
    keys,
    name,
    key: name === ANY ? x.out.anyOf(...keys) : undefined,
    at: (node.find('[') ?? node).start,
  };
}

export const indexOf: Rule = (x, node) => {
  const { object, keys, name, key, at } = subscriptOf(x, node);
  return x.out.anyOf(
    x.out.load(object, name, at, { key, when: Bound.Nothing }),
    runOperator(x, object, 'get', at, keys),
  );
};

/** The standard `+` and `-` compute a number or a text, or make a collection of the elements of both sides. */
export function operate(x: Lowering, node: SyntaxNode, symbol: string, left: Value, right: Value): Value {
  const { out } = x;
  const at = (node.child('operator') ?? node).start;
  const result = [
    out.combine('derive', at, [left, right]),
    runOperator(x, left, OPERATOR_FUNCTIONS[symbol] ?? symbol, at, [right]),
  ];
  if ((symbol === '+' || symbol === '-') && !node.children.some(isTextOrNumber)) {
    const collection = out.combine('spread', at, [left, right]);
    out.store(collection, ANY, node.end, right, { isFresh: true });
    result.push(collection);
  }
  return out.anyOf(...result);
}

const isTextOrNumber = ({ type }: SyntaxNode): boolean => /^(?:number|float|(?:multiline_)?string)_literal$/.test(type);

/** `a::b` is a lambda that calls or reads `b`. After a type, its first argument may be the receiver. */
export const referenceOf: Rule = (x, node) => {
  const { out } = x;
  const name = node.parts.at(-1)!;
  const holder = node.children[0] === name ? undefined : node.children[0];
  if (name.text === 'class') return INERT;
  const isClass = holder !== undefined && (isType(holder) || startsUpper(lastNameOf(holder)?.text ?? ''));
  const object = holder && (isType(holder) ? INERT : out.anyOf(x.of(holder)));
  const { start, end } = node;
  return out.function({ name: '', at: start, start, end, hasSelf: false, isAsync: false }, () => {
    const [first, rest] = [out.parameter('', end, 'plain'), { value: out.parameter('', end, 'rest'), label: '*' }];
    const args = [{ value: first }, rest];
    const onObject = isClass
      ? callMember(x, object!, name, args, false, allBut(Bound.Field))
      : callNamed(x, object, name, args);
    const onFirst = isClass
      ? [
          callMember(x, first, name, [rest], false, allBut(Bound.Field)),
          out.load(first, nameOf(name), name.start, { when: Bound.Property }),
        ]
      : [];
    out.return(out.anyOf(onObject, ...onFirst), start);
  }).value;
};
