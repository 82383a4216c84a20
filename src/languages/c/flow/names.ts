// Names, members, and what stands before the arguments of a call.
import { allBut, ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import { imported } from '../../../facts/flow/lowering/calls';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Callee, PlaceRule, Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import type { MaskedTree } from '../extract/parse';
import { splitName } from '../extract/syntax';

const OF_INSTANCE = Bound.Field | Bound.InstanceMember;
export const OF_WORKSPACE = allBut(Bound.Nothing);

const STANDARD_OBJECT = /^(std(in|out|err)|w?c(in|out|err|log)|STD(IN|OUT|ERR)_FILENO|environ|optarg)$/;

export const treeOf = (x: Lowering): MaskedTree => x.out.tree as MaskedTree;

/** The value, where the name at `at` means nothing of the workspace. */
export function ifOutside({ out }: Lowering, value: Value, at: number): Value {
  return value === INERT ? INERT : out.ifBound(value, at, Bound.Nothing);
}

/** `std::chrono::now<T>` is `std.chrono.now`. */
export function dottedName(node: SyntaxNode): string {
  const { qualifiers, last } = splitName(node);
  return [...qualifiers.map((each) => splitName(each).last.text), last.text].join('.');
}

export function standardObject(x: Lowering, name: string, at: number): Value | undefined {
  const bare = name.replace(/^std\./, '');
  return STANDARD_OBJECT.test(bare) && !x.out.scope.sees(name) ? imported(x, bare, at) : undefined;
}

function qualified(x: Lowering, node: SyntaxNode, isCallee?: true): Value {
  const { out, self } = x;
  const { text, start } = splitName(node).last;
  const name = dottedName(node);
  if (self === INERT) return standardObject(x, name, start) ?? x.out.linked(name, start);
  const member = out.load(self, text, start, { isCallee, when: OF_INSTANCE });
  return standardObject(x, name, start) ?? out.anyOf(member, x.out.linked(name, start, allBut(OF_INSTANCE)));
}

export const qualifiedName: Rule = (x, node) => qualified(x, node);

export function namedCallee(x: Lowering, node: SyntaxNode): Callee {
  const { out } = x;
  const { text: name, start: at } = splitName(node).last;
  const isPlain = node.type === 'identifier';
  const hasReceiver = x.self !== INERT && !(isPlain && out.scope.sees(name));
  const callee = isPlain ? out.read(name, at, true) : qualified(x, node, true);
  return { at, name, callee, receiver: hasReceiver ? out.ifBound(x.self, at, Bound.InstanceMember) : INERT };
}

/** Calls the operator that the linker has bound at this offset, as a member of the first operand or as a function. */
export function overloaded(x: Lowering, sign: string, at: number, operands: readonly Value[]): Value {
  const { out } = x;
  const [receiver = INERT] = operands;
  if (!treeOf(x).isCpp || operands.every((each) => each === INERT)) return INERT;
  const [name, args] = [`operator${sign}`, operands.map((value) => ({ value }))];
  const method = out.load(receiver, name, at, { isCallee: true, when: Bound.InstanceMember });
  return out.anyOf(
    out.call({ at, name, callee: method, receiver, args: args.slice(1), when: Bound.InstanceMember }),
    out.call({ at, name, callee: x.out.linked(name, at, Bound.Other), args, when: Bound.Other }),
  );
}

/** What `*`, `->` or `[]` gives: the pointer itself, unless a class of the workspace defines the operator. */
export function pointee(x: Lowering, sign: string, at: number, operands: readonly Value[]): Value {
  const pointer = operands[0]!;
  return treeOf(x).isCpp ? x.out.anyOf(ifOutside(x, pointer, at), overloaded(x, sign, at, operands)) : pointer;
}

export const member: PlaceRule = (x, node) => {
  const [object, arrow, field] = [x.part(node, 'argument'), node.find('->'), node.child('field')];
  const name = field && splitName(field).last;
  return {
    object: arrow ? pointee(x, '->', arrow.start, [object]) : object,
    name: name?.text ?? ANY,
    at: name?.start ?? node.end,
  };
};

/** A pair is taken for either of its parts. */
export const memberValue: Rule = (x, node) => {
  const { object, name, at } = x.place(node);
  if (name !== 'first' && name !== 'second') return x.out.load(object, name, at);
  return x.out.anyOf(ifOutside(x, object, at), x.out.load(object, name, at, { when: OF_WORKSPACE }));
};

/** Replaces what a pointer or reference points to, or an element of an array or a container. */
export function overwrite({ out }: Lowering, to: Value, from: Value, at: number): void {
  out.emit({ kind: 'overwrite', at, from, to });
}
