// Classes, their members, top-level properties, functions and lambdas.
import { ANY, Bound, INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import {
  classValue,
  define,
  inherit,
  initializeField,
  lowerFunction,
  runAsProgram,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Holder, Rule } from '../../../facts/flow/lowering/syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import {
  after,
  basesOf,
  bodyOf,
  classBodyOf,
  contextOf,
  lastNameOf,
  nameOf,
  modifiersOf,
  parametersOf,
  receiverTypeOf,
  statementsOf,
  takesReceiver,
} from '../extract/syntax';
import { IT } from '../names';
import { argumentsIn } from './calls';
import { backingFields } from './names';

const CARRIES_NOTHING = /^(?:null|true|false|""|\{\s*\}|-?[\d.]+[fL]?)$/;

const holderOf = (name: SyntaxNode): Holder => ({ name: nameOf(name), at: name.start });

/**
 * A `return` in a lambda may leave a function or another lambda around it. It assigns to a variable of this name, which
 * that function returns. The label of a plain `return` is empty.
 */
const returnedBy = (label: string): string => `<returned ${label}>`;

function catchReturns({ out }: Lowering, node: SyntaxNode, labels: readonly string[]): void {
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
function lowerNamed(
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

function declareContext({ out }: Lowering, node: SyntaxNode): void {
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

export const classOf: Rule = (x, node) => {
  const name = node.child('name') ?? node.find('object');
  if (!name) return;
  const holder = node.child('name') ? holderOf(name) : { name: 'Companion', at: name.start };
  const own = classValue(x, holder);
  const base = lastNameOf(basesOf(node).find(({ args }) => args)?.type);
  if (base) inherit(x, holder, x.out.read(base.text, base.start));
  const [primary, bases, body] = [
    node.find('primary_constructor'),
    node.find('delegation_specifiers'),
    classBodyOf(node),
  ];
  if (node.has('object')) x.withSelf(own, () => initialize(x, node, true));
  else if (primary) primaryConstructor(x, node, primary, holder.name);
  else if (bases) initializeField(x, { name: '', at: bases.start }, bases, bases);
  if (!node.has('object') && !primary) initializeApart(x, body);
  membersOf(x, body, node.has('object'));
};

/** The linker need not know a class without a name, so its methods are also functions that the object may be. */
export const objectOf: Rule = (x, node) => {
  const made = x.out.literal();
  x.withSelf(made, () => initialize(x, node, false));
  return x.out.anyOf(made, ...membersOf(x, classBodyOf(node), false, made));
};

/** The call of the base's constructor, and the objects that implement interfaces, which count as a part of this one. */
export const basesRule: Rule = (x, node) => {
  for (const { type, args, delegate } of basesOf(node.parent!)) {
    const name = lastNameOf(type);
    if (name && args) construct(x, name, argumentsIn(x, args), 'super');
    if (!delegate) continue;
    const value = x.of(delegate);
    x.out.emit({ kind: 'spread', at: delegate.start, from: value, to: x.self });
    x.out.store(x.self, ANY, delegate.end, value);
  }
};

function primaryConstructor(x: Lowering, type: SyntaxNode, node: SyntaxNode, name: string): void {
  const { out } = x;
  const { start } = node;
  const made = out.function({ name, at: start, start, end: node.end, hasSelf: true, isAsync: false }, () =>
    x.withSelf(out.current.self, () => {
      const parameters = parametersOf(node).map((each) => ({
        ...each,
        value: out.parameter(nameOf(each.name), each.name.start, each.modifiers.has('vararg') ? 'rest' : 'plain'),
        fallback: each.value,
      }));
      x.inBlock(() => {
        for (const { name, type, value, fallback } of parameters) {
          out.emit({ kind: 'copy', from: x.of(fallback), to: value });
          const typeName = lastNameOf(type);
          if (typeName) out.emit({ kind: 'typed', at: typeName.start, to: value });
          x.declare(name, value);
        }
        x.of(type.find('delegation_specifiers'));
      });
      // In the initializers, a parameter that is a property is read and assigned as that property.
      for (const { node, name, value } of parameters) {
        if (node.has('val') || node.has('var')) out.store(x.self, nameOf(name), name.start, value);
        else x.declare(name, value);
      }
      initializeMembers(x, classBodyOf(type), false);
    }),
  );
  define(x, { name, at: start }, made.value);
}

function initialize(x: Lowering, type: SyntaxNode, isStatic: boolean): void {
  x.of(type.find('delegation_specifiers'));
  initializeMembers(x, classBodyOf(type), isStatic);
}

function initializeMembers(x: Lowering, body: SyntaxNode | undefined, isStatic: boolean): void {
  for (const member of body?.children ?? []) {
    if (member.type === 'anonymous_initializer') x.part(member, 0);
    const [name, value] = initializerOf(member);
    if (name && value && isStatic) define(x, holderOf(name), x.of(value));
    else if (name && value) x.out.store(x.self, nameOf(name), name.start, x.of(value));
  }
}

/** Without a primary constructor, each initializer runs on an object of which nothing else is known. */
function initializeApart(x: Lowering, body: SyntaxNode | undefined): void {
  for (const member of body?.children ?? []) {
    const [name, value] = initializerOf(member);
    if (name && value) initializeField(x, holderOf(name), value, value);
    else if (member.type === 'anonymous_initializer')
      initializeField(x, { name: '', at: member.start }, member.children[0] ?? member, member);
  }
}

function initializerOf(member: SyntaxNode): [name?: SyntaxNode, value?: SyntaxNode] {
  if (member.type !== 'property_declaration') return [];
  return [
    member.find('variable_declaration')?.find('identifier'),
    after(member, '=') ?? member.find('property_delegate'),
  ];
}

/** Lowers all but the initializers, and returns the methods as values. */
function membersOf(x: Lowering, body: SyntaxNode | undefined, isStatic: boolean, object = INERT): Value[] {
  return (body?.children ?? []).flatMap((member) => {
    const name = member.child('name') ?? member.find('constructor') ?? member.find('identifier');
    if (member.type === 'property_declaration') accessorsOf(x, member, isStatic, object);
    else if (member.type === 'enum_entry' && name) {
      const made = construct(x, name, argumentsIn(x, member.find('value_arguments')), 'new');
      define(x, holderOf(name), made);
      x.withSelf(made, () => initializeMembers(x, classBodyOf(member), false));
      return membersOf(x, classBodyOf(member), false, made);
    } else if (member.type === 'function_declaration' || member.type === 'secondary_constructor') {
      const delegation = member.find('constructor_delegation_call');
      if (name && member.has('fun')) passDefaultsToOverrides(x, member, name);
      if (!name || (!bodyOf(member) && !delegation)) return [];
      const holder = member.has('fun')
        ? holderOf(name)
        : { name: body!.parent!.child('name')?.text ?? '', at: name.start };
      const delegate = (): void =>
        void (
          delegation && construct(x, delegation.parts[0]!, argumentsIn(x, delegation.find('value_arguments')), 'super')
        );
      const { value } = lowerNamed(x, member, holder, object, delegate);
      define(x, holder, value);
      return value;
    } else if (member.type !== 'anonymous_initializer') x.of(member);
    return [];
  });
}

/** An override cannot repeat the default values of its parameters, and gets those of the function that it overrides. */
function passDefaultsToOverrides(x: Lowering, node: SyntaxNode, name: SyntaxNode): void {
  const { out } = x;
  const parameters = parametersOf(node);
  const isOpen = !bodyOf(node) || modifiersOf(node).has('open') || node.parent!.parent!.has('interface');
  const last = parameters.findLast(({ value }) => value && !CARRIES_NOTHING.test(value.text))?.value;
  if (!isOpen || !last) return;
  const { start, end } = last;
  out.function({ name: '', at: start, start, end, hasSelf: true, isAsync: false }, () =>
    x.withSelf(out.current.self, () => {
      const defaults = parameters.map(({ value }) => x.of(value));
      out.protocol(x.self, nameOf(name), end, defaults);
    }),
  );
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

function accessorsOf(x: Lowering, node: SyntaxNode, isStatic: boolean, object: Value): void {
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
