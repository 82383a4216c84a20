import { Flag, type Declaration, type Expression } from './facts';
import type { Inference } from './inference';
import { narrow } from './narrowing';
import type { Match, Resolution } from './resolution';
import {
  EXTERNAL,
  intersection,
  isVague,
  mapOptions,
  NO_ARGUMENTS,
  NOTHING,
  RECEIVER,
  union,
  UNKNOWN,
  type Type,
  type TypeArguments,
} from './types';

/** The types of values. */
export class Values {
  private readonly types = new Map<Expression | Declaration, Type>();

  constructor(private readonly inference: Inference) {}

  of(expression: Expression): Type {
    return (
      this.types.get(expression) ??
      this.inference.once(this.types, expression, NOTHING, UNKNOWN, () => this.compute(expression))
    );
  }

  ofResolution({ matches, rest }: Resolution): Type {
    if (!matches.length) return rest === 'external' ? EXTERNAL : UNKNOWN;
    if (matches.length === 1 && rest === 'absent') return this.ofMatch(matches[0]!);
    const types = matches.map((match) => this.ofMatch(match));
    return union(rest === 'absent' ? types : [...types, rest === 'external' ? EXTERNAL : UNKNOWN]);
  }

  ofMatch(match: Match): Type {
    if (match.type) return match.type;
    const { hierarchy, generics, calls } = this.inference;
    const { declarations, receiver } = match;
    const args = argumentsWithReceiver(match);
    const functions = declarations.filter((each) => each.kind === 'function');
    const getter = functions.find((each) => each.flags & Flag.Getter);
    if (getter) return generics.substitute(calls.resultOf(getter), args);

    const parts: Type[] = [];
    if (functions.length) {
      const isBound =
        receiver !== undefined && (receiver.kind !== 'class' || (functions[0]!.flags & Flag.Static) !== 0);
      parts.push({ kind: 'function', declarations: functions, args, isBound });
    }
    const holder = declarations.find((each) => each.members);
    if (holder) parts.push({ kind: 'class', instance: hierarchy.instanceOf(holder) });
    const variables = declarations.filter((each) => each.kind === 'variable' || each.kind === 'parameter');
    if (variables.length) {
      const annotated = variables.find((each) => each.type);
      const own = annotated ? this.ofVariable(annotated) : union(variables.map((each) => this.ofVariable(each)));
      const type = generics.substitute(own, args);
      const isClassLevel = receiver !== undefined && variables.some((each) => !(each.flags & Flag.Assigned));
      if (!parts.length || !isVague(type)) parts.push(isClassLevel ? this.throughDescriptor(type) : type);
    }
    return parts.length ? intersection(parts) : UNKNOWN;
  }

  /** Reads a member, or calls it if it is a method. Undefined if there is none. */
  protocol(receiver: Type, name: string): Type | undefined {
    const { members, calls } = this.inference;
    const resolution = members.lookUp(receiver, name, Flag.Value | Flag.Method);
    if (!resolution.matches.length) return undefined;
    const type = this.ofResolution(resolution);
    const [first] = resolution.matches[0]!.declarations;
    return first?.kind === 'function' && !(first.flags & Flag.Getter) ? calls.resultWithoutArguments(type) : type;
  }

  elementOf(collection: Type): Type {
    const { iterate, next } = this.inference.rules.vocabulary;
    return mapOptions(collection, (type) => {
      if (type.kind === 'tuple') return union(type.items);
      if (type.kind === 'external' || type.kind === 'nothing') return type;
      for (const name of iterate) {
        const iterator = this.protocol(type, name);
        if (iterator) return this.protocol(iterator, next) ?? UNKNOWN;
      }
      return this.protocol(type, next) ?? UNKNOWN;
    });
  }

  awaited(promise: Type): Type {
    const { inference } = this;
    return mapOptions(promise, (type) => {
      const inner = this.protocol(type, inference.rules.vocabulary.awaited);
      return inner ? inference.nested(UNKNOWN, () => this.awaited(inner)) : type;
    });
  }

  /** `position` is the key, where that is a whole number. */
  indexed(object: Type, key: Type, position?: number): Type {
    const { members, rules } = this.inference;
    return mapOptions(object, (type) => {
      if (type.kind === 'external' || type.kind === 'nothing') return type;
      if (type.kind === 'tuple')
        return (position === undefined ? undefined : type.items.at(position)) ?? union(type.items);
      if (key.kind === 'text' && !rules.typesAreValues) {
        const member = members.lookUp(type, key.text, Flag.Value);
        if (member.matches.length) return this.ofResolution(member);
      }
      return this.protocol(type, rules.vocabulary.index) ?? UNKNOWN;
    });
  }

  private throughDescriptor(value: Type): Type {
    const { descriptor } = this.inference.rules.vocabulary;
    if (!descriptor) return value;
    return mapOptions(value, (type) => (type.kind === 'instance' && this.protocol(type, descriptor)) || type);
  }

  private ofVariable(declaration: Declaration): Type {
    const { inference } = this;
    return inference.once(this.types, declaration, NOTHING, UNKNOWN, () => {
      const { type, value, kind, flags } = declaration;
      if (type) return inference.written.of(type);
      if (kind !== 'parameter' || flags & Flag.Receiver)
        return value ? this.of(value) : kind === 'parameter' ? UNKNOWN : NOTHING;
      const expected = inference.contexts.ofParameter(declaration);
      if (expected && !isVague(expected)) return expected;
      if (flags & (Flag.Rest | Flag.KeywordRest) && value) return this.of(value);
      // A default shows one type that the parameter can have, not all.
      const given: Type = { kind: 'variable', declaration };
      return value ? union([this.of(value), given]) : given;
    });
  }

  private compute(expression: Expression): Type {
    const { inference } = this;
    const { names, hierarchy, written } = inference;
    switch (expression.kind) {
      case 'name':
      case 'member': {
        const narrowed = expression.narrowed && this.of(expression.narrowed);
        if (narrowed && narrowed.kind !== 'nothing') return narrowed;
        const resolution = names.resolve(expression, Flag.Value);
        if (resolution.matches.length || expression.kind === 'name' || inference.rules.typesAreValues) {
          return this.ofResolution(resolution);
        }
        const keyed =
          inference.rules.isDynamic && this.protocol(this.of(expression.object), inference.rules.vocabulary.index);
        return keyed && resolution.rest !== 'external' ? keyed : this.ofResolution(resolution);
      }
      case 'module':
        return this.ofResolution(names.resolve(expression, Flag.Value));
      case 'call':
        return inference.calls.of(expression);
      case 'declared': {
        const { declaration } = expression;
        if (declaration.flags & Flag.Structural) return hierarchy.instanceOf(declaration);
        return this.ofMatch({ declarations: [declaration], args: NO_ARGUMENTS });
      }
      case 'self': {
        const { owner, isStatic } = expression;
        const expected = owner.flags & Flag.Structural ? inference.contexts.expected(owner.context) : undefined;
        const self: Type = { kind: 'self', instance: hierarchy.instanceOf(owner) };
        if (expected && expected.kind === 'instance') return intersection([expected, self]);
        return isStatic ? { kind: 'class', instance: self } : self;
      }
      case 'super': {
        const { owner, isStatic, after } = expression;
        const instance = hierarchy.instanceOf(owner);
        const named = after ? written.of(after) : instance;
        const isNamed = (each: Type): boolean =>
          each.kind === 'instance' && named.kind === 'instance' && each.shape === named.shape;
        const skip = after ? hierarchy.orderOf(instance.shape).findIndex(isNamed) + 1 : 1;
        return skip ? { kind: 'super', instance, isStatic, skip } : UNKNOWN;
      }
      case 'builtin':
        return hierarchy.builtin(
          expression.name,
          expression.args.map((arg) => this.of(arg)),
        );
      case 'tuple':
        return { kind: 'tuple', items: expression.items.map((item) => this.of(item)) };
      case 'union':
        return union(expression.options.map((option) => this.of(option)));
      case 'intersection':
        return intersection(expression.options.map((option) => this.of(option)));
      case 'index': {
        const object = this.of(expression.object);
        if (object.kind === 'class' && inference.rules.typesAreValues) {
          const { key } = expression;
          const args = key.kind === 'tuple' ? key.items : [key];
          return { kind: 'class', instance: written.of({ kind: 'applied', base: expression.object, args }) };
        }
        return this.indexed(object, expression.key.kind === 'text' ? expression.key : UNKNOWN);
      }
      case 'item':
        return mapOptions(this.of(expression.of), (whole) => {
          const { items, index } = inference.rules.vocabulary;
          const type = (items && whole.kind === 'instance' && this.protocol(whole, items)) || whole;
          return type.kind === 'tuple'
            ? this.indexed(type, UNKNOWN, expression.position)
            : (this.protocol(type, index) ?? this.elementOf(type));
        });
      case 'element':
        return this.elementOf(this.of(expression.of));
      case 'await':
        return this.awaited(this.of(expression.of));
      case 'typed':
        return written.of(expression.type);
      case 'applied':
        return this.of(expression.base);
      case 'refined':
        return narrow(expression.of, expression.test, expression.holds, inference);
      case 'special':
        return inference.rules.special?.(expression.operator, expression.operands, inference) ?? UNKNOWN;
      case 'text':
        return expression;
      case 'nothing':
        return NOTHING;
      case 'typeOf':
      case 'unknown':
        return UNKNOWN;
    }
  }
}

export function argumentsWithReceiver({ args, receiver }: Match): TypeArguments {
  const self = receiver?.kind === 'class' ? receiver.instance : receiver;
  return self ? new Map(args).set(RECEIVER, self) : args;
}
