import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, UNKNOWN, type InstanceType, type Type } from '../../../linker/inference/types';
import { INNER_GLOBS, innerImport, Key } from '../keys';
import { announced } from './modules';

export const isImpl = ({ name }: Declaration): boolean => name.startsWith(Key.implFor(''));
export const isTrait = ({ flags }: Declaration): boolean => (flags & Flag.Interface) !== 0;

const MAX_COMPARED_DEPTH = 4;
const NONE: readonly Declaration[] = [];

/** Finds the `impl` blocks that apply to a type. A block, with its parameters filled in, is an instance type. */
export class Impls {
  private readonly byShape = new Map<Declaration, readonly Declaration[]>();
  private readonly visible = new Map<Declaration, boolean>();

  constructor(private readonly inference: Inference) {}

  /** The `impl` blocks for this struct, enum or `dyn` trait, whatever its type arguments. */
  forShape(shape: Declaration): readonly Declaration[] {
    const { inference } = this;
    return inference.once(this.byShape, shape, NONE, NONE, () =>
      announced(Key.implFor(shape.name), inference).filter((block) => {
        const subject = this.subjectOf(block);
        const options = subject.kind === 'union' || subject.kind === 'intersection' ? subject.options : [subject];
        return options.some((each) => {
          const type = each.kind === 'tuple' ? inference.hierarchy.apparent(each) : each;
          return type.kind === 'instance' && type.shape === shape;
        });
      }),
    );
  }

  ofTrait(trait: Declaration): Declaration[] {
    return announced(Key.implOf(trait.name), this.inference).filter((block) => this.traitOf(block)?.shape === trait);
  }

  subjectOf(block: Declaration): Type {
    return this.inference.written.of(block.type!);
  }

  /**
   * The trait that a block implements. Undefined for an inherent block, and for an outside trait not in the prelude.
   */
  traitOf({ bases }: Declaration): InstanceType | undefined {
    const trait = bases?.[0] && this.inference.written.of(bases[0].type);
    return trait?.kind === 'instance' && isTrait(trait.shape) ? trait : undefined;
  }

  /** The last name of a block's trait, as written. */
  traitName({ bases }: Declaration): string | undefined {
    const nameOf = (type: Expression | undefined): string | undefined =>
      type?.kind === 'applied' ? nameOf(type.base) : type && 'name' in type ? type.name : undefined;
    return nameOf(bases?.[0]?.type);
  }

  applied(block: Declaration, type: Type): InstanceType {
    const args = new Map<Declaration, Type>();
    const open = block.typeParameters;
    if (open) this.inference.generics.unify(this.subjectOf(block), type, (each) => open.includes(each), args);
    return { kind: 'instance', shape: block, args };
  }

  /** Whether `given` may match `pattern`. False only if they certainly differ. A type parameter matches anything. */
  mayBe(pattern: Type, given: Type, depth = 0): boolean {
    const isSolid = (type: Type): boolean =>
      type.kind === 'tuple' || type.kind === 'outside' || (type.kind === 'instance' && !isTrait(type.shape));
    if (depth > MAX_COMPARED_DEPTH || !isSolid(pattern) || !isSolid(given)) return true;
    if (pattern.kind === 'instance' && given.kind === 'instance') {
      if (pattern.shape !== given.shape) return false;
      return [...pattern.args].every(([key, arg]) => this.mayBe(arg, given.args.get(key) ?? UNKNOWN, depth + 1));
    }
    if (pattern.kind === 'tuple' && given.kind === 'tuple') {
      const { items } = given;
      return (
        pattern.items.length === items.length &&
        pattern.items.every((each, i) => this.mayBe(each, items[i]!, depth + 1))
      );
    }
    // What an undescribed function gives may be of a type that the prelude describes.
    if (given.kind === 'outside') return pattern.kind !== 'instance' || isBuiltin(pattern.shape);
    return false;
  }

  /** Whether the file that is being linked can call the trait's methods. */
  isInScope(trait: Declaration): boolean {
    const { inference } = this;
    const { names, members, values, file } = inference;
    if (trait.scope.file === file || isBuiltin(trait)) return true;
    return inference.once(this.visible, trait, false, false, () => {
      const ways = [
        () => names.inScope(file.scope, trait.name, Flag.Type),
        () => names.inScope(file.scope, innerImport(trait.name), Flag.Type),
        ...names
          .declared(file.scope, INNER_GLOBS)
          .map((glob) => () => members.lookUp(values.of(glob.value!), trait.name, Flag.Type)),
      ];
      return ways.some((way) => way().matches.some(({ declarations }) => declarations.includes(trait)));
    });
  }
}
