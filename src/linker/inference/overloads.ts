// Overload resolution: which signatures of a name a call runs.
//
// Signatures that cannot take the number of arguments are dropped first. Each argument then gets a score against its
// parameter (./assignability.ts), and the language's `CallRules.overloads` says how to choose:
//
// - `first`: the first signature that no argument rules out wins, as in TypeScript.
// - `best`: a signature is dropped if another scores better on some argument and worse on none, as in Java and C#.
//   Ordinary methods are preferred to extension methods, and fixed parameters to a rest parameter.
//
// Given `feed(Animal)` and `feed(Dog)`, a call with a `Dog` runs the second. If the argument's type is unknown, both
// remain, and the call is recorded as unresolved (../edges/references.ts).
import { assignArguments, writtenParameters } from './arguments';
import { Flag, type Call, type Declaration, type Expression, type Signature } from '../../facts/facts';
import { Fit } from './assignability';
import type { Inference } from './inference';
import { isBuiltin, UNKNOWN, optionsOf, sameType, type Type, type TypeArguments } from './types';

/** One function that a call may run. */
export interface Candidate {
  declaration: Declaration;
  args: TypeArguments;
  isBound: boolean;
  /** For a constructor, the type of the new instance, with its class's type parameters still open. */
  makes?: Type;
}

interface Scored {
  candidate: Candidate;
  fits: readonly number[];
  /** The rest parameter collects separate arguments in this call, and is not passed a whole array. */
  spreads: boolean;
}

/**
 * Whether an argument takes its type from its context, as a lambda with untyped parameters or an object literal does.
 * Asking for its type before the overload is chosen would lead into a cycle.
 */
export function awaitsContext(expression: Expression): boolean {
  if (expression.kind === 'string') return awaitsContext(expression.inferredAs);
  if (expression.kind === 'call') return expression.context !== undefined && expression.args.some(awaitsContext);
  if (expression.kind !== 'declared') return false;
  const { signature, flags } = expression.declaration;
  return signature ? signature.parameters.some((each) => !each.type) : (flags & Flag.Structural) !== 0;
}

export class Overloads {
  constructor(private readonly inference: Inference) {}

  /** The signatures that fit, the best first. There are several if the arguments cannot tell them apart. */
  choose(candidates: readonly Candidate[], call: Call): readonly Candidate[] {
    const byCount = byArgumentCount(candidates, call);
    if (this.inference.at(candidates[0]?.declaration).rules.calls.overloads === 'first') {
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
      preferring(this.ignoringSharedParameters(viable, call), ({ candidate }) => !isExtension(candidate)),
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
    const isSettled = !ranked[0]!.fits.includes(Fit.Unknown) && !this.dependsOnLambdaResult(ranked, call);
    return ranked
      .filter((each) => !isSettled || looseness(each) === looseness(ranked[0]!))
      .map((each) => each.candidate);
  }

  private applies(candidate: Candidate, call: Call): boolean {
    const { inference } = this;
    const { flags, scope } = candidate.declaration;
    const isHidden =
      flags & Flag.Private && scope.file !== inference.file && !((scope.owner?.flags ?? 0) & Flag.Partial);
    return !isHidden && (inference.at(candidate.declaration).rules.calls.applies?.(candidate, call, inference) ?? true);
  }

  /** Whether the candidates want different results from a lambda, whose result is not known until one is chosen. */
  private dependsOnLambdaResult(all: readonly Scored[], call: Call): boolean {
    const { calls, generics } = this.inference;
    const wantedAt = (index: number, { candidate }: Scored): Type => {
      const parameter = assignArguments(parametersOf(candidate), call).parameters[index];
      const [callback] = parameter ? calls.candidatesOf(this.typeOf(parameter, candidate), false) : [];
      return callback ? generics.substitute(calls.resultOf(callback.declaration), callback.args) : UNKNOWN;
    };
    return call.args.some((argument, index) => {
      if (all.length < 2 || argument.kind !== 'declared' || !awaitsContext(argument)) return false;
      const [first, ...others] = all.map((each) => wantedAt(index, each));
      return others.some(
        (other) => other.kind !== first!.kind || (other.kind === 'instance' && !sameType(other, first!)),
      );
    });
  }

  /**
   * An argument for which all candidates want the same type cannot tell them apart, so it counts as a perfect fit even
   * if its own type is unknown.
   */
  private ignoringSharedParameters(all: readonly Scored[], call: Call): readonly Scored[] {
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

  /** Whether `a` is a better choice than `b`. An unknown score loses only to a score of at least `Fit.Subtype`. */
  private beats(a: Scored, b: Scored, isNearer: boolean): boolean {
    const isBetter = (x: number, y: number): boolean => x > y && (y !== Fit.Unknown || x >= Fit.Subtype);
    if (a.fits.some((fit, index) => isBetter(b.fits[index]!, fit))) return false;
    if (a.fits.some((fit, index) => isBetter(fit, b.fits[index]!))) return true;
    if (this.sameParameters(a.candidate, b.candidate) && !this.areSiblings(a.candidate, b.candidate)) return isNearer;
    if (a.fits.includes(Fit.Unknown) || a.spreads || b.spreads) return false;
    // Where the arguments fit both equally, as null does, `a` is the more specific if its parameter types are
    // assignable to those of `b`.
    const theirs = parametersOf(b.candidate);
    const { assignability } = this.inference.at(b.candidate.declaration);
    return parametersOf(a.candidate).every((parameter, index) => {
      const other = theirs[index];
      return (
        other && assignability.of(this.typeOf(parameter, a.candidate), this.typeOf(other, b.candidate)) > Fit.Unknown
      );
    });
  }

  /** Methods of one class that differ only in type arguments are overloads, and neither hides the other. */
  private areSiblings(a: Candidate, b: Candidate): boolean {
    const [first, second] = [a.declaration, b.declaration];
    if (first.scope !== second.scope || first.symbol === second.symbol || isBuiltin(first)) return false;
    const theirs = parametersOf(b);
    return parametersOf(a).some(
      (each, index) => !theirs[index] || !sameType(this.typeOf(each, a), this.typeOf(theirs[index], b)),
    );
  }

  /** Whether two signatures have the same parameter types, so that either could override the other. */
  sameParameters(a: Candidate, b: Candidate): boolean {
    const left = writtenParameters(a.declaration, true);
    const right = writtenParameters(b.declaration, true);
    if (left.length !== right.length) return false;
    return left.every((parameter, index) => {
      const other = right[index]!;
      const x = this.typeOf(parameter, a);
      const y = this.typeOf(other, b);
      const first = this.inference.assignability.outsideName(x);
      const second = this.inference.assignability.outsideName(y);
      if (first !== undefined || second !== undefined) return first === second;
      if (x.kind === 'instance' && y.kind === 'instance')
        return x.shape === y.shape && this.inference.assignability.sameElements(x, y);
      return x.kind === y.kind || x.kind === 'unknown' || y.kind === 'unknown';
    });
  }

  private typeOf(parameter: Declaration, { args }: Candidate): Type {
    const { written, generics } = this.inference;
    return parameter.type ? generics.substitute(written.in(parameter, parameter.type), args) : UNKNOWN;
  }

  private spreadsInto(candidate: Candidate, call: Call): boolean {
    const parameters = parametersOf(candidate);
    const rest = parameters.find(({ flags }) => flags & Flag.Rest);
    const last = call.args.at(-1);
    if (!rest || call.labels?.includes('*')) return false;
    if (!last || call.args.length !== parameters.length || awaitsContext(last)) return true;
    return (
      this.inference.at(rest).assignability.of(this.inference.values.of(last), this.typeOf(rest, candidate)) <=
      Fit.Unknown
    );
  }

  private fits(candidate: Candidate, call: Call): number[] {
    const { values, calls } = this.inference;
    // The arguments are the caller's, but what converts to a parameter is up to the callee's language.
    const { assignability, rules } = this.inference.at(candidate.declaration);
    return assignArguments(parametersOf(candidate), call).parameters.map((parameter, index) => {
      const argument = call.args[index]!;
      if (!parameter?.type) return Fit.Unknown;
      const given =
        argument.kind === 'call' && awaitsContext(argument) ? calls.withoutInference(argument) : values.of(argument);
      const wanted = this.typeOf(parameter, candidate);
      if (parameter.flags & Flag.Rest) {
        const asElement = assignability.of(given, values.elementOf(wanted));
        return rules.calls.restTakesArray ? Math.max(asElement, assignability.of(given, wanted)) : asElement;
      }
      if (argument.kind === 'declared' && argument.declaration.signature && rules.calls.checksLambdaShape) {
        const expected = optionsOf(wanted).flatMap((option) => calls.candidatesOf(option, false))[0];
        const isKnown = expected && assignability.outsideName(wanted) === undefined;
        if (isKnown && !takes(argument.declaration.signature, parametersOf(expected).length)) return Fit.No;
      }
      return assignability.of(given, wanted);
    });
  }
}

export function parametersOf({ declaration, isBound }: Candidate): readonly Declaration[] {
  return writtenParameters(declaration, isBound);
}

/** Whether a lambda takes this many arguments. One with an implicit parameter, which is optional, takes one or none. */
function takes({ parameters }: Signature, count: number): boolean {
  return count <= parameters.length && parameters.slice(count).every(({ flags }) => flags & Flag.Optional);
}

/** Keeps only the preferred candidates, if at least one of them is known to fit. Otherwise keeps all. */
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
