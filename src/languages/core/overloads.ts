import { assignArguments, writtenParameters } from './arguments';
import { Flag, type Call, type Declaration, type Expression } from './facts';
import type { Inference } from './inference';
import { isBuiltin, isInterface, optionsOf, type InstanceType, type Type, type TypeArguments } from './types';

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
    const byCount = candidates.filter((each) => !assignArguments(parametersOf(each), call).problem);
    if (byCount.length < 2) return byCount;
    if (this.inference.rules.overloads === 'first') {
      return [byCount.find((each) => !this.fits(each, call).includes(Fit.No)) ?? byCount[0]!];
    }
    const scored = byCount.map((candidate) => ({ candidate, fits: this.fits(candidate, call) }));
    const viable = scored.filter(({ fits }) => !fits.includes(Fit.No));
    const fixed = viable.filter(({ candidate }) => !spreadsInto(candidate, call));
    const isSure = fixed.some(({ fits }) => !fits.includes(Fit.Unknown));
    const pool = isSure ? fixed : viable.length ? viable : scored;
    type Scored = (typeof scored)[number];
    const beats = (a: Scored, b: Scored): boolean => {
      // Only what is known of an argument can rule a signature out.
      const isKnown = (index: number): boolean => a.fits[index] !== Fit.Unknown && b.fits[index] !== Fit.Unknown;
      const isProven = a.fits.some((fit, index) => fit >= Fit.Subtype && b.fits[index] === Fit.Unknown);
      if (a.fits.some((fit, index) => fit < b.fits[index]! && (isKnown(index) || b.fits[index]! >= Fit.Subtype)))
        return false;
      if (isProven || a.fits.some((fit, index) => isKnown(index) && fit > b.fits[index]!)) return true;
      return pool.indexOf(a) < pool.indexOf(b) && this.sameParameters(a.candidate, b.candidate);
    };
    const best = pool.filter((each) => !pool.some((other) => other !== each && beats(other, each)));
    const plainness = ({ candidate }: Scored): number =>
      Number(spreadsInto(candidate, call)) * 4 +
      Number(parametersOf(candidate).length > call.args.length) * 2 +
      Number(candidate.declaration.typeParameters !== undefined);
    const ranked = (best.length ? best : pool).toSorted((a, b) => plainness(a) - plainness(b));
    const isSettled = !ranked[0]!.fits.includes(Fit.Unknown);
    return ranked
      .filter((each) => !isSettled || plainness(each) === plainness(ranked[0]!))
      .map((each) => each.candidate);
  }

  /** Whether one can override the other. */
  sameParameters(a: Candidate, b: Candidate): boolean {
    const [left, right] = [writtenParameters(a.declaration, true), writtenParameters(b.declaration, true)];
    if (left.length !== right.length) return false;
    return left.every((parameter, index) => {
      const other = right[index]!;
      const [x, y] = [this.typeOf(parameter, a), this.typeOf(other, b)];
      if (x.kind === 'instance' && y.kind === 'instance') return x.shape === y.shape;
      if (x.kind === 'external' && y.kind === 'external') return spelling(parameter.type) === spelling(other.type);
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
    const [given, wanted] = [inference.hierarchy.apparent(argument), inference.hierarchy.apparent(parameter)];
    if (wanted.kind === 'nothing') return given.kind === 'instance' || given.kind === 'function' ? Fit.No : Fit.Unknown;
    if (wanted.kind === 'function') {
      if (given.kind === 'function') return Fit.Subtype;
      return given.kind === 'instance' && !inference.calls.candidatesOf(given, false).length ? Fit.No : Fit.Unknown;
    }
    if (wanted.kind === 'external') return given.kind === 'instance' && this.isClosed(given) ? Fit.No : Fit.Unknown;
    return wanted.kind === 'instance' ? this.fitClass(given, wanted) : Fit.Unknown;
  }

  private fitClass(given: Type, wanted: InstanceType): number {
    const { hierarchy, rules, calls } = this.inference;
    if (isBuiltin(wanted.shape) && wanted.shape.name === rules.vocabulary.root) return Fit.Anything;
    if (given.kind === 'function') {
      if (calls.candidatesOf(wanted, false).length) return Fit.Subtype;
      return wanted.shape.name === rules.vocabulary.function ? Fit.Subtype : Fit.No;
    }
    // Nothing outside the workspace can extend a class inside it.
    if (given.kind === 'external') return rules.isDynamic || isBuiltin(wanted.shape) ? Fit.Unknown : Fit.No;
    if (given.kind !== 'instance') return Fit.Unknown;
    const order = hierarchy.orderOf(given.shape);
    const distance = order.findIndex((each) => each.kind === 'instance' && each.shape === wanted.shape);
    if (distance >= 0) return Math.max(Fit.Same - distance, Fit.Subtype);
    if (rules.isDynamic && isInterface(wanted.shape)) return given.shape.flags & Flag.Final ? Fit.No : Fit.Unknown;
    if (wanted.shape.flags & Flag.Final) return Fit.No;
    const hidden = isBuiltin(wanted.shape) ? ['unknown', 'external'] : ['unknown'];
    return order.some(({ kind }) => hidden.includes(kind)) ? Fit.Unknown : Fit.No;
  }

  /** Whether all supertypes are known. */
  private isClosed(type: InstanceType): boolean {
    const order = this.inference.hierarchy.orderOf(type.shape);
    if (type.shape.flags & Flag.Final && isBuiltin(type.shape)) return true;
    return !this.inference.rules.isDynamic && order.every((each) => each.kind === 'instance' && !isBuiltin(each.shape));
  }

  private typeOf(parameter: Declaration, { args }: Candidate): Type {
    const { written, generics } = this.inference;
    return parameter.type ? generics.substitute(written.of(parameter.type), args) : { kind: 'unknown' };
  }

  private fits(candidate: Candidate, call: Call): number[] {
    const { values, calls } = this.inference;
    return assignArguments(parametersOf(candidate), call).parameters.map((parameter, index) => {
      const argument = call.args[index]!;
      if (!parameter?.type || (argument.kind === 'call' && awaitsContext(argument))) return Fit.Unknown;
      const [given, wanted] = [values.of(argument), this.typeOf(parameter, candidate)];
      if (parameter.flags & Flag.Rest) {
        const asElement = this.fit(given, values.elementOf(wanted));
        return this.inference.rules.isDynamic ? asElement : Math.max(asElement, this.fit(given, wanted));
      }
      if (argument.kind === 'declared' && argument.declaration.signature && !this.inference.rules.isDynamic) {
        const count = argument.declaration.signature.parameters.length;
        const [expected] = optionsOf(wanted).flatMap((option) => calls.candidatesOf(option, false));
        if (expected && parametersOf(expected).length !== count) return Fit.No;
      }
      return this.fit(given, wanted);
    });
  }
}

export function parametersOf({ declaration, isBound }: Candidate): readonly Declaration[] {
  return writtenParameters(declaration, isBound);
}

function spreadsInto(candidate: Candidate, call: Call): boolean {
  return !call.labels?.includes('*') && parametersOf(candidate).some(({ flags }) => flags & Flag.Rest);
}

/** The last name of a written type, which is all that tells two outside types apart. */
function spelling(type: Expression | undefined): string | undefined {
  if (type?.kind === 'applied') return spelling(type.base);
  return type?.kind === 'name' || type?.kind === 'member' ? type.name : undefined;
}
