// Calls, and references to methods.
import { allBut, ANY, Bound, INERT, MAYBE, type Argument, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { standardArguments } from '../../jvm/flow/calls';

/** The last name of a class or interface, without its type arguments. */
export function typeNameOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type === 'generic_type') return typeNameOf(type.children[0]);
  if (type?.type === 'scoped_type_identifier') return type.children.at(-1);
  return type?.type === 'type_identifier' && type.text !== 'var' ? type : undefined;
}

export const argumentsIn = (x: Lowering, node: SyntaxNode): Argument[] =>
  x.arguments(node.child('arguments')?.children ?? []);

export const callOf: Rule = (x, node) => {
  const [name, object] = [node.child('name'), node.child('object')];
  if (!name) return INERT;
  const isSuper = node.has('super');
  const receiver = !object ? x.out.implicitSelf : isSuper ? x.self : x.of(object);
  const args = argumentsIn(x, node);
  lowerSideEffects(x, node, receiver, args);
  if (object) return callOn(x, receiver, name, args, isSuper);
  return x.out.anyOf(
    accessed(x, receiver, name, args),
    x.out.call({ ...x.callee(name), args, when: allBut(Bound.Field) }),
  );
};

/** What two calls of the standard library do with an argument, beyond what a table can say. */
function lowerSideEffects(x: Lowering, call: SyntaxNode, receiver: Value, args: readonly Argument[]): void {
  const { out } = x;
  const { text: name, start } = call.child('name')!;
  if (name === 'requireNonNull' && args[1]) out.throw(args[1].value, start, ['NullPointerException', MAYBE]);
  if (name !== 'collect') return;
  // A collector fills the collection that its supplier gives, which may have a name of its own.
  for (const lambda of descendants(call.child('arguments'), ({ type }) => type === 'lambda_expression')) {
    const body = lambda.child('body');
    const givesExisting =
      lambda.child('parameters')?.text === '()' && /^(identifier|field_access)$/.test(body?.type ?? '');
    if (givesExisting) out.store(x.of(body), ANY, lambda.start, out.load(receiver, ANY, lambda.start));
  }
}

function callOn(x: Lowering, receiver: Value, written: SyntaxNode, given: Argument[], isSuper = false): Value {
  const { out } = x;
  const { text: name, start: at } = written;
  const when = allBut(Bound.Field);
  const args = standardArguments(x, receiver, written, given);
  const callee = out.load(receiver, name, at, { isCallee: true, when });
  return out.anyOf(
    accessed(x, receiver, written, given),
    out.call({ at, name, callee, receiver, args, form: isSuper ? 'super' : undefined, when }),
  );
}

/** An accessor that the compiler writes is bound to its field, or to Kotlin's property. A setter may give its object back. */
function accessed({ out }: Lowering, object: Value, { text, start }: SyntaxNode, given: readonly Argument[]): Value {
  const [when, args] = [Bound.Field | Bound.Property, given.filter(({ label }) => !label)];
  if (object === INERT || args.length > 1) return INERT;
  if (!args[0]) return out.load(object, text, start, { when });
  out.store(object, text, start, args[0].value, { when });
  return out.ifBound(object, start, when);
}

export const constructorCallOf: Rule = (x, node) => {
  const keyword = node.child('constructor');
  return keyword && construct(x, keyword, argumentsIn(x, node), 'super');
};

/** `a::b` is a lambda that calls `b`. After a type, its first argument may be the receiver. */
export const referenceOf: Rule = (x, node) => {
  const { out } = x;
  const [qualifier, name] = [node.children[0]!, node.parts.at(-1)!];
  const isType = /(^|\.)\p{Lu}(\w*\p{Ll}[^.()]*)?$/u.test(qualifier.text);
  const object = x.of(qualifier);
  const { start, end } = node;
  return out.function({ name: '', at: start, start, end, hasSelf: false, isAsync: false }, () => {
    const [first, rest] = [out.parameter('', end, 'plain'), { value: out.parameter('', end, 'rest'), label: '*' }];
    if (name.type === 'new') return out.return(construct(x, name, [{ value: first }, rest], 'new'), start);
    if (!isType) return out.return(callOn(x, object, name, [{ value: first }, rest]), start);
    const onFirst = callOn(x, out.ifBound(first, name.start, allBut(Bound.Other)), name, [rest]);
    const onType = callOn(x, object, name, [
      { value: out.ifBound(first, name.start, Bound.Other | Bound.Nothing) },
      rest,
    ]);
    out.return(out.anyOf(onFirst, onType), start);
  }).value;
};
