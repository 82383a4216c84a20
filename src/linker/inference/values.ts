// The type of a value expression.
//
// A variable has its written type, or else the type of its initializer. An untyped parameter has the type that its
// context expects (./contexts.ts). Failing that, it is a type variable that each call fills in, so that `same(cart)` is
// a `Cart` after `def same(x): return x`. Iterating, indexing and awaiting are member lookups, under the names in the
// language's `Vocabulary`.
import { copyMap } from '../../common/collections';
import { Flag, type Declaration, type Expression, type Literal, type Member, type Name } from '../../facts/facts';
import { isLiteral } from '../../facts/expressions';
import type { Inference } from './inference';
import { narrow } from './narrowing';
import type { Vocabulary } from '../rules';
import { matchOf, type Match, type Resolution } from './resolution';
import {
  OUTSIDE_TYPE,
  intersection,
  isInline,
  isVague,
  mapOptions,
  NOTHING,
  RECEIVER,
  union,
  UNKNOWN,
  type Type,
  type TypeArguments,
} from './types';

export class Values {
  private readonly types = new Map<Expression | Declaration, Type>();
  private readonly receivers = new Map<Type, TypeArguments>();

  constructor(private readonly inference: Inference) {}

  of(expression: Expression): Type {
    const { types, inference } = this;
    const known = types.get(expression);
    if (known !== undefined) return known;
    if (isLiteral(expression)) return this.of(expression.inferredAs);
    if (!inference.enter()) return UNKNOWN;
    types.set(expression, NOTHING);
    return inference.leave(types, expression, this.compute(expression));
  }

  ofResolution({ matches, rest }: Resolution): Type {
    if (!matches.length) return rest === 'outside' ? OUTSIDE_TYPE : UNKNOWN;
    if (matches.length === 1 && rest === 'absent') return this.ofMatch(matches[0]!);
    const types = matches.map((match) => this.ofMatch(match));
    return union(rest === 'absent' ? types : [...types, rest === 'outside' ? OUTSIDE_TYPE : UNKNOWN]);
  }

  ofMatch(match: Match): Type {
    if (match.type) return match.type;
    const { declarations } = match;
    const only = declarations.length === 1 ? declarations[0]! : undefined;
    if (only === undefined || (only.members && only.kind !== 'class')) return this.ofSeveral(match);
    if (only.kind === 'function') return this.ofFunctions(declarations, match);
    if (isVariable(only)) return this.asRead(this.substituted(this.ofVariable(only), match), declarations, match);
    return only.members ? { kind: 'class', instance: this.inference.hierarchy.instanceOf(only) } : UNKNOWN;
  }

  /** One name can be a function, a class or namespace, and a variable at once. */
  private ofSeveral(match: Match): Type {
    const { declarations } = match;
    const functions = declarations.filter((each) => each.kind === 'function');
    const parts = functions.length ? [this.ofFunctions(functions, match)] : [];
    if (functions.some(isGetter)) return parts[0]!;
    const holder = declarations.find((each) => each.members);
    if (holder) parts.push({ kind: 'class', instance: this.inference.hierarchy.instanceOf(holder) });
    const variables = declarations.filter(isVariable);
    if (variables.length) {
      const annotated = variables.find((each) => each.type);
      const own = annotated ? this.ofVariable(annotated) : union(variables.map((each) => this.ofVariable(each)));
      const type = this.substituted(own, match);
      if (!parts.length || !isVague(type)) parts.push(this.asRead(type, variables, match));
    }
    return parts.length ? intersection(parts) : UNKNOWN;
  }

  private ofFunctions(functions: readonly Declaration[], match: Match): Type {
    const getter = functions.find(isGetter);
    if (getter) return this.substituted(this.inference.calls.resultOf(getter), match);
    const { receiver } = match;
    const isBound = receiver !== undefined && (receiver.kind !== 'class' || (functions[0]!.flags & Flag.Static) !== 0);
    return { kind: 'function', declarations: functions, args: this.argumentsWithReceiver(match), isBound };
  }

  private substituted(type: Type, match: Match): Type {
    return isClosed(type) ? type : this.inference.generics.substitute(type, this.argumentsWithReceiver(match));
  }

  /** A variable of a class may hold a descriptor, which stands for its result. */
  private asRead(value: Type, variables: readonly Declaration[], { receiver }: Match): Type {
    const { descriptor } = this.inference.at(variables[0]).rules.vocabulary;
    if (!descriptor || !receiver || variables.every(({ flags }) => flags & Flag.Assigned)) return value;
    const { libraries } = this.inference.at(variables[0]);
    return mapOptions(
      value,
      (type) =>
        (type.kind === 'instance' && this.protocol(type, descriptor)) ||
        (receiver.kind === 'class' && libraries?.asReadFrom(receiver.instance, type)) ||
        type,
    );
  }

  argumentsWithReceiver({ args, receiver }: Match): TypeArguments {
    const self = receiver?.kind === 'class' ? receiver.instance : receiver;
    if (!self) return args;
    if (args.size) return copyMap(args).set(RECEIVER, self);
    let alone = this.receivers.get(self);
    if (!alone) this.receivers.set(self, (alone = new Map().set(RECEIVER, self)));
    return alone;
  }

  /** Reads a member, or calls it if it is a method. Undefined if there is none. */
  protocol(receiver: Type, name: string): Type | undefined {
    const { members, calls } = this.inference;
    const resolution = members.lookUp(receiver, name, Flag.Value | Flag.Method);
    if (!resolution.matches.length) return undefined;
    const type = this.ofResolution(resolution);
    const first = resolution.matches[0]!.declarations[0];
    return first?.kind === 'function' && !(first.flags & Flag.Getter) ? calls.resultWithoutArguments(type) : type;
  }

  elementOf(collection: Type): Type {
    return mapOptions(collection, (type) => {
      if (type.kind === 'tuple') return union(type.items);
      if (type.kind === 'outside' || type.kind === 'nothing') return this.ofDescribed(type);
      const { iterate, next } = this.vocabularyOf(type);
      for (const name of iterate) {
        const iterator = this.protocol(type, name);
        if (iterator) return this.protocol(iterator, this.vocabularyOf(iterator).next) ?? UNKNOWN;
      }
      return this.protocol(type, next) ?? this.inference.libraries?.elementOf(type) ?? UNKNOWN;
    });
  }

  /** An element of an outside value is outside too, unless a library's rules know better. */
  private ofDescribed(type: Type): Type {
    if (type.kind !== 'outside' || !type.described) return type;
    return this.inference.libraries?.elementOf(type) ?? OUTSIDE_TYPE;
  }

  awaited(promise: Type): Type {
    const { inference } = this;
    return mapOptions(promise, (type) => {
      if (type.kind === 'outside') return (type.described && inference.libraries?.awaited(type)) ?? type;
      const inner = this.protocol(type, this.vocabularyOf(type).awaited);
      return inner ? inference.nested(UNKNOWN, () => this.awaited(inner)) : type;
    });
  }

  /**
   * The type of `object[key]`. `position` is the key's value, if that is a whole number. A text as the key can name a
   * member, so the extractor of a language in which `row["Name"]` is never `row.Name` must leave the key unknown.
   */
  indexed(object: Type, key: Type, position?: number): Type {
    const { members, rules } = this.inference;
    return mapOptions(object, (type) => {
      if (type.kind === 'outside' || type.kind === 'nothing') return this.ofDescribed(type);
      if (type.kind === 'tuple')
        return (position === undefined ? undefined : type.items.at(position)) ?? union(type.items);
      if (key.kind === 'text' && !rules.types.areValues) {
        const member = members.lookUp(type, key.text, Flag.Value);
        if (member.matches.length) return this.ofResolution(member);
      }
      return this.protocol(type, this.vocabularyOf(type).index) ?? UNKNOWN;
    });
  }

  /** A protocol's members are named by the language that declares the class. */
  private vocabularyOf(type: Type): Vocabulary {
    return this.inference.atType(type).rules.vocabulary;
  }

  private ofVariable(declaration: Declaration): Type {
    const { types, inference } = this;
    const known = types.get(declaration);
    if (known !== undefined) return known;
    if (!inference.enter()) return UNKNOWN;
    types.set(declaration, NOTHING);
    return inference.leave(types, declaration, inference.at(declaration).values.computeVariable(declaration));
  }

  private computeVariable(declaration: Declaration): Type {
    const { inference } = this;
    const { type, value, kind, flags } = declaration;
    if (type) return inference.written.of(type);
    if (kind !== 'parameter' || flags & Flag.Receiver)
      return value ? this.of(value) : kind === 'parameter' ? UNKNOWN : NOTHING;
    const expected =
      inference.contexts.ofParameter(declaration) ?? inference.rules.types.guessParameter?.(declaration, inference);
    if (expected && !isVague(expected)) return expected;
    if (flags & (Flag.Rest | Flag.KeywordRest) && value) return this.of(value);
    // A default shows one type that the parameter can have, not all.
    const given: Type = { kind: 'variable', declaration };
    return value ? union([this.of(value), given]) : given;
  }

  /** Handles only the commonest kinds. With those of `ofRarer`, it would be too large for V8 to optimise quickly. */
  private compute(expression: Exclude<Expression, Literal>): Type {
    const { inference } = this;
    switch (expression.kind) {
      case 'name':
      case 'member':
        return this.ofName(expression);
      case 'call': {
        const result = inference.calls.of(expression);
        return (result === UNKNOWN && inference.rules.types.guessResult?.(expression, inference)) || result;
      }
      case 'declared': {
        const { declaration } = expression;
        if (declaration.flags & Flag.Structural) return inference.hierarchy.instanceOf(declaration);
        return this.ofMatch(matchOf([declaration]));
      }
      case 'refined':
        return narrow(expression.of, expression.test, expression.holds, inference);
      default:
        return this.ofRarer(expression);
    }
  }

  private ofName(expression: Name | Member): Type {
    const { names, rules } = this.inference;
    const narrowed = expression.narrowed && this.of(expression.narrowed);
    if (narrowed && narrowed.kind !== 'nothing') return narrowed;
    const resolution = names.resolve(expression, Flag.Value);
    if (resolution.matches.length || expression.kind === 'name') return this.ofResolution(resolution);
    const keyed = rules.members.fallsBackOnIndex && this.protocol(this.of(expression.object), rules.vocabulary.index);
    return keyed && resolution.rest !== 'outside' ? keyed : this.ofResolution(resolution);
  }

  private ofRarer(
    expression: Exclude<Expression, Literal | { kind: 'name' | 'member' | 'call' | 'declared' | 'refined' }>,
  ): Type {
    const { inference } = this;
    const { names, hierarchy, written } = inference;
    switch (expression.kind) {
      case 'module':
        return this.ofResolution(names.resolve(expression, Flag.Value));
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
        if (object.kind === 'class' && inference.rules.types.areValues) {
          const { key } = expression;
          const args = key.kind === 'tuple' ? key.items : [key];
          return { kind: 'class', instance: written.of({ kind: 'applied', base: expression.object, args }) };
        }
        return this.indexed(object, expression.key.kind === 'text' ? expression.key : UNKNOWN);
      }
      case 'item':
        return mapOptions(this.of(expression.of), (whole) => {
          const { items, index } = this.vocabularyOf(whole);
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
      case 'special':
        return inference.rules.types.special?.(expression.operator, expression.operands, inference) ?? UNKNOWN;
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

const isGetter = ({ flags }: Declaration): boolean => (flags & Flag.Getter) !== 0;
const isVariable = ({ kind }: Declaration): boolean => kind === 'variable' || kind === 'parameter';

/** A quick test that a type mentions neither a type variable nor the receiver, and so needs no substitution. */
function isClosed(type: Type): boolean {
  if (type.kind === 'outside') return !type.described;
  if (type.kind !== 'instance') return type.kind === 'unknown' || type.kind === 'nothing';
  return !type.args.size && !isInline(type.shape);
}
