// Finds the member that a document means by a property's or a method's name, as the libraries do by reflection.
import { Flag, type Declaration } from '../../../facts/facts';
import { membersOf } from '../../../frameworks/classes';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import type { Match } from '../../../linker/inference/resolution';
import { isBuiltin, OUTSIDE_TYPE, union, UNKNOWN, type InstanceType, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';

export type Use = Omit<NamedUse, 'from' | 'at'>;

/** What a term evaluates to, and the symbols that it names. */
export interface Meaning {
  type: Type;
  uses: readonly Use[];
}

export const meaningOf = (type: Type, ...uses: Use[]): Meaning => ({ type, uses });

export function eitherMeaning(all: readonly Meaning[]): Meaning {
  return { type: all.length ? union(all.map(({ type }) => type)) : UNKNOWN, uses: all.flatMap(({ uses }) => uses) };
}

/** A name that a document uses, with the members that would serve, in the order in which they are tried. */
export interface Wanted {
  name: string;
  candidates: { name: string; arity: number | 'field' | 'any' }[];
  /** Private members count, as they do for MyBatis. */
  seesPrivate: boolean;
  /** A map takes the name as a key. */
  isKey?: boolean;
  /** The value is the member's parameter, and not its result. */
  isWritten?: boolean;
}

/** The property `xPos` may have the getter `getxPos` or `getXPos`. */
function accessors(prefixes: readonly string[], property: string, arity: number): Wanted['candidates'] {
  const stems = [
    property.charAt(0).toUpperCase() + property.slice(1),
    ...(/^.\p{Lu}/u.test(property) ? [property] : []),
  ];
  return [...new Set(stems)].flatMap((stem) => prefixes.map((prefix) => ({ name: prefix + stem, arity })));
}

/** A method of the property's own name is the accessor of a record, and Spring takes it for one in any class. */
export function readerOf(name: string, seesPrivate: boolean): Wanted {
  const own = [{ name, arity: 0 }, { name, arity: 'field' } as const];
  return { name, candidates: [...accessors(['get', 'is'], name, 0), ...own], seesPrivate, isKey: true };
}

export function writerOf(name: string, seesPrivate: boolean): Wanted {
  const field = seesPrivate ? [{ name, arity: 'field' } as const] : [];
  return { name, candidates: [...accessors(['set'], name, 1), ...field], seesPrivate, isKey: true, isWritten: true };
}

function fits({ signature }: Declaration, arity: number | 'field' | 'any'): boolean {
  const parameters = signature?.parameters ?? [];
  if (typeof arity !== 'number') return true;
  return parameters.some(({ flags }) => flags & Flag.Rest)
    ? arity >= parameters.length - 1
    : arity === parameters.length;
}

export class BeanMembers {
  constructor(private readonly inference: Inference) {}

  /** @param receiver One type, and no union. */
  find(receiver: Type, wanted: Wanted): Meaning {
    const { hierarchy, rules } = this.inference;
    const { name } = wanted;
    const spellings = [...new Set(wanted.candidates.map((each) => each.name))];
    const use = { kind: 'references', name, declarations: [], spellings } as const;
    const unresolved = meaningOf(UNKNOWN, { ...use, holder: '', outcome: 'unresolved' });
    const type = hierarchy.apparent(receiver);
    // A library's interface may be implemented by a class of the workspace, and its members may return one.
    if (type.kind !== 'instance') return receiver === OUTSIDE_TYPE ? meaningOf(UNKNOWN) : unresolved;
    const { shape } = type;
    if (shape.name === rules.vocabulary.root) return unresolved;
    // The content of a page of results is iterated over as the page itself is.
    if (shape.name === rules.vocabulary.outside) return name === 'content' ? meaningOf(type) : unresolved;

    const holder = nodeOf(shape)?.id ?? '';
    const member = this.lookUp(type, wanted);
    if (member) {
      const declarations = member.declarations.filter(nodeOf);
      const kind = declarations.some(({ symbol }) => symbol!.kind === 'method') ? 'calls' : 'references';
      const outcome = declarations.length > 1 ? 'likely' : 'exact';
      const uses = declarations.length ? [{ ...use, kind, holder, declarations, outcome } as const] : [];
      return meaningOf(this.typeOf(member, wanted), ...uses);
    }
    const entry = wanted.isKey ? this.asBuiltin(type, 'Map') : undefined;
    if (entry) return meaningOf([...entry.args.values()][1] ?? UNKNOWN);
    if (!holder) return meaningOf(UNKNOWN);
    return meaningOf(UNKNOWN, { ...use, holder, outcome: this.isKnownInFull(type) ? 'missing' : 'unknown' });
  }

  /** The members by which a class's properties are read or written, each with its property in lower case. */
  properties(receiver: Type, access: 'read' | 'write'): [property: string, member: Declaration][] {
    const type = this.inference.hierarchy.apparent(receiver);
    const members = type.kind === 'instance' ? membersOf(type.shape, this.inference) : [];
    const own = members.filter((each) => nodeOf(each) && !(each.flags & Flag.Static));
    const pattern = access === 'read' ? /^(?:get|is)(.+)/ : /^set(.+)/;
    const found = new Map<string, Declaration>();
    for (const each of own) if (each.kind === 'variable') found.set(each.name.toLowerCase(), each);
    for (const each of own) {
      const property =
        each.kind === 'function' && fits(each, access === 'read' ? 0 : 1) && pattern.exec(each.name)?.[1];
      if (property) found.set(property.toLowerCase(), each);
    }
    return [...found];
  }

  /** The type as an instance of a class of the standard library, if it is one. */
  asBuiltin(type: Type, name: string): InstanceType | undefined {
    const { hierarchy } = this.inference;
    const builtin = hierarchy.builtin(name);
    return builtin.kind === 'instance' ? hierarchy.viewAs(type, builtin.shape) : undefined;
  }

  private lookUp(type: InstanceType, { candidates, seesPrivate }: Wanted): Match | undefined {
    const hidden = seesPrivate ? 0 : Flag.Private | Flag.Protected;
    const { hierarchy, members } = this.inference;
    for (const { name, arity } of candidates) {
      // A subclass does not inherit a private member, but reflection finds it in the class that declares it.
      for (const holder of seesPrivate ? hierarchy.ancestorsOf(type) : [type]) {
        for (const match of members.lookUp(holder, name, arity === 'field' ? Flag.Value : Flag.Method).matches) {
          const declarations = match.declarations.filter((each) => !(each.flags & hidden) && fits(each, arity));
          if (declarations.length) return { ...match, declarations };
        }
      }
    }
    return undefined;
  }

  private typeOf(match: Match, { isWritten }: Wanted): Type {
    const { values, calls, generics, written } = this.inference;
    const declaration = match.declarations[0]!;
    if (declaration.kind !== 'function') return values.ofMatch(match);
    const parameter = isWritten ? declaration.signature?.parameters[0]?.type : undefined;
    const type = parameter ? written.in(declaration, parameter) : calls.resultOf(declaration);
    return generics.substitute(type, values.argumentsWithReceiver(match));
  }

  /** The prelude lists only some members of a class, and an outside base may have any. */
  private isKnownInFull({ shape }: InstanceType): boolean {
    const isKnown = (each: Declaration): boolean =>
      !isBuiltin(each) || /^(?:Enum|Serializable|Cloneable|Comparable)$/.test(each.name);
    return this.inference.hierarchy.orderOf(shape).every((each) => each.kind === 'instance' && isKnown(each.shape));
  }
}
