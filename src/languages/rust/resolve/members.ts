import { Flag, type Declaration } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  ABSENT,
  either,
  firstOf,
  found,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Resolution,
} from '../../../linker/inference/resolution';
import { isBuiltin, UNKNOWN, type InstanceType, type Type, type TypeArguments } from '../../../linker/inference/types';
import { Impls, isImpl, isTrait } from './impls';
import { associated, ASSOCIATED, CALL, CONSTRUCTOR, Key } from '../keys';
import { announced, inModule, moduleMember } from './modules';
import { addsNoMethods } from '../standard-names';

const MAX_DEREFS = 8;
const MAX_CHAINED_BLANKETS = 4;
/**
 * Bounds and blanket impls can refer to each other without end. A step limit stops the search at the same point on
 * every machine.
 */
const MAX_STEPS = 500;
/** An outside member, which may return a workspace value that it was given. */
const OUTSIDE_HOLDING_OURS = foundType(UNKNOWN);

interface Query {
  name: string;
  space: number;
  /** `Type::name`, as opposed to `value.name`. */
  isPath: boolean;
}

const instances = new WeakMap<Inference, RustMembers>();

/** Finds fields, methods and associated items: inherent ones first, then those of traits, then through `Deref`. */
export class RustMembers {
  readonly impls: Impls;

  private depth = 0;
  private steps = 0;

  private constructor(private readonly inference: Inference) {
    this.impls = new Impls(inference);
  }

  static of(inference: Inference): RustMembers {
    let members = instances.get(inference);
    if (!members) instances.set(inference, (members = new RustMembers(inference)));
    return members;
  }

  lookUp(receiver: Type, name: string, space: number): Resolution {
    const { inference } = this;
    switch (receiver.kind) {
      case 'module':
        return moduleMember(receiver, name, space, inference, false);
      case 'union':
        return either(receiver.options.map((option) => this.lookUp(option, name, space)));
      case 'nothing':
      case 'unknown':
        return UNRESOLVED;
      case 'class': {
        const { instance } = receiver;
        if (instance.kind === 'instance' && instance.shape.kind === 'namespace') {
          const parts = inference.hierarchy.partsOf(instance.shape);
          return either(parts.map((part) => inModule(part.members!, name, space, inference)));
        }
        if (instance.kind === 'union')
          return either(instance.options.map((each) => this.lookUp({ kind: 'class', instance: each }, name, space)));
        return this.search(instance, {
          name,
          space: space === Flag.Type ? space : space | Flag.Method | Flag.Value,
          isPath: true,
        });
      }
      default:
        return this.search(receiver, { name, space: name.startsWith(ASSOCIATED) ? Flag.Type : space, isPath: false });
    }
  }

  associatedType(type: Type, name: string): Type | undefined {
    return this.lookUp(type, associated(name), Flag.Type).matches[0]?.type;
  }

  /** What `Deref` leads to. */
  targetOf(type: Type): Type | undefined {
    return this.onType(type, { name: associated('Target'), space: Flag.Type, isPath: false }).matches[0]?.type;
  }

  /** The type, then all that `Deref` leads to. */
  derefsOf(type: Type): Type[] {
    const types: Type[] = [];
    for (let each: Type | undefined = type; each && types.length < MAX_DEREFS; each = this.targetOf(each))
      types.push(each);
    return types;
  }

  /** The blocks for a type that have a member. */
  blocksWith(type: Type, name: string): Declaration[] {
    const apparent = this.inference.hierarchy.apparent(type);
    if (apparent.kind !== 'instance') return [];
    return this.impls
      .forShape(apparent.shape)
      .filter((block) => this.inference.names.declared(block.members!, name).length);
  }

  private search(receiver: Type, query: Query): Resolution {
    if (!this.depth++) this.steps = 0;
    const resolution = ++this.steps > MAX_STEPS ? UNRESOLVED : this.throughDerefs(receiver, query);
    this.depth--;
    return this.steps > MAX_STEPS && !resolution.matches.length ? UNRESOLVED : resolution;
  }

  private throughDerefs(receiver: Type, query: Query): Resolution {
    const { name, isPath, space } = query;
    const misses: Resolution[] = [];
    const steps: Type[] = [];
    for (let type: Type | undefined = receiver; type && steps.length < MAX_DEREFS;) {
      const resolution = this.inference.nested(UNRESOLVED, () => this.onType(type!, query));
      if (resolution.matches.length) return resolution;
      misses.push(resolution);
      steps.push(type);
      type = isPath || name === CONSTRUCTOR ? undefined : this.inference.nested(undefined, () => this.targetOf(type!));
    }
    const miss = firstOf(misses, (each) => each);
    if (!(space & Flag.Method) || name.includes(':')) return miss;
    const extension = this.fromAnyTrait(steps, query);
    if (extension) return extension;
    const root = this.inference.hierarchy.builtin('Root');
    const common = root.kind === 'instance' ? this.declaredIn(root, receiver, query) : ABSENT;
    if (common.matches.length) return steps.at(-1)!.kind === 'unknown' ? UNRESOLVED : common;
    const isOpaque = miss.rest === 'outside' && this.inference.generics.mayHoldOurs(receiver);
    return isOpaque ? OUTSIDE_HOLDING_OURS : miss;
  }

  private onType(type: Type, query: Query): Resolution {
    const { name, space } = query;
    if (type.kind === 'tuple' && /^\d+$/.test(name)) return foundType(type.items[Number(name)] ?? UNKNOWN);
    if (name.startsWith(ASSOCIATED) && type.kind === 'self' && name !== associated('Target')) {
      const own = this.onType(type.instance, query);
      return own.matches.length ? foundType(this.inference.hierarchy.apparent(own.matches[0]!.type!)) : own;
    }
    const apparent = this.inference.hierarchy.apparent(type);
    const options = apparent.kind === 'intersection' || apparent.kind === 'union' ? apparent.options : [apparent];
    return firstOf(options, (each) => {
      const option = this.inference.hierarchy.apparent(each);
      if (option.kind === 'function') return name === CALL ? foundType(option) : OUTSIDE;
      if (option.kind === 'outside') return this.onOutside(query);
      // A type parameter without bounds has no members.
      if (option.kind !== 'instance')
        return type.kind === 'variable' && type.declaration.kind === 'typeParameter' ? ABSENT : UNRESOLVED;
      if (isImpl(option.shape)) return this.inBlock(option, query);
      const own = isTrait(option.shape) ? this.inTrait(option, type, query) : this.declaredIn(option, type, query);
      if (own.matches.length) return own;
      if (space === Flag.Value) return isBuiltin(option.shape) ? OUTSIDE : ABSENT;
      return firstOf(
        [this.inImpls(option, type.kind === 'tuple' ? type : option, query), own],
        (resolution) => resolution,
      );
    });
  }

  /**
   * Looks a method up on an outside value. A value with a method such as `map` is taken for an `Option`, a `Result` or
   * an iterator, whose callback gets an outside value.
   */
  private onOutside(query: Query): Resolution {
    const wrapper =
      query.space === Flag.Method && !query.isPath ? this.inference.hierarchy.builtin('OutsideValue') : UNKNOWN;
    const blocks = this.blocksWith(wrapper, query.name);
    return blocks.length ? this.inBlock(this.impls.applied(blocks[0]!, wrapper), query) : OUTSIDE;
  }

  private inImpls(instance: InstanceType, type: Type, query: Query): Resolution {
    const { impls } = this;
    const isOutside = isBuiltin(instance.shape);
    const fits = (block: Declaration): boolean => impls.mayBe(impls.subjectOf(block), type);
    const isCallable = (block: Declaration): boolean => {
      const trait = impls.traitOf(block);
      return !trait || query.space === Flag.Type || impls.isInScope(trait.shape);
    };
    let written = this.blocksWith(instance, query.name);
    if (isOutside || written.length > 1) written = written.filter(fits);
    if (isOutside) written = written.filter(isCallable);
    const inherent = written.filter(({ bases }) => !bases?.length);
    const chosen = inherent.length
      ? inherent
      : written.length > 1 && written.some(isCallable)
        ? written.filter(isCallable)
        : written;
    const resolutions = chosen.map((block) => this.declaredIn(impls.applied(block, type), type, query));
    if (resolutions.some(({ matches }) => matches.length)) return this.oneOf(chosen, resolutions, type, query);

    let rest = isOutside ? OUTSIDE : ABSENT;
    for (const block of impls.forShape(instance.shape)) {
      if (!block.bases?.length) continue;
      const trait = impls.traitOf(block);
      if (!trait && !addsNoMethods(impls.traitName(block) ?? '')) rest = OUTSIDE;
      if (!trait || !fits(block) || (isOutside && !isCallable(block))) continue;
      const inherited = this.inBlock(impls.applied(block, type), query, type);
      if (inherited.matches.length) return inherited;
      if (inherited.rest === 'outside') rest = OUTSIDE;
    }
    const derived = isTrait(instance.shape) ? [] : (instance.shape.bases ?? []);
    const traits = derived.map((base) => this.inference.written.of(base.type));
    const inDerived = firstOf(traits, (each) =>
      each.kind === 'instance' ? this.declaredIn(each, type, query) : ABSENT,
    );
    return inDerived.matches.length ? inDerived : rest;
  }

  /**
   * Combines the members of several blocks. Copies for different platforms all count. Otherwise only the trait's member
   * is certain.
   */
  private oneOf(blocks: readonly Declaration[], each: readonly Resolution[], type: Type, query: Query): Resolution {
    const { impls } = this;
    const [first, ...others] = blocks as [Declaration, ...Declaration[]];
    if (!others.length || query.space === Flag.Type) return each[0]!;
    if (!first.bases?.length) {
      const isSameType = (block: Declaration): boolean => impls.mayBe(impls.subjectOf(block), impls.subjectOf(first));
      return others.every(isSameType) ? either(each) : UNRESOLVED_HERE;
    }
    const trait = impls.traitOf(first);
    const isShared =
      trait && !isBuiltin(trait.shape) && others.every((block) => impls.traitOf(block)?.shape === trait.shape);
    return isShared ? this.inTrait(trait, type, query) : UNRESOLVED_HERE;
  }

  /** Looks a member up in an `impl` block, and then among the defaults of its trait. */
  private inBlock(block: InstanceType, query: Query, type?: Type): Resolution {
    const { generics } = this.inference;
    const subject = type ?? generics.substitute(this.impls.subjectOf(block.shape), block.args);
    const own = type ? ABSENT : this.declaredIn(block, subject, query);
    const trait = own.matches.length ? undefined : this.impls.traitOf(block.shape);
    if (!trait) return own.matches.length || type ? own : OUTSIDE;
    const provided = this.declaredIn(generics.substitute(trait, block.args) as InstanceType, subject, query);
    if (provided.matches.length) return provided;
    return isBuiltin(trait.shape) && trait.shape.name.endsWith('Iterator') && trait.shape.name !== 'IntoIterator'
      ? OUTSIDE
      : ABSENT;
  }

  private inTrait(trait: InstanceType, type: Type, query: Query): Resolution {
    return firstOf(this.inference.hierarchy.ancestorsOf(trait), (each) => {
      if (each.kind !== 'instance') return each.kind === 'outside' ? OUTSIDE : UNRESOLVED;
      const own = this.declaredIn(each, type, query);
      return own.matches.length || !isBuiltin(each.shape) ? own : OUTSIDE;
    });
  }

  /** Traits that are implemented for every type within some bounds, or for a type that is not described. */
  private fromAnyTrait(steps: readonly Type[], query: Query): Resolution | undefined {
    const { impls, inference } = this;
    let isPossible = false;
    for (const trait of announced(Key.traitWith(query.name), inference)) {
      if (isBuiltin(trait) || !impls.isInScope(trait)) continue;
      const blocks = impls.ofTrait(trait);
      for (const type of steps) {
        if (type.kind === 'unknown') return undefined;
        const blankets = blocks.filter((block) => this.covers(block, type));
        if (blankets.length === 1) return this.inBlock(impls.applied(blankets[0]!, type), query);
        if (blankets.length) return this.inTrait(inference.hierarchy.instanceOf(trait, []), type, query);
        const isOutside = type.kind === 'outside' || type.kind === 'function';
        const isForOutside = (block: Declaration): boolean => {
          const subject = impls.subjectOf(block);
          return subject.kind === 'instance' ? isBuiltin(subject.shape) : subject.kind !== 'variable';
        };
        // If the trait has no visible `impl` block, a macro may write them.
        isPossible ||= isOutside ? !blocks.length || blocks.some(isForOutside) : !blocks.length;
      }
    }
    return isPossible ? UNRESOLVED : undefined;
  }

  /** Whether a block for a bare type parameter applies, as far as its bounds in the workspace tell. */
  private covers(block: Declaration, type: Type, asked: readonly Declaration[] = []): boolean {
    const { impls, inference } = this;
    const subject = impls.subjectOf(block);
    if (
      subject.kind !== 'variable' ||
      asked.length > MAX_CHAINED_BLANKETS ||
      asked.includes(block) ||
      ++this.steps > MAX_STEPS
    )
      return false;
    const bound = inference.hierarchy.apparent(subject);
    const bounds = bound.kind === 'intersection' ? bound.options : [bound];
    const own = impls.traitOf(block)?.shape;
    return bounds.every((each) => {
      if (each.kind === 'function') return inference.hierarchy.apparent(type).kind === 'function';
      if (each.kind !== 'instance' || isBuiltin(each.shape)) return true;
      // `impl<T: Trait> Trait for &T` only passes calls on.
      if (each.shape === own) return false;
      if (inference.hierarchy.viewAs(type, each.shape)) return true;
      return impls.ofTrait(each.shape).some((other) => {
        const theirs = impls.subjectOf(other);
        return theirs.kind === 'variable'
          ? this.covers(other, type, [...asked, block])
          : type.kind === theirs.kind && impls.mayBe(theirs, type);
      });
    });
  }

  /** What one struct, trait or block declares itself. `type` is what `Self` stands for. */
  private declaredIn({ shape, args }: InstanceType, type: Type, { name, space, isPath }: Query): Resolution {
    const { names, generics, written, hierarchy } = this.inference;
    const all = hierarchy.partsOf(shape).flatMap((part) => names.declared(part.members!, name, space));
    // `Type::name` is never a field, and `value.name` never a variant.
    const declarations = all.filter(({ kind, flags }) =>
      isPath ? kind !== 'variable' || flags & Flag.Static : !(flags & Flag.Static),
    );
    const [first] = declarations;
    if (!first) return ABSENT;
    if (first.kind === 'typeParameter') return foundType(args.get(first) ?? UNKNOWN);
    const open = shape.typeParameters?.filter((each) => (args.get(each) ?? UNKNOWN).kind === 'unknown') ?? [];
    const known = (): TypeArguments =>
      new Map([...args, ...open.map((each) => [each, generics.fallbackOf(each, args)] as const)]);
    if (first.kind === 'typeAlias') return foundType(generics.substitute(written.of(first.type!), known()));
    const receiver: Type = isPath ? { kind: 'class', instance: type } : type;
    if (!open.length || isTrait(shape)) return found({ declarations, args, receiver });
    if (!first.signature) return found({ declarations, args: known(), receiver });
    // In `Wrapper::new(x)` and `Some(x)` the type's parameters are for the call to settle.
    const generic = declarations.map((each) => ({
      ...each,
      typeParameters: [...(each.typeParameters ?? []), ...open],
    }));
    return found({
      declarations: generic,
      args: new Map([...args].filter(([, arg]) => arg.kind !== 'unknown')),
      receiver,
    });
  }
}

/** The name exists here, but which of several it means is unknown. Unlike a plain miss, this ends the search. */
const UNRESOLVED_HERE: Resolution = { matches: foundType(UNKNOWN).matches, rest: 'unknown' };
