// Properties, with their accessors and delegates.
import { ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import { define, lowerFunction } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { after, bodyOf, takesReceiver } from '../extract/syntax';
import { backingFields } from './names';
import { catchReturns, declareContext, holderOf } from './functions';

export function initializerOf(member: SyntaxNode): [name?: SyntaxNode, value?: SyntaxNode] {
  if (member.type !== 'property_declaration') return [];
  return [
    member.find('variable_declaration')?.find('identifier'),
    after(member, '=') ?? member.find('property_delegate'),
  ];
}

export function topLevelProperty(x: Lowering, node: SyntaxNode): void {
  const [name, value] = initializerOf(node);
  if (name && value) define(x, holderOf(name), x.of(value));
  accessorsOf(x, node, true, INERT);
}

/** The value of `by delegate`: the delegate's `getValue`, or for `lazy` and a map, what the delegate holds. */
export const delegateOf: Rule = (x, node) => {
  const { out } = x;
  const delegate = x.part(node, 0);
  if (/^lazy\b/.test(node.children[0]?.text ?? '')) return delegate;
  const kept = `<delegate ${node.start}>`;
  out.top.declare(kept);
  out.write(kept, node.end, delegate, true);
  return out.anyOf(callDelegate(x, delegate, 'getValue', node, []), out.load(delegate, ANY, node.end));
};

/** Runs the delegate's `setValue`. An outside one, such as a map, keeps the value, and `by cart::total` passes it on. */
export function assignToDelegate(x: Lowering, node: SyntaxNode, value: Value): void {
  const { out } = x;
  const written = node.children[0];
  if (written?.has('::')) return x.assign(written.children.length > 1 ? written : written.children[0], value);
  const delegate = out.read(`<delegate ${node.start}>`, node.end);
  callDelegate(x, delegate, 'setValue', node, [value]);
  out.store(out.ifBound(delegate, node.start, Bound.Nothing), ANY, node.end, value);
}

function callDelegate(
  { out, self }: Lowering,
  delegate: Value,
  name: string,
  { start: at }: SyntaxNode,
  values: Value[],
): Value {
  const args = [self, INERT, ...values].map((value) => ({ value }));
  return out.call({ at, name, callee: out.load(delegate, name, at, { isCallee: true }), receiver: delegate, args });
}

export function accessorsOf(x: Lowering, node: SyntaxNode, isStatic: boolean, object: Value): void {
  const { out } = x;
  const name = node.find('variable_declaration')?.find('identifier');
  if (!name) return;
  const [holder, delegate] = [holderOf(name), node.find('property_delegate')];
  const lower = (accessor: SyntaxNode, parameter: SyntaxNode | undefined, epilogue?: () => void): Value => {
    const body = bodyOf(accessor);
    const prologue = (): void => {
      declareContext(x, node);
      catchReturns(x, accessor, ['']);
    };
    const self = !isStatic || takesReceiver(node);
    const made = lowerFunction(x, accessor, {
      holder,
      self,
      object,
      parameters: parameter ? [{ target: parameter }] : [],
      prologue,
      epilogue,
      body,
      returnsBody: body?.type !== 'block',
    });
    if (takesReceiver(node)) made.hasExplicitSelf = true;
    define(x, holder, made.value);
    return made.value;
  };
  if (delegate && node.has('var')) {
    lower(delegate, name, () => {
      const value = out.read(holder.name, delegate.end);
      assignToDelegate(x, delegate, value);
      if (isStatic) define(x, holder, value);
    });
  }
  // The backing field of a static property is the property's own symbol.
  const outer = backingFields.get(x);
  backingFields.set(x, {
    read: (at) => (isStatic ? out.read(`<field ${holder.at}>`, at) : out.load(x.self, holder.name, at)),
    write(value, at) {
      if (!isStatic) return out.store(x.self, holder.name, at, value);
      out.top.declare(`<field ${holder.at}>`);
      out.write(`<field ${holder.at}>`, at, value, true);
      define(x, holder, value);
    },
  });
  const [getter, setter] = [node.find('getter'), node.find('setter')];
  if (setter && bodyOf(setter)) lower(setter, setter.find('identifier'));
  if (getter && bodyOf(getter)) {
    const callee = lower(getter, undefined);
    // A bare name has no object on which a getter could run, so the property holds the getter's result.
    if (isStatic && !takesReceiver(node)) define(x, holder, out.call({ at: getter.end, name: '', callee, args: [] }));
  }
  if (outer) backingFields.set(x, outer);
  else backingFields.delete(x);
}
