// The values of one library's types, and their members.
//
// To inference, such a value is an outside one that is `described`. A value of the workspace can have one of the types
// too, through its bases. After `objects = LoanManager()`, the expression `Loan.objects` is a `manager` whose subject is
// `Loan`, and which *mixes* in the members of `LoanManager`. Inside that class, `self` is a `manager` as well.
import { remember } from '../../common/collections';
import { Flag, type Declaration } from '../../facts/facts';
import type { ApiPaths } from '../../linker/api-paths';
import type { Inference } from '../../linker/inference/inference';
import { foundType, type Resolution } from '../../linker/inference/resolution';
import {
  isBuiltin,
  optionsOf,
  UNKNOWN,
  type Described,
  type InstanceType,
  type Type,
} from '../../linker/inference/types';
import type { Literals } from '../../linker/literals';
import { described, type CompiledLibrary, type CompiledType } from './compiled';
import type { HookAnswers } from './hook';
import { Results } from './results';

export interface Value extends Omit<Described, 'type'> {
  type: CompiledType;
}

const NO_TYPES: readonly Type[] = [];
const NO_PATHS: readonly string[] = [];

export class LibraryValues {
  readonly results: Results = new Results(this);
  readonly hook: HookAnswers;
  private readonly subjects = new Map<Declaration, Type>();
  private readonly kinds = new Map<Declaration, readonly CompiledType[]>();

  constructor(
    readonly inference: Inference,
    readonly paths: ApiPaths,
    readonly literals: Literals,
    readonly library: CompiledLibrary,
    private readonly bases: Map<Declaration, readonly string[]>,
  ) {
    this.hook = library.rules.hook?.with(this) ?? {};
  }

  make(name: string, subject: Type | undefined, mixes?: readonly Type[]): Type {
    return described(this.library.types.get(name)!, subject, mixes);
  }

  /** The type as a value of the library, if it is one. */
  valueOf(type: Type): Value | undefined {
    switch (type.kind) {
      case 'outside':
        return type.described && this.flattened(type.described);
      case 'class': {
        const instance = this.classIn(type.instance);
        const own = instance && this.kindsOf(instance.shape).find(({ classesOf }) => this.extends(instance, classesOf));
        return own && { type: own, subject: type.instance, mixes: NO_TYPES };
      }
      case 'super': {
        const self: Type = { kind: 'self', instance: type.instance };
        return this.valueOf(type.isStatic ? { kind: 'class', instance: self } : self);
      }
      default:
        return this.ofInstance(type);
    }
  }

  /** The class that a value is about. */
  subjectOf({ subject, mixes }: Value): Type | undefined {
    if (subject) return subject;
    for (const mixed of this.hook.subjectOf ? mixes : NO_TYPES) {
      const shape = this.classIn(mixed)?.shape;
      const found =
        shape &&
        this.inference.once(this.subjects, shape, UNKNOWN, UNKNOWN, () => this.hook.subjectOf!(shape) ?? UNKNOWN);
      if (found && found !== UNKNOWN) return found;
    }
    return undefined;
  }

  member(type: Type, receiver: Type, name: string, space: number): Resolution | undefined {
    const value = this.valueOf(type);
    if (!value) return undefined;
    const { members } = this.inference;
    // A class of the workspace has been searched by now.
    const searched = type.kind === 'outside' ? undefined : this.classIn(type)?.shape;
    for (const mixed of value.mixes.length ? this.mixedInto(value) : NO_TYPES) {
      if (this.classIn(mixed)?.shape === searched) continue;
      const { matches, rest } = this.inference.nested(undefined, () => members.lookUp(mixed, name, space)) ?? {};
      if (matches?.some(({ declarations }) => declarations.length))
        return { matches: matches.map((match) => ({ ...match, receiver })), rest: rest! };
    }
    const property = value.type.properties.get(name);
    if (property === undefined) return this.hook.member?.(value, name, space);
    const result = this.results.of(property, { receiver: receiver.kind === 'union' ? type : receiver, value });
    return result && foundType(result);
  }

  /** The class of the workspace that a type is an instance of. */
  classIn(type: Type): InstanceType | undefined {
    const apparent = type.kind === 'super' ? type.instance : this.inference.hierarchy.apparent(type);
    return apparent.kind === 'instance' && apparent.shape.kind === 'class' && !isBuiltin(apparent.shape)
      ? apparent
      : undefined;
  }

  /** The API paths of a class's outside bases. There are none while those bases are still being resolved. */
  basesOf(shape: Declaration): readonly string[] {
    const known = this.bases.get(shape);
    if (known) return known;
    const order = shape.bases?.length ? this.inference.hierarchy.orderOf(shape) : [];
    if (!order.length) return NO_PATHS;
    // An outside base with type arguments, such as `ModelSerializer[Loan]`, is an unknown one, and still has its path.
    const hasOutside = order.some(({ kind }) => kind !== 'instance');
    return remember(this.bases, shape, () => (hasOutside ? this.paths.ofBases(shape) : NO_PATHS));
  }

  /** Whether the library gives a class no field of this name. */
  addsNoField({ shape }: InstanceType, name: string): boolean {
    const { hierarchy } = this.inference;
    return hierarchy.orderOf(shape).every((ancestor) => {
      if (ancestor.kind !== 'instance' || isBuiltin(ancestor.shape)) return ancestor.kind !== 'unknown';
      const bases = hierarchy.partsOf(ancestor.shape).flatMap((part) => part.bases ?? []);
      const hasOutside = bases.some((base) => hierarchy.basesOf(base).some(({ kind }) => kind === 'outside'));
      const paths = hasOutside ? this.basesOf(ancestor.shape) : NO_PATHS;
      return (!hasOutside || paths.length > 0) && paths.every((path) => this.isKnownWithout(path, name));
    });
  }

  private isKnownWithout(base: string, name: string): boolean {
    return this.library.knownBases.find(({ matches }) => matches(base))?.fields.includes(name) === false;
  }

  private extends({ shape }: InstanceType, matches: ((path: string) => boolean) | undefined): boolean {
    return matches !== undefined && this.basesOf(shape).some(matches);
  }

  /** The types whose patterns fit one of the class's bases. Most classes have none. */
  private kindsOf(shape: Declaration): readonly CompiledType[] {
    const { subclassTypes } = this.library;
    const bases = subclassTypes.length ? this.basesOf(shape) : NO_PATHS;
    if (!bases.length) return [];
    return remember(this.kinds, shape, () =>
      subclassTypes.filter(({ extendedAs, instancesOf, classesOf }) =>
        [extendedAs, instancesOf, classesOf].some((matches) => matches && bases.some(matches)),
      ),
    );
  }

  private ofInstance(type: Type): Value | undefined {
    const instance = this.classIn(type);
    if (!instance?.shape.bases?.length) return undefined;
    for (const ancestor of this.inference.hierarchy.orderOf(instance.shape)) {
      const base = ancestor.kind === 'outside' ? this.valueOf(ancestor) : undefined;
      if (!base) continue;
      // The subject may be a type parameter of any class on the way to that base.
      const { generics, hierarchy } = this.inference;
      const args = hierarchy.ancestorsOf(instance).flatMap((each) => (each.kind === 'instance' ? [...each.args] : []));
      const subject = base.subject && generics.substitute(base.subject, new Map(args));
      return { type: base.type, subject, mixes: [type, ...base.mixes] };
    }
    for (const own of this.kindsOf(instance.shape)) {
      if (this.extends(instance, own.extendedAs)) return { type: own, subject: undefined, mixes: [type] };
      if (this.extends(instance, own.instancesOf)) return { type: own, subject: type, mixes: NO_TYPES };
    }
    return undefined;
  }

  /** When a method returns something about `self`, the value that it was called on ends up among the mixed classes. */
  private flattened({ type: id, subject, mixes }: Described): Value | undefined {
    const type = this.library.types.get(id);
    if (!type) return undefined;
    const classes: Type[] = [];
    for (const mixed of mixes.flatMap(optionsOf)) {
      const inner = mixed.kind === 'outside' ? this.valueOf(mixed) : undefined;
      subject ??= inner?.subject;
      classes.push(...(inner?.mixes ?? [mixed]));
    }
    return { type, subject, mixes: classes };
  }

  /**
   * The classes whose members a value has. A query that a manager gave lacks the members of the manager's class, and has
   * those of the class that the manager chooses.
   */
  mixedInto({ type, mixes }: Value): Type[] {
    const kept: Type[] = [];
    const seen = new Set<Declaration>();
    const pending = [...mixes];
    for (const mixed of pending) {
      const shape = this.classIn(mixed)?.shape;
      if (!shape || seen.has(shape)) continue;
      seen.add(shape);
      const own = this.valueOf(mixed);
      pending.push(...(own?.mixes ?? NO_TYPES));
      const madeBy = own?.type === type ? undefined : own?.type.rules.madeBy;
      if (!madeBy) kept.push(mixed);
      else if (this.inference.members.lookUp(mixed, madeBy, Flag.Value).matches.length) {
        const made = this.inference.values.protocol(mixed, madeBy) ?? UNKNOWN;
        pending.push(...optionsOf(made).flatMap((option) => this.valueOf(option)?.mixes ?? NO_TYPES));
      }
    }
    return kept;
  }
}
