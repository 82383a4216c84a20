// Classes and objects, with their constructors and initializers.
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import { classValue, define, inherit, initializeField } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { basesOf, bodyOf, classBodyOf, lastNameOf, nameOf, modifiersOf, parametersOf } from '../extract/syntax';
import { argumentsIn } from './calls';
import { holderOf, lowerNamed } from './functions';
import { accessorsOf, initializerOf } from './properties';

const CARRIES_NOTHING = /^(?:null|true|false|""|\{\s*\}|-?[\d.]+[fL]?)$/;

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
