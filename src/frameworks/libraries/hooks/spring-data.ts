// The fields of an entity that the query methods of its repository name.
//
// A method without `@Query` is read by its name: `findByOwnerCityAndAgeLessThan` names `owner.city` and `age`. One with a
// query in JPQL is read by the paths in that query. Of any other query, such as SQL, the words are only matched with the
// entity's fields. Where a part of a query is not known, it may name any of them.
import { Flag, type Annotation, type Declaration, type SymbolFacts } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { declarationsOf } from '../../../linker/inference/names';
import { foundType } from '../../../linker/inference/resolution';
import { UNKNOWN, type Type } from '../../../linker/inference/types';
import type { NamedUse } from '../../../linker/libraries';
import { Entry } from '../../../linker/tracking/outline';
import { ancestorsOf, membersOf } from '../../classes';
import { truthOf } from '../../conditions';
import { argumentsAt, wholeTexts } from '../../selectors';
import { originalName } from '../compiled';
import { fieldOf, type Meaning } from '../fields';
import type { Hook } from '../hook';
import type { LibraryValues } from '../values';

const QUERY_NAME = /^(?:find|read|get|query|search|stream|count|exists|delete|remove)(?:\p{Lu}.*?)??By(.*)$/u;
const OPERATOR =
  /(?:(?:Is)?(?:Not)?(?:Null|Like|Empty|In|Containing)|(?:Is)?(?:Between|(?:Less|Greater)Than(?:Equal)?|Before|After|(?:Starting|Ending)With|Near|Within|True|False|Not)|(?:Starts|Ends)With|(?:Not)?Contains|MatchesRegex|Matches|Regex|Exists|Is|Equals)$/;
/** The annotations that give a method its query. */
const QUERY = /^(\w*Query|Aggregation|Procedure)$/;
const JPA_QUERY = 'org.springframework.data.jpa.repository.Query';
/** `FROM Pet p`, `JOIN FETCH p.visits AS v`, or a further `, Vet v`. */
const RANGE =
  /(?:\b(?:from|update|join(?:\s+fetch|(?!\s+fetch\b)))\s|,)\s*([\p{L}_][\p{L}\p{N}_.]*)\s+(?:as\s+)?(?!from\b|join\b|left\b|where\b)(\p{L}[\p{L}\p{N}_]*)/giu;
const PATH = /(?<![\p{L}\p{N}_.:#])\p{L}[\p{L}\p{N}_]*(?:\.[\p{L}_][\p{L}\p{N}_]*)+/gu;
/** The files in which a query can be given to a method by that method's name. */
const NAMED_QUERY_FILES = ['orm.xml', 'jpa-named-queries.properties'];
const MAX_PATH_WORDS = 12;

type Step = Meaning & { name: string };

export const springDataHook: Hook = {
  with: (values) => ({
    // A method that the rules leave out may still give the entity.
    member: (_value, _name, space) => (space === Flag.Method ? foundType(UNKNOWN) : undefined),
    uses: () =>
      values.inference.file.classes.flatMap((shape) => {
        if (!(shape.flags & Flag.Interface) || !shape.bases?.length) return [];
        const entity = values.valueOf(values.inference.hierarchy.instanceOf(shape))?.subject;
        return entity && values.classIn(entity) ? new Queries(values, shape, entity).uses() : [];
      }),
  }),
};

class Queries {
  constructor(
    private readonly values: LibraryValues,
    private readonly repository: Declaration,
    private readonly entity: Type,
  ) {}

  uses(): NamedUse[] {
    return declarationsIn(this.repository.members!).flatMap(({ flags, name, symbol, annotations = [] }) => {
      if (!symbol || !(flags & Flag.Bodiless)) return [];
      const query = annotations.find(({ call }) => QUERY.test(originalName(call.callee)));
      const fetched = annotations
        .filter(({ call }) => originalName(call.callee) === 'EntityGraph')
        .flatMap(({ call }) => argumentsAt('attributePaths=', call))
        .flatMap((value) => (value.kind === 'list' ? value.items : value))
        .flatMap((value) => wholeTexts(this.values.literals.textsOf(value)))
        .flatMap((path) => this.follow(this.entity, path.split('.')));
      const steps = [...(query ? this.inQuery(query) : this.inName(name)), ...fetched];
      return steps.map((step) => useOf(step, symbol, query?.at ?? symbol.at));
    });
  }

  private inName(name: string): Step[] {
    const predicate = QUERY_NAME.exec(name)?.[1];
    // The repository implements this one by the entity's id, whatever that is called.
    if (predicate === undefined || /^(find|exists|delete)(All)?ById$/.test(name)) return [];
    const [conditions = '', order = ''] = predicate.replace(/(All)?Ignor(ing|e)Case/g, '').split(/OrderBy(?=\p{Lu})/u);
    const paths = [
      ...conditions.split(/(?:And|Or)(?=\p{Lu})/u).map((part) => part.replace(OPERATOR, '')),
      ...order.split(/(?<=Asc|Desc)(?=\p{Lu})/u).map((part) => part.replace(/(Asc|Desc)$/, '')),
    ];
    const steps = paths.filter(Boolean).flatMap((path) => this.inCamelCase(this.entity, path.split(/(?=[\p{Lu}_])/u)));
    const isCertain = !steps.some(isMissing) || !this.mayGetQueriesElsewhere();
    return isCertain ? steps : steps.map(notCertain);
  }

  /** The longest run of words that is a field goes first. An underscore forces a step. */
  private inCamelCase(holder: Type, words: readonly string[]): Step[] {
    if (words[0] === '_') return this.inCamelCase(holder, words.slice(1));
    if (!words.length || words.length > MAX_PATH_WORDS) return [];
    const stepOf = (count: number): Step[] => this.follow(holder, [decapitalized(words.slice(0, count).join(''))]);
    const longest = words.includes('_') ? words.indexOf('_') : words.length;
    for (let count = longest; count > 0; count--) {
      const [step] = stepOf(count);
      if (!step?.declarations.length) continue;
      if (count === words.length) return [step];
      if (step.related) return [step, ...this.inCamelCase(step.related, words.slice(count))];
      // The rest may be a field of an outside class.
      if (!this.holdsPlainValue(step)) return [step];
    }
    return stepOf(longest);
  }

  private inQuery(annotation: Annotation): Step[] {
    const { literals, paths } = this.values;
    const { call } = annotation;
    const written = ['value=', 'countQuery=', 'sort=', 'fields=', 'pipeline='].flatMap((each) =>
      argumentsAt(each, call),
    );
    const texts = written
      .flatMap((value) => (value.kind === 'list' ? value.items : value))
      .flatMap((value) => literals.textsOf(value));
    const isNative = argumentsAt('nativeQuery=', call).some((value) => truthOf(value) !== false);
    const isJpql = !isNative && paths.ofAnnotation(annotation).includes(JPA_QUERY);
    const known = texts.map((text) => text.map((part) => part ?? ' ').join(''));
    const exact = isJpql ? known.flatMap((text) => this.inJpql(text)) : [];
    if (!texts.length || texts.some((text) => text.includes(undefined)))
      return [...exact.map(notCertain), ...this.fieldsThat(() => true)];
    if (exact.length) return exact;
    const words = new Set(known.flatMap((text) => text.match(/[\p{L}\p{N}_]+/gu) ?? []).map(plain));
    return this.fieldsThat(({ name }) => words.has(plain(name)));
  }

  private inJpql(query: string): Step[] {
    const text = query.replace(/'[^']*'/g, ' ').replace(/#\{#entityName\}/g, this.nameOfEntity());
    const ranges = new Map<string, Type | undefined>();
    for (const [, source, alias] of text.matchAll(RANGE)) {
      const [start, ...names] = source!.split('.');
      const outer = ranges.get(start!.toLowerCase());
      const type = outer && names.length ? this.follow(outer, names)[names.length - 1]?.related : this.named(source!);
      // Two subqueries may give one name to different entities.
      const earlier = ranges.get(alias!.toLowerCase());
      const shapeOf = (each: Type | undefined): Declaration | undefined => each && this.values.classIn(each)?.shape;
      const isAmbiguous = ranges.has(alias!.toLowerCase()) && shapeOf(earlier) !== shapeOf(type);
      ranges.set(alias!.toLowerCase(), isAmbiguous ? undefined : type);
    }
    return (text.match(PATH) ?? []).flatMap((path): Step[] => {
      const [start, ...names] = path.split('.');
      if (!ranges.has(start!.toLowerCase())) return [];
      const holder = ranges.get(start!.toLowerCase());
      if (!holder) return names.map((name) => ({ name, holder: '', declarations: [], outcome: 'unresolved' }));
      // Hibernate lets `id` stand for the identifier, whatever that is called.
      return this.follow(holder, names).map((step) => (step.name === 'id' ? notCertain(step) : step));
    });
  }

  /** An entity that the repository's file can name. */
  private named(name: string): Type | undefined {
    if (name.split('.').at(-1) === this.nameOfEntity()) return this.entity;
    const { names, hierarchy, file } = this.values.inference;
    const [shape] = declarationsOf(names.inScope(file.scope, name, Flag.Type).matches);
    return shape?.symbol?.kind === 'class' ? hierarchy.instanceOf(shape) : undefined;
  }

  /** One step for each name, as far as the classes are known. */
  private follow(holder: Type, [name, ...rest]: readonly string[]): Step[] {
    const meaning = name ? fieldOf(holder, name, false, this.values) : undefined;
    if (!name || !meaning) return [];
    const step: Step = { ...meaning, name };
    if (step.declarations.length) return [step, ...(step.related ? this.follow(step.related, rest) : [])];
    // A getter can make a property too.
    const stem = name.charAt(0).toUpperCase() + name.slice(1);
    const { members } = this.values.inference;
    const getters = [`get${stem}`, `is${stem}`].flatMap((each) => members.lookUp(holder, each, Flag.Method).matches);
    return [getters.length ? { ...step, declarations: declarationsOf(getters), outcome: 'likely' } : step];
  }

  private holdsPlainValue({ declarations: [field] }: Step): boolean {
    const { values } = this.values.inference;
    const type = values.of({ kind: 'declared', declaration: field! });
    return type.kind === 'instance' && !type.args.size;
  }

  private fieldsThat(fits: (field: Declaration) => boolean): Step[] {
    const { shape } = this.values.classIn(this.entity)!;
    return membersOf(shape, this.values.inference)
      .filter((each) => each.kind === 'variable' && !(each.flags & Flag.Static) && fits(each))
      .map((field) => ({ name: field.name, holder: shape.symbol?.id ?? '', declarations: [field], outcome: 'likely' }));
  }

  private nameOfEntity(): string {
    return this.values.classIn(this.entity)!.shape.name;
  }

  /** Whether a named query or a class of the workspace may implement a method, whose name then need not mean anything. */
  private mayGetQueriesElsewhere(): boolean {
    const { inference } = this.values;
    const { project } = inference;
    const hasNamedQueries = ancestorsOf(this.values.classIn(this.entity)!.shape, inference).some((shape) => {
      project.read(shape.scope.file, Entry.contents);
      return shape.annotations?.some(({ call }) => /^Named\w*Quer/.test(originalName(call.callee)));
    });
    const files = [...NAMED_QUERY_FILES, `${this.repository.name}Impl.java`, `${this.repository.name}Impl.kt`];
    return hasNamedQueries || files.some((name) => project.filesNamed(name).length > 0);
  }
}

function useOf({ name, holder, declarations, outcome }: Step, from: SymbolFacts, at: number): NamedUse {
  return { kind: 'references', from, at, name, holder, declarations, outcome };
}

const isMissing = ({ outcome }: Step): boolean => outcome === 'missing';
const notCertain = (step: Step): Step => (isMissing(step) ? { ...step, outcome: 'unknown' } : step);
/** `last_name` and `lastName` are alike. */
const plain = (name: string): string => name.replaceAll('_', '').toLowerCase();
/** As JavaBeans does it: `URL` keeps its capitals. */
const decapitalized = (name: string): string =>
  /^\p{Lu}{2}/u.test(name) ? name : name.charAt(0).toLowerCase() + name.slice(1);
