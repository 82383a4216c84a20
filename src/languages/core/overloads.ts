import { assignArguments, writtenParameters } from './arguments';
import { Flag, type Call, type Declaration, type Expression } from './facts';
import type { Inference } from './inference';
import {
  isBuiltin,
  UNKNOWN,
  isInterface,
  optionsOf,
  sameType,
  type FunctionType,
  type InstanceType,
  type Type,
  type TypeArguments,
} from './types';

/** One function that a call may run. */
export interface Candidate {
  declaration: Declaration;
  args: TypeArguments;
  isBound: boolean;
  /** For a constructor: what it makes, with its class's type parameters still open. */
  makes?: Type;
}

/** How well an argument fits a parameter. A subtype scores between `Subtype` and `Same`, by its distance. */
export const Fit = { No: -1, Unknown: 0, Converted: 20, Anything: 30, Subtype: 50, Same: 100 } as const;

interface Scored {
  candidate: Candidate;
  fits: readonly number[];
  /** Its last parameter gathers arguments, and is not handed an array. */
  spreads: boolean;
}

/** A function whose parameters take their types from where it stands. Its own type must not be asked for first. */
export function awaitsContext(expression: Expression): boolean {
  if (expression.kind === 'call') return expression.context !== undefined && expression.args.some(awaitsContext);
  if (expression.kind !== 'declared') return false;
  const { signature, flags } = expression.declaration;
  return signature ? signature.parameters.some((each) => !each.type) : (flags & Flag.Structural) !== 0;
}

/** Chooses among the signatures of one name. */
export class Overloads {
  constructor(private readonly inference: Inference) {}

  /** The best first. Several if the arguments cannot tell them apart; none if none can fit. */
  choose(candidates: readonly Candidate[], call: Call): readonly Candidate[] {
    const byCount = byArgumentCount(candidates, call);
    if (this.inference.rules.overloads === 'first') {
      return byCount.length < 2
        ? byCount
        : [byCount.find((each) => !this.fits(each, call).includes(Fit.No)) ?? byCount[0]!];
    }
    const viable = byCount
      .filter((candidate) => this.applies(candidate, call))
      .map((candidate) => ({ candidate, fits: this.fits(candidate, call), spreads: this.spreadsInto(candidate, call) }))
      .filter(({ fits }) => !fits.includes(Fit.No));
    if (viable.length < 2) return viable.map(({ candidate }) => candidate);
    const pool = preferring(
      preferring(this.withoutSharedDoubts(viable, call), ({ candidate }) => !isExtension(candidate)),
      ({ spreads }) => !spreads,
    );
    const best = pool.filter(
      (each, index) => !pool.some((other, at) => at !== index && this.beats(other, each, at < index)),
    );
    const looseness = ({ candidate, spreads }: Scored): number =>
      Number(spreads) * 4 +
      Number(parametersOf(candidate).length > call.args.length) * 2 +
      Number(candidate.declaration.typeParameters !== undefined);
    const ranked = (best.length ? best : pool).toSorted((a, b) => looseness(a) - looseness(b));
    const isSettled = !ranked[0]!.fits.includes(Fit.Unknown);
    return ranked
      .filter((each) => !isSettled || looseness(each) === looseness(ranked[0]!))
      .map((each) => each.candidate);
  }

  private applies(candidate: Candidate, call: Call): boolean {
    const { inference } = this;
    const { flags, scope } = candidate.declaration;
    const isHidden =
      flags & Flag.Private && scope.file !== inference.file && !((scope.owner?.flags ?? 0) & Flag.Partial);
    return !isHidden && (inference.rules.applies?.(candidate, call, inference) ?? true);
  }

  /** An argument that all of them take as one type cannot tell them apart, however little is known of it. */
  private withoutSharedDoubts(all: readonly Scored[], call: Call): readonly Scored[] {
    const wanted = all.map(({ candidate }) =>
      assignArguments(parametersOf(candidate), call).parameters.map((each) =>
        each ? this.typeOf(each, candidate) : UNKNOWN,
      ),
    );
    const isShared = wanted[0]!.map(
      (type, index) => type.kind !== 'unknown' && wanted.every((types) => sameType(type, types[index]!)),
    );
    return all.map((each) => ({ ...each, fits: each.fits.map((fit, index) => (isShared[index] ? Fit.Same : fit)) }));
  }

  /** Only what is known of an argument can rule a signature out. */
  private beats(a: Scored, b: Scored, isNearer: boolean): boolean {
    const isBetter = (x: number, y: number): boolean => x > y && (y !== Fit.Unknown || x >= Fit.Subtype);
    if (a.fits.some((fit, index) => isBetter(b.fits[index]!, fit))) return false;
    if (a.fits.some((fit, index) => isBetter(fit, b.fits[index]!))) return true;
    if (this.sameParameters(a.candidate, b.candidate)) return isNearer;
    if (a.fits.includes(Fit.Unknown) || a.spreads || b.spreads) return false;
    // Where both fit equally, as null does, the one whose parameters would fit the other's is the more specific.
    const theirs = parametersOf(b.candidate);
    return parametersOf(a.candidate).every((parameter, index) => {
      const other = theirs[index];
      return other && this.fit(this.typeOf(parameter, a.candidate), this.typeOf(other, b.candidate)) > Fit.Unknown;
    });
  }

  /** Whether one can override the other. */
  sameParameters(a: Candidate, b: Candidate): boolean {
    const left = writtenParameters(a.declaration, true);
    const right = writtenParameters(b.declaration, true);
    if (left.length !== right.length) return false;
    return left.every((parameter, index) => {
      const other = right[index]!;
      const x = this.typeOf(parameter, a);
      const y = this.typeOf(other, b);
      const first = this.foreignName(x);
      const second = this.foreignName(y);
      if (first !== undefined || second !== undefined) return first === second;
      if (x.kind === 'instance' && y.kind === 'instance') return x.shape === y.shape && this.sameElements(x, y);
      return x.kind === y.kind || x.kind === 'unknown' || y.kind === 'unknown';
    });
  }

  fit(argument: Type, parameter: Type): number {
    const { inference } = this;
    const converted = inference.rules.conversion?.(argument, parameter, inference);
    if (converted !== undefined) return converted;
    if (parameter.kind === 'union') return Math.max(...parameter.options.map((option) => this.fit(argument, option)));
    if (argument.kind === 'union') return Math.max(...argument.options.map((option) => this.fit(option, parameter)));
    if (parameter.kind === 'text')
      return argument.kind === 'text' && argument.text === parameter.text ? Fit.Same : Fit.No;
    if (parameter.kind === 'variable') {
      if (argument.kind === 'variable' && argument.declaration === parameter.declaration) return Fit.Same;
      const bound = inference.hierarchy.apparent(parameter);
      return bound.kind === 'instance' ? Math.min(this.fit(argument, bound), Fit.Subtype) : Fit.Anything;
    }
    const given = inference.hierarchy.apparent(argument);
    const wanted = inference.hierarchy.apparent(parameter);
    if (wanted.kind === 'nothing') return given.kind === 'instance' || given.kind === 'function' ? Fit.No : Fit.Unknown;
    if (wanted.kind === 'function') {
      if (given.kind === 'function') return Fit.Subtype;
      return given.kind === 'instance' && !inference.calls.candidatesOf(given, false).length ? Fit.No : Fit.Unknown;
    }
    const foreign = this.foreignName(wanted);
    if (foreign !== undefined) return this.fitForeign(given, foreign);
    const fit = wanted.kind === 'instance' ? this.fitClass(given, wanted) : Fit.Unknown;
    // A type parameter is a subtype of its bound.
    return argument.kind === 'variable' ? Math.min(fit, Fit.Same - 1) : fit;
  }

  private fitClass(given: Type, wanted: InstanceType): number {
    const { hierarchy, rules, calls } = this.inference;
    if (isBuiltin(wanted.shape) && wanted.shape.name === rules.vocabulary.root)
      return rules.overloads === 'best' && given.kind === 'instance' && given.shape === wanted.shape
        ? Fit.Same
        : Fit.Anything;
    if (given.kind === 'function' || (given.kind === 'class' && !rules.isDynamic)) {
      const signature = calls.candidatesOf(wanted, false)[0];
      if (signature)
        return given.kind === 'function' && !rules.isDynamic
          ? this.fitResult(given, signature.declaration)
          : Fit.Subtype;
      return wanted.shape.name === rules.vocabulary.function ? Fit.Subtype : Fit.No;
    }
    // Nothing outside the workspace can extend a class inside it.
    const foreign = this.foreignName(given);
    if (foreign !== undefined && !rules.isDynamic)
      return isBuiltin(wanted.shape) && !(foreign && wanted.shape.flags & Flag.Final) ? Fit.Unknown : Fit.No;
    if (given.kind !== 'instance') return Fit.Unknown;
    const order = hierarchy.orderOf(given.shape);
    const distance = order.findIndex((each) => each.kind === 'instance' && each.shape === wanted.shape);
    if (distance >= 0) {
      const isArray = !distance && !rules.isDynamic && wanted.shape.name === rules.vocabulary.tuple;
      return isArray
        ? this.fit(firstArgument(given), firstArgument(wanted))
        : Math.max(Fit.Same - distance, Fit.Subtype);
    }
    if (rules.isDynamic && isInterface(wanted.shape)) return given.shape.flags & Flag.Final ? Fit.No : Fit.Unknown;
    if (wanted.shape.flags & Flag.Final) return Fit.No;
    const hidden = isBuiltin(wanted.shape) ? ['unknown', 'external'] : ['unknown'];
    return order.some((each) => hidden.includes(this.foreignName(each) ? 'external' : each.kind))
      ? Fit.Unknown
      : Fit.No;
  }

  /** A function that returns nothing cannot stand where a result is wanted, and one with a result is better used for it. */
  private fitResult({ declarations }: FunctionType, wanted: Declaration): number {
    const { type, signature } = declarations[0]!;
    const result = type ?? signature?.returns;
    if (!result || declarations.length > 1) return Fit.Subtype;
    if (wanted.type?.kind === 'nothing') return Fit.Subtype;
    if (type || result.kind !== 'call') return result.kind === 'nothing' ? Fit.No : Fit.Subtype + 1;
    // What a lambda calls can be asked only if that does not wait for the choice being made.
    let root: Expression = result;
    while (root.kind === 'call' || root.kind === 'member') root = root.kind === 'call' ? root.callee : root.object;
    if (signature!.parameters.some(({ name }) => root.kind === 'name' && root.name === name)) return Fit.Subtype + 1;
    const { calls } = this.inference;
    const callees = calls.candidatesOf(calls.calleeOf(result), false);
    return callees.length && callees.every(({ declaration }) => declaration.type?.kind === 'nothing')
      ? Fit.No
      : Fit.Subtype + 1;
  }

  /** For a type from outside, its name or the empty string. */
  foreignName(type: Type): string | undefined {
    if (type.kind === 'external') return type.name ?? '';
    if (type.kind !== 'instance' || type.shape.name !== this.inference.rules.vocabulary.foreign) return undefined;
    const name = firstArgument(type);
    return name.kind === 'text' ? name.text : '';
  }

  private fitForeign(given: Type, name: string): number {
    const own = this.foreignName(given);
    if (own !== undefined) return name && own === name ? Fit.Same : Fit.Unknown;
    if (given.kind !== 'instance') return given.kind === 'function' ? Fit.Subtype : Fit.Unknown;
    const distance = name
      ? this.inference.hierarchy.orderOf(given.shape).findIndex((each) => this.foreignName(each) === name)
      : -1;
    return distance >= 0 ? Math.max(Fit.Same - distance, Fit.Subtype) : this.isClosed(given) ? Fit.No : Fit.Unknown;
  }

  /** Arrays of different elements are different parameters, while other type arguments may be erased. */
  private sameElements(a: InstanceType, b: InstanceType): boolean {
    return (
      a.shape.name !== this.inference.rules.vocabulary.tuple || this.fit(firstArgument(a), firstArgument(b)) !== Fit.No
    );
  }

  /** Whether all supertypes are known. */
  private isClosed(type: InstanceType): boolean {
    const order = this.inference.hierarchy.orderOf(type.shape);
    if (type.shape.flags & Flag.Final && isBuiltin(type.shape)) return true;
    return !this.inference.rules.isDynamic && order.every((each) => each.kind === 'instance' && !isBuiltin(each.shape));
  }

  private typeOf(parameter: Declaration, { args }: Candidate): Type {
    const { written, generics } = this.inference;
    return parameter.type ? generics.substitute(written.of(parameter.type), args) : UNKNOWN;
  }

  private spreadsInto(candidate: Candidate, call: Call): boolean {
    const parameters = parametersOf(candidate);
    const rest = parameters.find(({ flags }) => flags & Flag.Rest);
    const last = call.args.at(-1);
    if (!rest || call.labels?.includes('*')) return false;
    if (!last || call.args.length !== parameters.length || awaitsContext(last)) return true;
    return this.fit(this.inference.values.of(last), this.typeOf(rest, candidate)) <= Fit.Unknown;
  }

  private fits(candidate: Candidate, call: Call): number[] {
    const { values, calls } = this.inference;
    return assignArguments(parametersOf(candidate), call).parameters.map((parameter, index) => {
      const argument = call.args[index]!;
      if (!parameter?.type) return Fit.Unknown;
      const given =
        argument.kind === 'call' && awaitsContext(argument) ? calls.withoutInference(argument) : values.of(argument);
      const wanted = this.typeOf(parameter, candidate);
      if (parameter.flags & Flag.Rest) {
        const asElement = this.fit(given, values.elementOf(wanted));
        return this.inference.rules.isDynamic ? asElement : Math.max(asElement, this.fit(given, wanted));
      }
      if (argument.kind === 'declared' && argument.declaration.signature && !this.inference.rules.isDynamic) {
        const count = argument.declaration.signature.parameters.length;
        const expected = optionsOf(wanted).flatMap((option) => calls.candidatesOf(option, false))[0];
        if (expected && this.foreignName(wanted) === undefined && parametersOf(expected).length !== count)
          return Fit.No;
      }
      return this.fit(given, wanted);
    });
  }
}

export function parametersOf({ declaration, isBound }: Candidate): readonly Declaration[] {
  return writtenParameters(declaration, isBound);
}

/** The preferred ones alone, if one of them is known to fit. */
function preferring(all: readonly Scored[], isPreferred: (each: Scored) => boolean): readonly Scored[] {
  const preferred = all.filter(isPreferred);
  return preferred.some(({ fits }) => !fits.includes(Fit.Unknown)) ? preferred : all;
}

function isExtension({ declaration }: Candidate): boolean {
  return ((declaration.signature?.parameters[0]?.flags ?? 0) & Flag.Receiver) !== 0;
}

export function byArgumentCount(candidates: readonly Candidate[], call: Call): readonly Candidate[] {
  const takesTypeArguments = ({ declaration, makes }: Candidate): boolean =>
    !call.typeArgs || makes !== undefined || (declaration.typeParameters?.length ?? 0) >= call.typeArgs.length;
  return candidates.filter((each) => takesTypeArguments(each) && !assignArguments(parametersOf(each), call).problem);
}

function firstArgument({ args }: InstanceType): Type {
  return args.values().next().value ?? UNKNOWN;
}
