// Generics: inferring what type parameters stand for, and substituting them.
//
// For `first<T>(items: List<T>): T` and the call `first(orders)`:
//
// 1. `infer` pairs each argument with its parameter, and `unify` matches the pattern `List<T>` against the given
//    `List<Order>`. That binds `T` to `Order`. The first binding of a type parameter wins.
// 2. `close` gives each type parameter that is still open its default or its bound, and `substitute` turns the result
//    `T` into `Order`.
//
// Lambdas with untyped parameters are unified last, because their parameter types depend on the bindings that the other
// arguments give. A type that is nested deeper than `MAX_NESTING` becomes unknown.
import { copyMap, remember } from '../../common/collections';
import { assignArguments } from './arguments';
import { CONSTRUCT_SIGNATURE } from './calls';
import { Flag, type Call, type Declaration, type Scope } from '../../facts/facts';
import type { Inference } from './inference';
import { awaitsContext, parametersOf, type Candidate } from './overloads';
import {
  intersection,
  isBuiltin,
  isInline,
  isPending,
  isVague,
  mapOptions,
  merged,
  RECEIVER,
  union,
  UNKNOWN,
  type ComputedType,
  type Type,
  type TypeArguments,
} from './types';

type Bindings = Map<Declaration, Type>;

const MAX_NESTING = 6;

function isWithin(inner: Scope | undefined, outer: Scope): boolean {
  return inner === outer || (!!inner && isWithin(inner.parent, outer));
}

export class Generics {
  private readonly substituted = new WeakMap<TypeArguments, Map<ComputedType, ComputedType>>();
  private readonly results = new WeakMap<ComputedType, Type>();
  private readonly bounds = new Map<ComputedType, Type>();
  /** Above zero while the arguments of a generic type are being substituted. */
  private argumentDepth = 0;

  constructor(private readonly inference: Inference) {}

  substitute(type: Type, args: TypeArguments, depth = 0): Type {
    if (!args.size) return type;
    if (depth > MAX_NESTING) return UNKNOWN;
    switch (type.kind) {
      case 'variable':
        return this.evaluated(args.get(type.declaration) ?? type);
      case 'self':
        return args.get(RECEIVER) ?? type;
      case 'instance': {
        const own = this.argumentsFor(type.shape, type.args, args, depth);
        return own === type.args ? type : { kind: 'instance', shape: type.shape, args: own };
      }
      case 'function': {
        const { declarations, isBound } = type;
        const own = this.argumentsFor(declarations[0]!, type.args, args, depth);
        return own === type.args ? type : { kind: 'function', declarations, args: own, isBound };
      }
      default:
        return this.substituteParts(type, args, depth);
    }
  }

  private argumentsFor(
    declaration: Declaration,
    own: TypeArguments,
    args: TypeArguments,
    depth: number,
  ): TypeArguments {
    const filled = this.substituteAll(own, args, depth + 1);
    return isInline(declaration) ? this.withVisible(filled, args, declaration.scope) : filled;
  }

  private substituteParts(type: Type, args: TypeArguments, depth: number): Type {
    const inner = (each: Type): Type => this.substitute(each, args, depth + 1);
    switch (type.kind) {
      case 'class':
        return mapOptions(inner(type.instance), (instance) =>
          isVague(instance) ? UNKNOWN : { kind: 'class', instance },
        );
      case 'tuple':
        return { kind: 'tuple', items: type.items.map(inner) };
      case 'union':
        return union(type.options.map((option) => this.substitute(option, args, depth)));
      case 'intersection':
        return intersection(type.options.map(inner));
      case 'lookup':
        return this.inference.nested(UNKNOWN, () => this.lookUp(inner(type.object), inner(type.key)));
      case 'outside': {
        if (!type.described) return type;
        const { subject, mixes } = type.described;
        return {
          ...type,
          described: { ...type.described, subject: subject && inner(subject), mixes: mixes.map(inner) },
        };
      }
      case 'computed':
        return this.evaluated(this.withArguments(type, args, depth));
      default:
        return type;
    }
  }

  substituteAll(types: TypeArguments, args: TypeArguments, depth = 0): TypeArguments {
    if (!types.size || !args.size) return types;
    let result: Map<Declaration | typeof RECEIVER, Type> | undefined;
    this.argumentDepth++;
    for (const [key, type] of types) {
      const filled = this.substitute(type, args, depth);
      if (filled !== type) (result ??= copyMap(types)).set(key, filled);
    }
    this.argumentDepth--;
    return result ?? types;
  }

  private withArguments(type: ComputedType, args: TypeArguments, depth: number): ComputedType {
    const known = remember(this.substituted, args, () => new Map<ComputedType, ComputedType>());
    return remember(known, type, () => {
      const own = this.withVisible(this.substituteAll(type.args, args, depth + 1), args, type.operation.scope);
      return own === type.args ? type : { ...type, args: own };
    });
  }

  /** Adds the arguments that code in this scope can name. Where type variables are values, it can name any. */
  private withVisible(own: TypeArguments, args: TypeArguments, scope: Scope): TypeArguments {
    const { areValues } = this.inference.inFile(scope.file).rules.types;
    let result: Map<Declaration | typeof RECEIVER, Type> | undefined;
    for (const [key, type] of args) {
      if (!own.has(key) && (areValues || key === RECEIVER || isWithin(scope, key.scope)))
        (result ??= copyMap(own)).set(key, type);
    }
    return result ?? own;
  }

  /** Most type arguments are never looked at, so a computed type among them waits until it is. */
  private evaluated(type: Type): Type {
    if (type.kind !== 'computed' || this.argumentDepth) return type;
    return remember(this.results, type, () => type.operation.apply(type.args));
  }

  /** `object[key]` as a type. The keys that name calling, constructing and awaiting give their results. */
  lookUp(object: Type, key: Type): Type {
    const { values, calls, rules } = this.inference;
    if (object.kind === 'computed' && this.argumentDepth) return { kind: 'lookup', object, key };
    if (isPending(object) || key.kind === 'variable' || key.kind === 'lookup') return { kind: 'lookup', object, key };
    return mapOptions(key, (each) => {
      const text = each.kind === 'text' ? each.text : undefined;
      if (text === rules.vocabulary.call) return calls.resultWithoutArguments(object);
      if (text === CONSTRUCT_SIGNATURE) return calls.instanceMadeBy(object);
      return text === rules.vocabulary.awaited ? values.awaited(object) : values.indexed(object, each);
    });
  }

  boundOf(type: Type): Type {
    const { written, hierarchy } = this.inference;
    if (type.kind === 'lookup') {
      const object = hierarchy.apparent(type.object);
      const key = this.boundOf(type.key);
      return key.kind === 'variable' || key.kind === 'lookup' ? UNKNOWN : this.lookUp(object, key);
    }
    if (type.kind === 'computed') {
      return this.inference.once(this.bounds, type, UNKNOWN, UNKNOWN, () => {
        const result = type.operation.apply(type.args);
        return result.kind === 'computed' ? result.operation.apparent(result.args) : result;
      });
    }
    if (type.kind !== 'variable') return type;
    return type.declaration.kind === 'typeParameter' && type.declaration.type
      ? written.in(type.declaration, type.declaration.type)
      : UNKNOWN;
  }

  /** The type of a type parameter that has no argument: its default, or else its bound. */
  fallbackOf(parameter: Declaration, earlier: TypeArguments): Type {
    const written = parameter.value ?? parameter.type;
    return written ? this.substitute(this.inference.written.in(parameter, written), earlier) : UNKNOWN;
  }

  hasVariables(type: Type): boolean {
    return this.some(type, (each) => {
      if (each.kind === 'instance') return (each.shape.flags & Flag.Structural) !== 0;
      return each.kind === 'variable' || each.kind === 'lookup' || each.kind === 'computed' || each.kind === 'function';
    });
  }

  /** Whether a value of this type may be, or may contain, an object or a function of the workspace. */
  mayHoldOurs(type: Type): boolean {
    return this.some(type, (each) => {
      if (each.kind === 'instance') return !isBuiltin(each.shape);
      return !['outside', 'nothing', 'text', 'tuple', 'union', 'intersection', 'class'].includes(each.kind);
    });
  }

  /** Whether a call can tell more about the result than the declaration does. */
  isGeneric(candidate: Candidate): boolean {
    if (this.openIn(candidate).length) return true;
    return (
      this.inference.at(candidate.declaration).rules.types.areValues &&
      parametersOf(candidate).some((each) => each.type)
    );
  }

  /** Substitutes the bindings into a type from a signature. A type parameter without a binding gets its fallback. */
  close(type: Type, candidate: Candidate, bound: Bindings): Type {
    for (const parameter of this.openIn(candidate)) {
      if (!bound.has(parameter) && (candidate.makes || !candidate.args.has(parameter)))
        bound.set(parameter, this.fallbackOf(parameter, merged(candidate.args, bound)));
    }
    if (!bound.size) return this.substitute(type, candidate.args);
    const outer = candidate.makes ? this.substituteAll(candidate.args, bound) : candidate.args;
    return this.substitute(type, merged(outer, bound));
  }

  /**
   * Infers type arguments from a call. An argument that awaits its context counts only if its position is below
   * `limit`, so that a lambda's parameter types never depend on that lambda.
   */
  infer(candidate: Candidate, call: Call, limit: number): Bindings {
    const { written, values } = this.inference;
    const { declaration } = candidate;
    const { rules } = this.inference.at(declaration);
    const open = this.openIn(candidate);
    const bound: Bindings = new Map();
    if (call.typeArgs) {
      call.typeArgs.forEach((arg, index) => open[index] && bound.set(open[index], written.of(arg)));
      return bound;
    }
    const isOpen = (variable: Declaration): boolean =>
      open.includes(variable) ||
      (rules.types.areValues && variable.kind === 'typeParameter' && !candidate.args.has(variable));
    const { parameters } = assignArguments(parametersOf(candidate), call);
    for (const late of [false, true]) {
      call.args.forEach((arg, index) => {
        const parameter = parameters[index];
        if (!parameter?.type || awaitsContext(arg) !== late || (late && index >= limit)) return;
        const declared = this.substitute(written.in(parameter, parameter.type), candidate.args);
        // In `f<T extends Item[]>(...items: T)`, `T` stands for all the remaining arguments.
        if (parameter.flags & Flag.Rest && declared.kind === 'variable' && !call.labels && !rules.types.areValues) {
          const items = call.args.slice(index).map((each) => (awaitsContext(each) ? UNKNOWN : values.of(each)));
          return this.unify(declared, { kind: 'tuple', items }, isOpen, bound);
        }
        const pattern = parameter.flags & Flag.Rest ? values.elementOf(declared) : declared;
        if (this.hasVariables(pattern)) this.unify(pattern, values.of(arg), isOpen, bound);
      });
    }
    if (call.context && limit < call.args.length && open.some((each) => !bound.has(each))) {
      const expected = this.inference.contexts.expected(call.context);
      const result = candidate.makes ?? (declaration.type && written.in(declaration, declaration.type));
      if (expected && result) this.unify(result, expected, (each) => isOpen(each) && !bound.has(each), bound);
    }
    return bound;
  }

  /** Matches `pattern` against `given`, and adds a binding for each open type variable that has none yet. */
  unify(pattern: Type, given: Type, isOpen: (variable: Declaration) => boolean, bound: Bindings, depth = 0): void {
    if (depth > MAX_NESTING || isVague(given)) return;
    const { hierarchy, calls, values, members, names } = this.inference;
    const inner = (a: Type, b: Type): void => this.unify(a, b, isOpen, bound, depth + 1);
    if (pattern.kind === 'variable') {
      if (isOpen(pattern.declaration) && !bound.has(pattern.declaration)) bound.set(pattern.declaration, given);
    } else if (pattern.kind === 'computed') {
      inner(this.boundOf(pattern), given);
    } else if (pattern.kind === 'union' || pattern.kind === 'intersection') {
      const bare = pattern.options.filter((option) => option.kind === 'variable');
      for (const option of pattern.options) if (option.kind !== 'variable') inner(option, given);
      for (const option of bare) inner(option, given);
    } else if (given.kind === 'union') {
      const each = given.options.map((option) => {
        const own: Bindings = new Map();
        this.unify(pattern, option, isOpen, own, depth + 1);
        return own;
      });
      for (const key of new Set(each.flatMap((own) => [...own.keys()]))) {
        if (!bound.has(key)) bound.set(key, union(each.flatMap((own) => own.get(key) ?? [])));
      }
    } else if (pattern.kind === 'class') {
      inner(pattern.instance, calls.instanceMadeBy(given));
    } else if (pattern.kind === 'tuple') {
      pattern.items.forEach((item, index) => inner(item, values.indexed(given, UNKNOWN, index)));
    } else if (pattern.kind === 'function') {
      this.unifySignatures(pattern, given, inner);
    } else if (pattern.kind === 'instance') {
      const view = hierarchy.viewAs(given, pattern.shape);
      if (view && !(pattern.shape.flags & Flag.Structural)) {
        for (const [key, arg] of pattern.args) inner(arg, view.args.get(key) ?? UNKNOWN);
      } else if (
        isBuiltin(pattern.shape) &&
        values.protocol(pattern, this.inference.at(pattern.shape).rules.vocabulary.next)
      ) {
        inner(values.elementOf(pattern), values.elementOf(given));
      } else if (
        !this.unifySignatures(pattern, given, inner) &&
        depth < 2 &&
        pattern.shape.flags & (Flag.Interface | Flag.Structural)
      ) {
        for (const name of names.allNames(pattern.shape.members!)) {
          const wanted = values.ofResolution(members.lookUp(pattern, name, Flag.Value));
          if (this.hasVariables(wanted)) inner(wanted, values.ofResolution(members.lookUp(given, name, Flag.Value)));
        }
      }
    }
  }

  private unifySignatures(pattern: Type, given: Type, inner: (a: Type, b: Type) => void): boolean {
    const { calls, written } = this.inference;
    const wanted = calls.candidatesOf(pattern, false)[0] ?? calls.candidatesOf(pattern, true)[0];
    if (!wanted) return false;
    const result = this.substitute(calls.resultOf(wanted.declaration), wanted.args);
    if (wanted.declaration.flags & Flag.Constructor) {
      inner(result, calls.instanceMadeBy(given));
      return true;
    }
    const actual = calls.candidatesOf(given, false)[0];
    const theirs = actual ? parametersOf(actual) : [];
    parametersOf(wanted).forEach(({ type }, index) => {
      const other = theirs[index]?.type;
      if (type && other)
        inner(
          this.substitute(written.in(wanted.declaration, type), wanted.args),
          this.close(written.in(actual!.declaration, other), actual!, new Map()),
        );
    });
    const guard = wanted.declaration.signature?.guard;
    const proven = actual?.declaration.signature?.guard;
    if (guard && proven)
      inner(written.in(wanted.declaration, guard.type), written.in(actual!.declaration, proven.type));
    if (this.hasVariables(result)) inner(result, calls.classIn(given) ?? calls.resultWithoutArguments(given));
    return true;
  }

  /** The type parameters that a call can bind: the function's own and, for a constructor, those of its class. */
  private openIn({ declaration, makes }: Candidate): readonly Declaration[] {
    const own = declaration.typeParameters ?? [];
    return makes?.kind === 'instance' ? [...this.inference.hierarchy.typeParametersOf(makes.shape), ...own] : own;
  }

  private some(type: Type, test: (type: Type) => boolean, depth = 0): boolean {
    if (test(type) || depth > MAX_NESTING) return true;
    const holds = (each: Type): boolean => each !== type && this.some(each, test, depth + 1);
    switch (type.kind) {
      case 'instance':
        return type.args.size > 0 && [...type.args.values()].some(holds);
      case 'class':
        return holds(type.instance);
      case 'tuple':
        return type.items.some(holds);
      case 'outside':
        return type.described?.subject !== undefined && holds(type.described.subject);
      case 'union':
      case 'intersection':
        return type.options.some(holds);
      default:
        return false;
    }
  }
}
