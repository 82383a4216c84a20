// Calls: which signatures a call may run, and the type of its result.
//
// The callee's type gives the candidates: a function's overloads, a class's constructors or an object's call member.
// ./overloads.ts chooses among them. The result is the written return type, or else the type of the returned values,
// with its type parameters filled in by ./generics.ts.
import { assignArguments } from './arguments';
import { Flag, type Call, type Declaration } from '../../facts/facts';
import type { Inference } from './inference';
import { Entry } from '../tracking/outline';
import { awaitsContext, byArgumentCount, parametersOf, type Candidate } from './overloads';
import type { Resolution } from './resolution';
import {
  OUTSIDE_TYPE,
  isBuiltin,
  mapOptions,
  NOTHING,
  optionsOf,
  union,
  UNKNOWN,
  type InstanceType,
  type Type,
} from './types';

/** The member of an interface that describes `new`. */
export const CONSTRUCT_SIGNATURE = 'new()';

const NO_CANDIDATES: readonly Candidate[] = [];

const isBodiless = ({ flags }: Declaration): boolean => (flags & Flag.Bodiless) !== 0;

export class Calls {
  private readonly chosen = new Map<Call, readonly Candidate[]>();
  private readonly constructors = new Map<Type, readonly Candidate[]>();

  constructor(private readonly inference: Inference) {}

  resolveCallee(call: Call): Resolution {
    const { names, rules } = this.inference;
    const own = rules.calls.resolveCallee?.(call, this.inference);
    return own ?? names.resolve(call.callee, rules.calls.calleeSpace?.(call) ?? Flag.Value);
  }

  /** The callee's possible types. Overloads from several classes of a hierarchy are returned as one intersection. */
  calleeOf(call: Call): Type {
    const { values, rules } = this.inference;
    if (!rules.calls.calleeSpace) return values.of(call.callee);
    const resolution = this.resolveCallee(call);
    const { matches } = resolution;
    if (matches.length < 2 || this.inference.at(matches[0]!.declarations[0]).rules.calls.overloads === 'first') {
      return values.ofResolution(resolution.matches.length ? { ...resolution, rest: 'absent' } : resolution);
    }
    return { kind: 'intersection', options: resolution.matches.map((match) => values.ofMatch(match)) };
  }

  /** The signatures that the call may run, the best first. */
  chosenFor(call: Call): readonly Candidate[] {
    return this.inference.once(this.chosen, call, NO_CANDIDATES, NO_CANDIDATES, () => {
      const callees = this.calleeOf(call);
      return callees.kind === 'union'
        ? callees.options.flatMap((callee) => this.select(callee, call))
        : this.select(callees, call);
    });
  }

  of(call: Call): Type {
    const { inference } = this;
    const callees = this.calleeOf(call);
    return mapOptions(callees, (callee) => {
      if (callee.kind === 'nothing') return callee;
      const candidate = (callee === callees ? this.chosenFor(call) : this.select(callee, call))[0];
      const made = candidate ? candidate.makes : this.classIn(callee);
      if (made && !this.isGeneric(made)) return made;
      if (made && (!candidate || call.typeArgs)) return this.withTypeArguments(made, call);
      if (!candidate) {
        const known = inference.libraries?.resultOf(call, callee);
        return known ?? (callee.kind === 'outside' || this.isOutside(callee) ? this.ofOutside(call) : UNKNOWN);
      }

      const { declaration } = candidate;
      const intrinsic =
        isBuiltin(declaration) && inference.at(declaration).rules.types.intrinsic?.(declaration, call.args, inference);
      if (intrinsic) return intrinsic;
      return this.instantiate(made ?? this.resultOf(declaration), candidate, call);
    });
  }

  /** The call's result without inferring type arguments. It is safe to ask for before the call's context is known. */
  withoutInference(call: Call): Type {
    const candidate = this.chosenFor(call)[0];
    const type = candidate?.makes ?? (candidate?.declaration.type && this.resultOf(candidate.declaration));
    return type
      ? this.inference.generics.close(type, candidate!, new Map())
      : (this.classIn(this.calleeOf(call)) ?? UNKNOWN);
  }

  /** What the function returns, in terms of its own type parameters. */
  resultOf(declaration: Declaration): Type {
    const { written, values, project } = this.inference.at(declaration);
    if (declaration.type) return written.of(declaration.type);
    project.read(declaration.scope.file, Entry.result(declaration.name));
    const returns = declaration.signature?.returns;
    return returns ? values.of(returns) : isBuiltin(declaration) ? OUTSIDE_TYPE : UNKNOWN;
  }

  resultWithoutArguments(callee: Type): Type {
    const { generics } = this.inference;
    return mapOptions(callee, (option) => {
      const candidate = this.candidatesOf(option, false)[0];
      if (!candidate) return option.kind === 'outside' ? OUTSIDE_TYPE : UNKNOWN;
      return generics.close(candidate.makes ?? this.resultOf(candidate.declaration), candidate, new Map());
    });
  }

  /** The type that `new` gives for a value that is a class, or that acts as a class. */
  instanceMadeBy(maker: Type): Type {
    return mapOptions(maker, (option) => {
      const made = this.classIn(option);
      if (made) return made.kind === 'instance' ? this.inference.hierarchy.instanceOf(made.shape, []) : made;
      if (option.kind === 'intersection')
        return { ...option, options: option.options.map((each) => this.instanceMadeBy(each)) };
      if (option.kind === 'outside' || option.kind === 'nothing') return option;
      const candidate = this.candidatesOf(option, true)[0];
      const isConstructor = candidate && candidate.declaration.flags & Flag.Constructor;
      return isConstructor
        ? this.inference.generics.close(this.resultOf(candidate.declaration), candidate, new Map())
        : UNKNOWN;
    });
  }

  /** The type that a true result proves for the argument at `position`. */
  guardOf(call: Call, position: number): Type | undefined {
    const candidate = this.chosenFor(call)[0];
    const guard = candidate?.declaration.signature?.guard;
    if (guard?.parameter !== position) return undefined;
    return this.instantiate(this.inference.written.in(candidate!.declaration, guard.type), candidate!, call);
  }

  candidatesOf(callee: Type, constructs: boolean): readonly Candidate[] {
    const { inference } = this;
    const type = inference.hierarchy.apparent(callee);
    switch (type.kind) {
      case 'function': {
        const { declarations, args, isBound } = type;
        // Where overloads are signatures of one body, as in TypeScript, callers cannot see the body's own signature.
        const hidesBody =
          declarations.length > 1 &&
          inference.at(declarations[0]).rules.calls.overloads === 'first' &&
          declarations.some(isBodiless);
        const visible = hidesBody ? declarations.filter(isBodiless) : declarations;
        return visible.map((declaration) => ({ declaration, args, isBound, makes: undefined }));
      }
      case 'class':
        return this.constructorsOfClass(type.instance);
      case 'super':
        return this.constructorsOf(type, NOTHING);
      case 'intersection': {
        const made = constructs ? type.options.find((option) => this.classIn(option)) : undefined;
        const options = made ? [made, ...type.options.filter((option) => option !== made)] : type.options;
        const all = options.flatMap((option) => this.candidatesOf(option, constructs));
        return made ? all.map((each) => ({ ...each, makes: this.classIn(made) })) : all;
      }
      case 'instance': {
        const name = constructs ? CONSTRUCT_SIGNATURE : inference.at(type.shape).rules.vocabulary.call;
        const { matches } = inference.members.lookUp(callee, name, Flag.Value | Flag.Method);
        return inference.nested(NO_CANDIDATES, () =>
          matches.flatMap((match) => this.candidatesOf(inference.values.ofMatch(match), false)),
        );
      }
      default:
        return NO_CANDIDATES;
    }
  }

  /** The instance type, if the value is a class. */
  classIn(type: Type): Type | undefined {
    const apparent = type.kind === 'variable' ? this.inference.hierarchy.apparent(type) : type;
    if (apparent.kind === 'intersection') return apparent.options.map((option) => this.classIn(option)).find(Boolean);
    if (apparent.kind !== 'class') return undefined;
    const { instance } = apparent;
    const shape = instance.kind === 'instance' ? instance.shape : undefined;
    return !shape || shape.kind === 'class' || shape.flags & Flag.Constructor ? instance : undefined;
  }

  private select(callee: Type, call: Call): readonly Candidate[] {
    const candidates = this.candidatesOf(callee, call.form === 'new');
    const { overloads } = this.inference;
    const { rules } = this.inference.at(candidates[0]?.declaration);
    // A base from outside may have an overload that we cannot see.
    const mayBeOutside = rules.calls.overloads === 'best' && this.resolveCallee(call).rest !== 'absent';
    if (candidates.length < 2 && !mayBeOutside) return candidates;
    const chosen = overloads.choose(candidates, call);
    if (chosen.length || mayBeOutside) return chosen;
    return rules.calls.overloads === 'first' ? candidates.slice(-1) : byArgumentCount(candidates, call);
  }

  /**
   * Cached, because some files do little but construct objects, and finding an inherited constructor takes several
   * walks through the bases.
   */
  private constructorsOfClass(instance: Type): readonly Candidate[] {
    let candidates = this.constructors.get(instance);
    if (candidates) return candidates;
    candidates = this.constructorsOf(instance, instance);
    if (instance.kind === 'instance' && this.inference.hierarchy.isOrdered(instance.shape))
      this.constructors.set(instance, candidates);
    return candidates;
  }

  private constructorsOf(instance: Type, makes: Type): readonly Candidate[] {
    const { members, values, rules } = this.inference.atType(instance);
    for (const name of rules.vocabulary.constructors) {
      const match = members.lookUp(instance, name, Flag.Value | Flag.Method).matches[0];
      const type = match?.declarations[0]?.kind === 'function' ? values.ofMatch(match) : undefined;
      if (
        type?.kind !== 'function' ||
        (isBuiltin(type.declarations[0]!) && !type.declarations[0]!.signature?.parameters[0])
      )
        continue;
      return this.candidatesOf(type, false).map(({ declaration, args }) => ({
        declaration,
        args,
        isBound: true,
        makes,
      }));
    }
    return NO_CANDIDATES;
  }

  private isGeneric(type: Type): type is InstanceType {
    return (
      type.kind === 'instance' &&
      type.args.size > 0 &&
      [...type.args].some(([key, arg]) => arg.kind === 'variable' && arg.declaration === key)
    );
  }

  private withTypeArguments({ shape }: InstanceType, call: Call): Type {
    const { hierarchy, written } = this.inference;
    return hierarchy.instanceOf(shape, call.typeArgs?.map((arg) => written.of(arg)) ?? []);
  }

  private isOutside(callee: Type): boolean {
    return (
      callee.kind === 'instance' &&
      isBuiltin(callee.shape) &&
      callee.shape.name !== this.inference.at(callee.shape).rules.vocabulary.function
    );
  }

  /** The result of calling outside code. It can hold a workspace type only if the call was given such a type. */
  private ofOutside(call: Call): Type {
    const { values, written, generics } = this.inference;
    if (call.form === 'new') return written.of({ kind: 'applied', base: call.callee, args: call.typeArgs ?? [] });
    const known = this.inference.rules.types.ofOutsideCall?.(call, this.inference);
    if (known) return known;
    const asked = this.askedFor(call);
    if (asked) return union([asked, UNKNOWN]);
    const isGiven =
      call.typeArgs?.some((arg) => generics.mayHoldOurs(written.of(arg))) ||
      call.args.some((arg) => awaitsContext(arg) || generics.mayHoldOurs(values.of(arg)));
    return isGiven ? UNKNOWN : OUTSIDE_TYPE;
  }

  /** By convention, `container.get(Service)` and `container.get<Service>(key)` give a `Service`. */
  private askedFor({ typeArgs, args }: Call): Type | undefined {
    const { values, written } = this.inference;
    if (typeArgs ? typeArgs.length !== 1 : args.length !== 1 || awaitsContext(args[0]!)) return undefined;
    const type = typeArgs ? written.of(typeArgs[0]!) : this.classIn(values.of(args[0]!));
    if (type?.kind !== 'instance' || isBuiltin(type.shape)) return undefined;
    return typeArgs ? type : this.inference.hierarchy.instanceOf(type.shape, []);
  }

  private instantiate(type: Type, candidate: Candidate, call: Call): Type {
    const { generics, values } = this.inference;
    const isGeneric = generics.isGeneric(candidate) && generics.hasVariables(type);
    const bound = isGeneric ? generics.infer(candidate, call, call.args.length) : new Map<Declaration, Type>();
    // A function that returns an untyped parameter has the type of the argument that this call passes for it.
    for (const option of optionsOf(type)) {
      if (option.kind !== 'variable' || option.declaration.kind !== 'parameter') continue;
      const position = assignArguments(parametersOf(candidate), call).parameters.indexOf(option.declaration);
      const isLeftOut = position < 0 && !call.labels?.some((label) => label.startsWith('*'));
      const isOwn = candidate.declaration.signature?.parameters.includes(option.declaration);
      bound.set(
        option.declaration,
        position >= 0 ? values.of(call.args[position]!) : isLeftOut && isOwn ? NOTHING : UNKNOWN,
      );
    }
    return generics.close(type, candidate, bound);
  }
}
