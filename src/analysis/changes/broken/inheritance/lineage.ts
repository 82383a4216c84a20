// Classes and their bases as the checks of inheritance see them.
//
// The linker's order of lookup is generous: it looks through `Partial<Store>`, and keeps going past an outside base. A
// check that fails a gate needs the opposite. So a base counts here only if it is plainly named, and whatever else could
// supply a member makes the lineage *open*.
import { remember } from '../../../../common/collections';
import { hostLanguageOf } from '../../../../documents/registry';
import { Flag, type Base, type Declaration, type Reference } from '../../../../facts/facts';
import { declarationsIn } from '../../../../facts/scopes';
import type { GraphNode } from '../../../../graph/graph';
import type { Snapshot } from '../../../../indexing/snapshot';
import type { OverridingRules, Written } from '../../../../languages/overriding';
import { writtenParameters } from '../../../../linker/inference/arguments';
import type { Inference } from '../../../../linker/inference/inference';
import { declarationsOf } from '../../../../linker/inference/names';
import { isBuiltin, isInterface } from '../../../../linker/inference/types';
import type { Linker } from '../../../../linker/linker';
import { namedBy } from '../spelling';

export interface Lineage {
  /** All declarations of the class itself and of its bases in the workspace, nearest first. */
  types: Declaration[];
  /** A base that we cannot read may declare further members. */
  mayDeclareMore: boolean;
  /** Such a base is a class or a mixin, and so may also implement members. */
  mayImplementMore: boolean;
}

export const rulesOf = ({ scope }: Declaration): OverridingRules | undefined =>
  hostLanguageOf(scope.file.path).overriding;

/** One side of a change. */
export class Lineages {
  private linker: Linker | undefined;
  private readonly inferences = new Map<string, Inference>();
  private readonly texts = new Map<string, string>();

  constructor(readonly snapshot: Snapshot) {}

  inferenceFor(path: string): Inference {
    return remember(this.inferences, path, () => (this.linker ??= this.snapshot.linker()).inferenceFor(path));
  }

  /** The declaration of a member in its class. Undefined for any other symbol. */
  memberAt({ file, index }: GraphNode): Declaration | undefined {
    const symbol = this.snapshot.facts(file.path)?.symbols[index];
    return symbol?.declarations.find(({ scope }) => scope.kind === 'members' && scope.owner);
  }

  /** A block that implements an interface has no symbol, and is a part of the one around its members. */
  written(declaration: Declaration): Written {
    const { path } = declaration.scope.file;
    const isBlock = !declaration.symbol && rulesOf(declaration)?.implementsInBlocks;
    const symbol = isBlock ? referenceToBase(declaration)?.from : declaration.symbol;
    if (!symbol) return { declaration, modifiers: '', header: '', source: '' };
    const text = remember(this.texts, path, () => this.snapshot.text(path) ?? '');
    const { spans, at } = symbol;
    const { start, bodyStart } = spans.find((span) => span.start <= at && at < span.end) ?? spans[0]!;
    const source = spans.map((span) => text.slice(span.start, span.end)).join('\n');
    return { declaration, modifiers: text.slice(start, at), header: text.slice(start, bodyStart), source };
  }

  /** @param last A class whose own bases are left out. */
  of(type: Declaration, last?: Declaration): Lineage {
    const inference = this.inferenceFor(type.scope.file.path);
    const inBlocks = rulesOf(type)?.implementsInBlocks;
    const partsOf = (shape: Declaration): readonly Declaration[] =>
      inBlocks ? [shape] : inference.hierarchy.partsOf(shape);
    const types = new Set(partsOf(type));
    const lineage = { mayDeclareMore: false, mayImplementMore: false };
    for (const part of types) {
      if (part.members?.wildcards) lineage.mayDeclareMore = lineage.mayImplementMore = true;
      if (part === last || (inBlocks && part !== type)) continue;
      const declaring = inference.at(part);
      for (const [position, base] of (part.bases ?? []).entries()) {
        const shape = plainlyNamed(base, declaring);
        if (shape && !isBuiltin(shape)) partsOf(shape).forEach((each) => types.add(each));
        else if (!shape || !addsNothing(shape, declaring)) {
          lineage.mayDeclareMore = true;
          // Where one list holds the base class and the interfaces, the class comes first.
          const mustBeInterface = declaring.rules.inheritance.extendingInterfaceImplements && position > 0;
          const isOfInterface = base.relation === 'implements' || mustBeInterface || (shape && isInterface(shape));
          if (!isOfInterface) lineage.mayImplementMore = true;
        }
      }
    }
    return { types: [...types], ...lineage };
  }

  /** Whether the root class has the name, or one of these classes may get it in a way that facts do not show. */
  mayGetUnseen(types: readonly Declaration[], name: string, path: string): boolean {
    const { hierarchy, rules } = this.inferenceFor(path);
    const root = hierarchy.builtin(rules.vocabulary.root);
    if (root.kind === 'instance' && root.shape.members?.names.has(name)) return true;
    return types.some((type) => rulesOf(type)?.mayGenerate?.(this.written(type), name));
  }

  /** The members of these classes that could override `member`, or be overridden by it. */
  counterpartsOf(member: Declaration, types: readonly Declaration[]): Declaration[] {
    // A property may have further names for another language on its platform.
    const aliases = member.symbol ? declarationsIn(member.scope).filter(({ symbol }) => symbol === member.symbol) : [];
    const names = new Set([member, ...aliases].map(({ name }) => name));
    return types
      .flatMap(({ members }) => [...names].flatMap((name) => members?.names.get(name) ?? []))
      .filter((other) => other !== member && !this.areOverloads(member, other));
  }

  /** Whether two methods of one name certainly take different parameters, in a language where that sets them apart. */
  private areOverloads(a: Declaration, b: Declaration): boolean {
    const { rules, written } = this.inferenceFor(a.scope.file.path);
    const isComparable = a.signature && b.signature && a.scope.file.language === b.scope.file.language;
    if (!isComparable || rules.calls.overloads === 'first') return false;
    const [left, right] = [writtenParameters(a, true), writtenParameters(b, true)];
    if (left.length !== right.length) return true;
    return left.some((parameter, position) => {
      const [x, y] = [parameter, right[position]!].map((each) => each.type && written.in(each, each.type));
      return x?.kind === 'instance' && y?.kind === 'instance' && x.shape.name !== y.shape.name;
    });
  }
}

/** Where a class names its first base. */
export function referenceToBase({ bases, scope }: Declaration): Reference | undefined {
  const base = bases?.[0]?.type;
  const named = base?.kind === 'applied' ? base.base : base;
  return named && scope.file.references.find((reference) => namedBy(reference) === named);
}

/** The class that a base names. Undefined if it is outside, unknown or computed from other types. */
function plainlyNamed({ type }: Base, { names, hierarchy }: Inference): Declaration | undefined {
  const named = type.kind === 'applied' ? type.base : type;
  const [ancestor, ...others] = hierarchy.basesOf({ relation: 'extends', type });
  if (ancestor?.kind !== 'instance' || others.length) return undefined;
  if (named.kind !== 'name' && named.kind !== 'member') return isBuiltin(ancestor.shape) ? ancestor.shape : undefined;
  const parts = hierarchy.partsOf(ancestor.shape);
  const meant = declarationsOf(names.resolve(named, Flag.Type | Flag.Value).matches);
  return meant.some((each) => parts.includes(each)) ? ancestor.shape : undefined;
}

/** The root class, and a marker of the prelude such as Python's `ABC`. */
function addsNothing(shape: Declaration, { rules, hierarchy }: Inference): boolean {
  if (shape.name === rules.vocabulary.root) return true;
  const order = hierarchy.orderOf(shape);
  return (
    order.some((each) => each.kind === 'instance' && isInterface(each.shape)) &&
    order.every((each) => each.kind === 'instance' && !each.shape.members?.names.size)
  );
}
