// Functions and lambdas, and the returns that leave them.
import { INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import { define, lowerFunction, runAsProgram, type WrittenParameter } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Holder, Rule } from '../../../facts/flow/lowering/syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import {
  bodyOf,
  contextOf,
  lastNameOf,
  nameOf,
  parametersOf,
  receiverTypeOf,
  statementsOf,
  takesReceiver,
} from '../extract/syntax';
import { IT } from '../names';

export const holderOf = (name: SyntaxNode): Holder => ({ name: nameOf(name), at: name.start });

/**
 * A `return` in a lambda may leave a function or another lambda around it. It assigns to a variable of this name, which
 * that function returns. The label of a plain `return` is empty.
 */
const returnedBy = (label: string): string => `<returned ${label}>`;

export function catchReturns({ out }: Lowering, node: SyntaxNode, labels: readonly string[]): void {
  if (!node.text.includes('return')) return;
  for (const name of labels.map(returnedBy)) {
    out.scope.declare(name);
    out.emit({ kind: 'return', at: node.start, from: out.read(name, node.end), to: out.current.result });
  }
}

export const returnOf: Rule = (x, node) => {
  const { out } = x;
  const label = node.child('label');
  const value = x.of(node.children.find((each) => each !== label));
  const name = returnedBy(label?.text ?? '');
  let owner = node.parent;
  while (owner && !/^(?:lambda_literal|function_body|secondary_constructor)$/.test(owner.type)) owner = owner.parent;
  const isOwn = owner?.type !== 'lambda_literal' || labelOf(owner) === label?.text;
  if (isOwn || !out.scope.sees(name)) return out.return(value, node.start);
  out.write(name, node.start, value, true);
  out.control.leave();
};

/** A lambda goes by its own label, or by the name of the function that takes it. */
function labelOf({ parent }: SyntaxNode): string | undefined {
  const call = parent?.type === 'value_argument' ? parent.parent?.parent : parent?.parent;
  return parent?.find('label')?.text.slice(0, -1) ?? lastNameOf(call?.children[0])?.text;
}

function writtenParameters(x: Lowering, owner: SyntaxNode): WrittenParameter[] {
  return parametersOf(owner).map(({ name, type, value, modifiers }) => ({
    target: name,
    kind: modifiers.has('vararg') ? 'rest' : 'plain',
    type: modifiers.has('vararg') ? undefined : lastNameOf(type),
    fallback: () => x.of(value),
  }));
}

/** Any lambda may have a receiver, which the linker's bindings then tell from the receivers around it. */
export const lambdaOf: Rule = (x, node) => {
  const { out } = x;
  const written = node.find('lambda_parameters')?.children ?? [];
  const { start, end } = node;
  const outer = x.self;
  return out.function({ name: '', at: start, start, end, hasSelf: true, isAsync: false }, () => {
    const own = out.current.self;
    const values = (node.has('->') ? written : [node]).map((each) => out.parameter('', each.start, 'plain'));
    const usesIt =
      !node.has('->') && descendants(node, ({ type, text }) => type === 'identifier' && text === IT).length > 0;
    // `block(cart)` gives a lambda of the type `Cart.() -> Unit` its receiver.
    const unused = node.has('->') || usesIt || isGivenElements(node) ? INERT : values[0]!;
    x.withSelf(out.anyOf(own, outer, unused), () => {
      written.forEach((each, index) => x.declare(each, values[index]!));
      if (usesIt) declareIt(x, node, values[0]!);
      catchReturns(x, node, [labelOf(node) ?? ' ']);
      out.return(x.each(statementsOf(node)).at(-1) ?? INERT, node.children.at(-1)?.start ?? end);
    });
  }).value;
};

const isGivenElements = (lambda: SyntaxNode): boolean =>
  /^(?:let|also|forEach|map|filter|repeat|take(?:If|Unless))$/.test(labelOf(lambda) ?? '');

/** A lambda that takes no parameter has no `it` of its own, and sees that of the lambda around it. */
function declareIt({ out }: Lowering, lambda: SyntaxNode, given: Value): void {
  const outer = out.scope.sees(IT) && !isGivenElements(lambda);
  const inherited = outer ? out.inScope('local', () => out.read(IT, lambda.end)) : INERT;
  // The read must not find the variable that is declared next.
  out.continueScope();
  out.scope.declare(IT);
  out.write(IT, lambda.start, out.anyOf(given, inherited), true);
}

/** @param object For a member of a class without a name, the object that is its receiver. */
export function lowerNamed(
  x: Lowering,
  node: SyntaxNode,
  holder: Holder | undefined,
  object = INERT,
  prologue?: () => void,
): FlowFunction {
  const [body, receiver] = [bodyOf(node), receiverTypeOf(node)];
  const isMember = node.parent?.type.endsWith('class_body') === true;
  const made = lowerFunction(x, node, {
    holder,
    self: isMember || takesReceiver(node),
    object,
    parameters: writtenParameters(x, node),
    prologue() {
      if (receiver) typeReceiver(x, receiver);
      declareContext(x, node);
      catchReturns(x, node, ['', holder?.name ?? '']);
      prologue?.();
    },
    body,
    returnsBody: body?.type !== 'block',
  });
  if (takesReceiver(node)) made.hasExplicitSelf = true;
  return made;
}

export function declareContext({ out }: Lowering, node: SyntaxNode): void {
  for (const { name, at } of contextOf(node)) {
    if (!name) continue;
    out.scope.declare(name);
    out.write(name, at, out.current.self, true);
  }
}

function typeReceiver({ out }: Lowering, type: SyntaxNode): void {
  const name = lastNameOf(type);
  if (name) out.emit({ kind: 'typed', at: name.start, to: out.current.self });
}

export const anonymousOf: Rule = (x, node) => lowerNamed(x, node, undefined).value;

export const functionOf: Rule = (x, node) => {
  const name = node.child('name');
  if (!name || !bodyOf(node)) return;
  const isLocal = node.parent?.type !== 'source_file';
  if (isLocal) x.out.scope.declare(nameOf(name));
  const made = lowerNamed(x, node, holderOf(name));
  if (isLocal) return x.declare(name, made.value);
  define(x, holderOf(name), made.value);
  if (name.text === 'main') runAsProgram(x, made);
};
