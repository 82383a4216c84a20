// What a language asks of overrides and of abstract members. Only the review of a change reads this, for the few classes
// that the change bears on (analysis/changes/broken/inheritance). So a rule may read source text, and costs an index nothing.
import { Flag, type Declaration } from '../facts/facts';
import { SymbolFlag } from '../graph/model';

/** A class or a member, with its source. The texts are empty if it has no symbol. */
export interface Written {
  declaration: Declaration;
  /** What stands before its name: annotations, modifiers and perhaps a type. */
  modifiers: string;
  /** All that stands before its body. */
  header: string;
  source: string;
}

export interface OverridingRules {
  /** Whether the member says that it overrides, which is an error if it does not. */
  saysOverride(member: Written): boolean;
  /** Whether a concrete class must implement the member. Without this rule, no class is checked for that. */
  isRequired?(member: Written): boolean;
  /** Whether a macro, a generator or a delegate may give the class a member of this name that its facts do not have. */
  mayGenerate?(type: Written, name: string): boolean;
  /**
   * For a language in which a class that lacks a required member is abstract, and is no error until it is constructed:
   * whether this class turns that check on, for itself and its subclasses.
   */
  checksOnConstruction?(type: Written): boolean;
  /** Each interface is implemented by a block of its own, which owes nothing to the bases of that interface. */
  readonly implementsInBlocks?: true;
}

export function isAbstract({ symbol }: Declaration): boolean {
  return ((symbol?.flags ?? 0) & SymbolFlag.Abstract) !== 0;
}

export function isOfInterface({ scope }: Declaration): boolean {
  return ((scope.owner?.flags ?? 0) & Flag.Interface) !== 0;
}

/** An abstract member, or one of an interface that has no default. */
export function lacksBody({ declaration }: Written): boolean {
  const { flags } = declaration;
  return isAbstract(declaration) || (isOfInterface(declaration) && !!(flags & Flag.Bodiless) && !(flags & Flag.Static));
}
