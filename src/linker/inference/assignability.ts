// Assignability: how well a value of one type can be passed where another type is wanted.
//
// This is not a type checker. The score (`Fit`) serves to choose among overloads (./overloads.ts), so `Fit.No` needs
// evidence, and a type that is not known well enough gives `Fit.Unknown`. Given `class Dog extends Animal`, a `Dog`
// scores `Same` for a `Dog` parameter, one less for an `Animal`, `Anything` for the root class and `No` for an
// unrelated class of the workspace. A language adds its own conversions through `TypeRules.conversion`.
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import type { Inference } from './inference';
import { isBuiltin, isInterface, UNKNOWN, type FunctionType, type InstanceType, type Type } from './types';

/** How well an argument fits a parameter. A subtype scores between `Subtype` and `Same`, by its distance. */
export const Fit = { No: -1, Unknown: 0, Converted: 20, Anything: 30, Subtype: 50, Same: 100 } as const;

export class Assignability {
  constructor(private readonly inference: Inference) {}

  of(argument: Type, parameter: Type): number {
    const { inference } = this;
    const converted = inference.rules.types.conversion?.(argument, parameter, inference);
    if (converted !== undefined) return converted;
    if (parameter.kind === 'union') return Math.max(...parameter.options.map((option) => this.of(argument, option)));
    if (argument.kind === 'union') return Math.max(...argument.options.map((option) => this.of(option, parameter)));
    if (parameter.kind === 'text')
      return argument.kind === 'text' && argument.text === parameter.text ? Fit.Same : Fit.No;
    if (parameter.kind === 'variable') {
      if (argument.kind === 'variable' && argument.declaration === parameter.declaration) return Fit.Same;
      const bound = inference.hierarchy.apparent(parameter);
      return bound.kind === 'instance' ? Math.min(this.of(argument, bound), Fit.Subtype) : Fit.Anything;
    }
    const given = inference.hierarchy.apparent(argument);
    const wanted = inference.hierarchy.apparent(parameter);
    if (wanted.kind === 'nothing') return given.kind === 'instance' || given.kind === 'function' ? Fit.No : Fit.Unknown;
    if (wanted.kind === 'function') {
      if (given.kind === 'function') return Fit.Subtype;
      return given.kind === 'instance' && !inference.calls.candidatesOf(given, false).length ? Fit.No : Fit.Unknown;
    }
    const outside = this.outsideName(wanted);
    if (outside !== undefined) return this.fitOutside(given, outside);
    const fit = wanted.kind === 'instance' ? this.fitClass(given, wanted) : Fit.Unknown;
    // A type parameter is a subtype of its bound.
    return argument.kind === 'variable' ? Math.min(fit, Fit.Same - 1) : fit;
  }

  private fitClass(given: Type, wanted: InstanceType): number {
    const { hierarchy, rules, traits, calls } = this.inference;
    if (isBuiltin(wanted.shape) && wanted.shape.name === rules.vocabulary.root)
      return rules.calls.overloads === 'best' && given.kind === 'instance' && given.shape === wanted.shape
        ? Fit.Same
        : Fit.Anything;
    // Where classes are not values, a class as an argument is a reference to its constructor.
    if (given.kind === 'function' || (given.kind === 'class' && !traits.classesAreValues)) {
      const signature = calls.candidatesOf(wanted, false)[0];
      if (signature)
        return given.kind === 'function' && rules.calls.checksLambdaShape
          ? this.fitResult(given, signature.declaration)
          : Fit.Subtype;
      return wanted.shape.name === rules.vocabulary.function ? Fit.Subtype : Fit.No;
    }
    // Nothing outside the workspace can extend a class inside it.
    const outside = this.outsideName(given);
    if (outside !== undefined && !rules.types.areDuckTyped)
      return isBuiltin(wanted.shape) && !(outside && wanted.shape.flags & Flag.Final) ? Fit.Unknown : Fit.No;
    if (given.kind !== 'instance') return Fit.Unknown;
    const order = hierarchy.orderOf(given.shape);
    const distance = order.findIndex((each) => each.kind === 'instance' && each.shape === wanted.shape);
    if (distance >= 0) {
      const isArray = !distance && rules.types.comparesArrayElements && wanted.shape.name === rules.vocabulary.tuple;
      return isArray
        ? this.of(firstArgument(given), firstArgument(wanted))
        : Math.max(Fit.Same - distance, Fit.Subtype);
    }
    if (rules.types.areDuckTyped && isInterface(wanted.shape))
      return given.shape.flags & Flag.Final ? Fit.No : Fit.Unknown;
    if (wanted.shape.flags & Flag.Final) return Fit.No;
    const hidden = isBuiltin(wanted.shape) ? ['unknown', 'outside'] : ['unknown'];
    return order.some((each) => hidden.includes(this.outsideName(each) ? 'outside' : each.kind)) ? Fit.Unknown : Fit.No;
  }

  /**
   * Scores a function by its result. A function that returns nothing does not fit where a result is wanted. A function
   * that returns a value fits better where the value is used than where it is dropped.
   */
  private fitResult({ declarations }: FunctionType, wanted: Declaration): number {
    const { type, signature } = declarations[0]!;
    const result = type ?? signature?.returns;
    if (!result || declarations.length > 1) return Fit.Subtype;
    if (wanted.type?.kind === 'nothing') return Fit.Subtype;
    if (type || result.kind !== 'call') return result.kind === 'nothing' ? Fit.No : Fit.Subtype + 1;
    // The lambda returns a call. If that call starts at an untyped parameter, its type depends on the overload that is
    // being chosen, so it cannot be asked for yet.
    let root: Expression = result;
    while (root.kind === 'call' || root.kind === 'member') root = root.kind === 'call' ? root.callee : root.object;
    if (signature!.parameters.some(({ name, type }) => !type && root.kind === 'name' && root.name === name))
      return Fit.Subtype;
    const { calls } = this.inference.at(declarations[0]);
    const callees = calls.candidatesOf(calls.calleeOf(result), false);
    return callees.length && callees.every(({ declaration }) => declaration.type?.kind === 'nothing')
      ? Fit.No
      : Fit.Subtype + 1;
  }

  /** The name of an outside type, or the empty string if the name was not kept. Undefined for any other type. */
  outsideName(type: Type): string | undefined {
    if (type.kind === 'outside') return type.name ?? '';
    if (type.kind !== 'instance' || type.shape.name !== this.inference.at(type.shape).rules.vocabulary.outside)
      return undefined;
    const name = firstArgument(type);
    return name.kind === 'text' ? name.text : '';
  }

  private fitOutside(given: Type, name: string): number {
    const own = this.outsideName(given);
    if (own !== undefined) return name && own === name ? Fit.Same : Fit.Unknown;
    if (given.kind !== 'instance') return given.kind === 'function' ? Fit.Subtype : Fit.Unknown;
    const distance = name
      ? this.inference.hierarchy.orderOf(given.shape).findIndex((each) => this.outsideName(each) === name)
      : -1;
    return distance >= 0 ? Math.max(Fit.Same - distance, Fit.Subtype) : this.isClosed(given) ? Fit.No : Fit.Unknown;
  }

  /** Arrays of different elements are different parameters, while other type arguments may be erased. */
  sameElements(a: InstanceType, b: InstanceType): boolean {
    return (
      a.shape.name !== this.inference.at(a.shape).rules.vocabulary.tuple ||
      this.of(firstArgument(a), firstArgument(b)) !== Fit.No
    );
  }

  /** Whether all supertypes are known. */
  private isClosed(type: InstanceType): boolean {
    const order = this.inference.hierarchy.orderOf(type.shape);
    if (type.shape.flags & Flag.Final && isBuiltin(type.shape)) return true;
    return (
      !this.inference.at(type.shape).rules.types.areDuckTyped &&
      order.every((each) => each.kind === 'instance' && !isBuiltin(each.shape))
    );
  }
}

function firstArgument({ args }: InstanceType): Type {
  return args.values().next().value ?? UNKNOWN;
}
