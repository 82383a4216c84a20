// Evaluates the terms of the JVM's documents (../terms.ts). A format extends this with the terms that are its own.
//
// A term's use is `exact` only if every type that its object may have is known. It is `missing` where the class certainly
// lacks the member. `diff` reports a use as broken if it goes from the first to the second.
import { fileNameOf } from '../../../common/strings';
import { textOf } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type FileFacts, type SymbolFacts } from '../../../facts/facts';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import {
  mapOptions,
  NOTHING,
  optionsOf,
  OUTSIDE_TYPE,
  union,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { nearest } from '../../../linker/tracking/project';
import { annotationOf, beansIn, STATEMENT_ANNOTATION } from '../annotations';
import { beanKey, operandsOf, operatorOf, OWN_FILE, type Operator } from '../terms';
import {
  BeanMembers,
  eitherMeaning,
  meaningOf,
  readerOf,
  writerOf,
  type Meaning,
  type Use,
  type Wanted,
} from './members';

/** Where a term is written. */
export interface Place {
  file: FileFacts;
  from: SymbolFacts;
}

export const NO_MEANING = meaningOf(UNKNOWN);
const IN_CYCLE = meaningOf(NOTHING);

export class Evaluator {
  protected readonly members: BeanMembers;
  private readonly meanings = new Map<Expression, Meaning>();

  constructor(protected readonly inference: Inference) {
    this.members = new BeanMembers(inference);
  }

  /** The uses of all terms in the file that is being linked. */
  uses(): NamedUse[] {
    const { file } = this.inference;
    return file.references.flatMap(({ expression, from, at }) =>
      operatorOf(expression) ? this.meaning(expression, { file, from }).uses.map((use) => ({ ...use, from, at })) : [],
    );
  }

  typeOf(expression: Expression | undefined, place: Place): Type {
    return expression ? this.meaning(expression, place).type : UNKNOWN;
  }

  /** MyBatis reads and writes private fields, and Spring does not. */
  protected seesPrivate({ from }: Place): boolean {
    return annotationOf(from.declarations[0], STATEMENT_ANNOTATION) !== undefined;
  }

  protected meaning(expression: Expression, place: Place): Meaning {
    return this.inference.once(this.meanings, expression, IN_CYCLE, NO_MEANING, () => {
      const operator = operatorOf(expression);
      if (operator) return this.evaluate(operator, operandsOf(expression), place);
      if (expression.kind !== 'union') return meaningOf(this.inference.values.of(expression));
      return meaningOf(union(expression.options.map((option) => this.typeOf(option, place))));
    });
  }

  protected evaluate(operator: Operator, operands: readonly Expression[], place: Place): Meaning {
    const { values } = this.inference;
    const [first, second, third, fourth] = operands;
    const object = (): Type => this.typeOf(first, place);
    const name = textOf(second);
    switch (operator) {
      case 'outside':
        return meaningOf(OUTSIDE_TYPE);
      case 'read':
        return this.member(object(), readerOf(name, this.seesPrivate(place)));
      case 'write':
        return this.member(object(), writerOf(name, this.seesPrivate(place)));
      case 'bind':
        return this.bound(object(), name);
      case 'anyProperty':
        return this.anyProperty(object());
      case 'call': {
        const candidates = [{ name, arity: textOf(third) ? Number(textOf(third)) : ('any' as const) }];
        const found = this.member(object(), {
          name,
          candidates,
          seesPrivate: this.seesPrivate(place) || !textOf(third),
        });
        return fourth ? meaningOf(found.type, ...found.uses.filter(({ declarations }) => declarations.length)) : found;
      }
      case 'element':
        return meaningOf(contentOf(object(), (type) => this.elementOf(type, name)));
      case 'item':
        return meaningOf(contentOf(object(), (type) => values.protocol(type, 'get') ?? values.elementOf(type)));
      case 'class':
        return this.classNamed(textOf(first));
      case 'construct':
        return eitherMeaning(optionsOf(object()).map((type) => this.constructed(type, name)));
      case 'bean':
        return this.bean(textOf(first), place);
      case 'resource':
        return meaningOf(OUTSIDE_TYPE, ...resourceUses(textOf(first), this.inference));
      default:
        return NO_MEANING;
    }
  }

  protected member(receiver: Type, wanted: Wanted): Meaning {
    const options = optionsOf(receiver);
    const { type, uses } = eitherMeaning(options.map((option) => this.members.find(option, wanted)));
    if (!options.some(({ kind }) => kind === 'unknown')) return { type, uses };
    const asLikely = (use: Use): Use => ({ ...use, outcome: use.declarations.length ? 'likely' : 'unresolved' });
    return { type, uses: uses.map(asLikely) };
  }

  /** A form shows a property by its getter. It works without the setter, but then loses what was entered. */
  protected bound(receiver: Type, name: string): Meaning {
    const read = this.member(receiver, readerOf(name, false));
    const written = this.member(receiver, writerOf(name, false)).uses;
    const setters = written.filter(({ declarations, outcome }) => declarations.length || outcome === 'unresolved');
    return meaningOf(read.type, ...read.uses, ...setters);
  }

  protected anyProperty(receiver: Type): Meaning {
    const members = optionsOf(receiver).flatMap((type) => this.members.properties(type, 'read'));
    return meaningOf(UNKNOWN, ...members.map(([, member]) => likelyUse(member)));
  }

  protected classNamed(name: string): Meaning {
    const { inference } = this;
    const named = name.includes('.') ? inference.rules.modules.namedByText?.(name, inference) : undefined;
    const declarations = declarationsOf(named?.matches ?? []).filter(({ kind }) => kind === 'class');
    return this.ofClasses(name, declarations);
  }

  protected ofClasses(name: string, declarations: readonly Declaration[]): Meaning {
    const outcome = declarations.length > 1 ? 'likely' : declarations.length ? 'exact' : 'missing';
    const types = declarations.map((each) => this.inference.hierarchy.instanceOf(each, []));
    const type = types.length ? union(outcome === 'exact' ? types : [...types, UNKNOWN]) : OUTSIDE_TYPE;
    return meaningOf(type, { kind: 'references', name, holder: '', declarations, outcome, spellings: [] });
  }

  /** A container may supply further arguments itself, so only one that no constructor has room for is certainly wrong. */
  private constructed(type: Type, count: string): Meaning {
    const holder = type.kind === 'instance' ? nodeOf(type.shape)?.id : undefined;
    if (type.kind !== 'instance' || !holder) return meaningOf(type);
    const { shape } = type;
    const all = this.inference.names.declared(shape.members!, this.inference.rules.vocabulary.constructors[0]!);
    const room = ({ signature }: Declaration): number =>
      signature!.parameters.some(({ flags }) => flags & Flag.Rest) ? Infinity : signature!.parameters.length;
    const wide = all.filter((each) => room(each) >= Number(count));
    const fitting = count ? wide.filter((each) => room(each) === Number(count)) : [];
    const declarations = fitting.length ? fitting : wide;
    const isMissing = all.length > 0 && !wide.length;
    const outcome = isMissing ? 'missing' : declarations.length === 1 ? 'exact' : 'likely';
    const use = { kind: 'calls', holder, spellings: [] } as const;
    return meaningOf(
      type,
      { ...use, name: shape.name, declarations: [shape], outcome: 'exact' },
      { ...use, name: `new ${shape.name}`, declarations, outcome },
    );
  }

  private elementOf(type: Type, ofMap: string): Type {
    const { values } = this.inference;
    if (type.kind === 'outside') return UNKNOWN;
    if (this.members.asBuiltin(type, 'Map')) return values.elementOf(values.protocol(type, ofMap) ?? UNKNOWN);
    return values.elementOf(type);
  }

  /** A bean that the workspace does not define may be a library's, so it is never missing. */
  private bean(name: string, { file: from }: Place): Meaning {
    const { project, names, hierarchy, calls } = this.inference;
    const paths = project.providerPaths(beanKey(name));
    const chosen = paths.includes(from.path) ? [from.path] : nearest(paths, from.path);
    const beans = chosen.flatMap((path): [Declaration, Type][] => {
      const file = project.wholeFacts(path)!;
      const inXml = names.declared(file.scope, beanKey(name));
      if (inXml.length) return inXml.map((each) => [each, this.typeOf(each.value, { file, from: each.symbol! })]);
      return beansIn(file)
        .filter(([own]) => own === name)
        .map(([, each]) => [
          each,
          annotationOf(each, /^Bean$/) ? calls.resultOf(each) : hierarchy.instanceOf(each, []),
        ]);
    });
    if (!beans.length) return NO_MEANING;
    const declarations = beans.map(([declaration]) => declaration);
    const outcome = chosen.length > 1 ? 'likely' : 'exact';
    const type = union([...beans.map(([, each]) => each), ...(chosen.length > 1 ? [UNKNOWN] : [])]);
    return meaningOf(type, { kind: 'references', name, holder: '', declarations, outcome, spellings: [] });
  }
}

/** The prelude lists only some methods of a collection, so inference allows that another gives an outside value. None does. */
export function contentOf(collection: Type, take: (type: Type) => Type): Type {
  const content = optionsOf(mapOptions(collection, take)).filter((type) => type !== OUTSIDE_TYPE);
  return content.length ? union(content) : UNKNOWN;
}

export function likelyUse(declaration: Declaration): Use {
  const kind = declaration.symbol?.kind === 'method' ? 'calls' : 'references';
  return { kind, name: '', holder: '', declarations: [declaration], outcome: 'likely', spellings: [] };
}

/** The documents that a path such as `classpath:spring/beans.xml` can mean. */
export function resourceUses(written: string, { project, names, file }: Inference): Use[] {
  const path = written.replace(/^(?:\w+\*?:)?(?:\.{0,2}\/)*/, '');
  const candidates = project.filesNamed(fileNameOf(path));
  const fitting = candidates.filter((each) => each !== file.path && `/${each}`.endsWith(`/${path}`));
  return nearest(fitting, file.path).flatMap((each) => {
    const scope = project.facts(each)?.scope;
    return scope ? names.declared(scope, OWN_FILE).map(likelyUse) : [];
  });
}
