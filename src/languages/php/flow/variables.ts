// Variables, references and arrays. A variable goes by its name with the `$`.
//
// An array is a value, so `$cart['note'] = $text` gives `$cart` a new array, and makes one if it had none. The same
// syntax changes an object that acts as an array, so that is lowered too, unless the variable is seen to be an array.
import { remember } from '../../../common/collections';
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import { evaluate, imported } from '../../../facts/flow/lowering/calls';
import { addressOf } from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule, TargetRule } from '../../../facts/flow/lowering/syntax';

import { Scope } from '../../../facts/flow/variables';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { SUPERGLOBAL, variableIn } from '../extract/syntax';

const HAS_OWN_VARIABLES = /^(?:function_definition|method_declaration|anonymous_function|property_hook|program)$/;

const arraysByFunction = new WeakMap<SyntaxNode, ReadonlySet<string>>();

/** `$this` and the superglobals. */
export function specialName(x: Lowering, node: SyntaxNode): Value | undefined {
  const name = variableIn(node) ?? '';
  return name === 'this'
    ? x.self
    : SUPERGLOBAL.test(name) || name === 'argv'
      ? imported(x, name, node.start)
      : undefined;
}

export const isOrdinary = (node: SyntaxNode): boolean =>
  node.type === 'variable_name' && node.text !== '$this' && !SUPERGLOBAL.test(node.text.slice(1));

/** The uses of a function's own variables, or of a file's. */
export function variablesIn(holder: SyntaxNode): SyntaxNode[] {
  const isEnd = (node: SyntaxNode): boolean =>
    node !== holder && (node.type === 'variable_name' || HAS_OWN_VARIABLES.test(node.type));
  return descendants(holder, isEnd)
    .flatMap((node) =>
      descendants(node.type === 'variable_name' ? node : node.find('anonymous_function_use_clause'), isEnd),
    )
    .filter(isOrdinary);
}

function functionAround(node: SyntaxNode): SyntaxNode {
  return HAS_OWN_VARIABLES.test(node.type) || !node.parent ? node : functionAround(node.parent);
}

/** A callee may take an argument by reference and give it its first value. Later reads meet that value at this write. */
export function declareArguments({ out }: Lowering, holder: SyntaxNode): void {
  for (const { text, parent } of variablesIn(holder)) {
    if (parent!.type !== 'argument' || out.scope.variables.has(text) || out.scope.sentOut.has(text)) continue;
    out.scope.declare(text);
    out.write(text, holder.start, INERT, true);
  }
}

/** Any variable of the function may get a value, as from `extract`. */
export function toAnyVariable(x: Lowering, site: SyntaxNode, valueFor: (name: string) => Value): void {
  const { out } = x;
  for (const name of new Set(variablesIn(functionAround(site)).map(({ text }) => text))) {
    if (!out.scope.sentOut.has(name)) out.scope.declare(name);
    out.control.maybe(() => out.write(name, site.start, valueFor(name.slice(1))));
  }
}

/** `$$name`, or `"${name}"` in a string. */
export const computedVariable: Rule = (x, node) => {
  const name = variableIn(node);
  return name === undefined ? evaluate(x, node, x.arguments(node.children)) : x.out.read(`$${name}`, node.start);
};

export const toComputedVariable: TargetRule = (x, node, value) => {
  x.out.call({ at: node.start, name: node.text, args: [{ value }, ...x.arguments(node.children)], form: 'eval' });
};

function isSeenAsArray(node: SyntaxNode): boolean {
  const holder = functionAround(node);
  const isArray = ({ parent }: SyntaxNode): boolean =>
    parent!.child('right')?.type === 'array_creation_expression' ||
    /^\??array$/.test(parent!.child('type')?.text ?? '');
  const arrays = (): Set<string> =>
    new Set(
      variablesIn(holder)
        .filter(isArray)
        .map(({ text }) => text),
    );
  return node.type === 'variable_name' && remember(arraysByFunction, holder, arrays).has(node.text);
}

export const toEntry: TargetRule = (x, node, value) => {
  const { out } = x;
  const holder = node.children[0]!;
  const { object, name, at, key } = x.place(node);
  if (!isSeenAsArray(holder)) {
    out.store(object, name, at, value, { key });
    out.protocol(object, 'offsetSet', at, [key ?? out.text(name), value]);
  }
  if (holder.type === 'variable_name' ? !isOrdinary(holder) : holder.type.includes('call')) return;
  const added = out.literal();
  out.store(added, name, at, value, { key, isFresh: true });
  x.assign(holder, out.anyOf(object, added));
};

/** `[$a, , $b]` and `['id' => $id]`. */
export const toList: TargetRule = (x, node, value) => {
  const parts = node.parts.filter(({ isExtra }) => !isExtra);
  let position = 0;
  parts.forEach((part, index) => {
    if (part.type === ',') position++;
    if (!part.isNamed || parts[index + 1]?.type === '=>') return;
    const key = parts[index - 1]?.type === '=>' ? parts[index - 2] : undefined;
    const name = key ? x.syntax.textOf(key) || ANY : `${position}`;
    x.assign(part, x.out.load(value, name, part.start, { key: name === ANY ? x.of(key) : undefined }));
  });
};

/** Makes a variable another name for what a pointer points to. It may have been one for something else before. */
function bindReference(x: Lowering, target: SyntaxNode | undefined, pointer: Value): void {
  const { out } = x;
  x.assign(target, pointer);
  if (!target || !isOrdinary(target)) return;
  const earlier = out.scope.variables.get(target.text)?.pointer;
  if (earlier) out.emit({ kind: 'copy', from: pointer, to: earlier.value });
  else x.makeReference(target, out.anyOf(pointer));
}

export const referenceAssignment: Rule = (x, node) => {
  const pointer = addressOf(x, node.child('right'));
  bindReference(x, node.child('left'), pointer);
  return pointer;
};

export const toReference: TargetRule = (x, node, value) => bindReference(x, node.children[0], value);

export const globalVariables: Rule = ({ out: { scope, top } }, node) => {
  for (const { text } of scope === top ? [] : node.children) {
    top.declare(text);
    scope.sentOut.set(text, top);
  }
};

/** A static variable outlives its function's calls, as a variable does that a closure has captured. */
export const staticVariable: Rule = (x, node) => {
  const name = node.child('name');
  if (!name) return;
  const home = new Scope(undefined, x.out.top.owner, 'local');
  home.declare(name.text);
  x.out.scope.sentOut.set(name.text, home);
  x.assign(name, x.part(node, 'value'));
};
