// A library's rules in the form in which they are asked: by the last name of what triggers them, so that no API path is
// traced for any other name.
import { append } from '../../common/collections';
import type { PathMatcher } from '../../facts/api-patterns';
import type { Expression } from '../../facts/facts';
import type { Type } from '../../linker/inference/types';
import { lastNamesOf, lazyMatcherOf } from '../patterns';
import type { Effects, Library, LibraryRule, Shape, TypeRules } from './schema';

interface Triggered<Trigger extends string> {
  rule: Extract<LibraryRule, Record<Trigger, string>>;
  matches: PathMatcher;
}

type ByName<Trigger extends string> = Map<string, Triggered<Trigger>[]>;

const COMMON_SHAPES: Record<string, Shape> = {
  name: { texts: 'field', anyMember: true },
  keys: { fields: true, anyMember: true },
  path: { texts: 'path' },
};

/** A table whose keys may hold several names each. */
function byEachName<T>(table: Readonly<Record<string, T>> = {}): Map<string, T> {
  return new Map(Object.entries(table).flatMap(([names, value]) => names.split(/\s+/).map((name) => [name, value])));
}

const optionalMatcher = (pattern: string | undefined): PathMatcher | undefined =>
  pattern === undefined ? undefined : lazyMatcherOf(pattern);

export class CompiledType {
  readonly methods: Map<string, Effects>;
  readonly properties: Map<string, string>;
  readonly extendedAs: PathMatcher | undefined;
  readonly instancesOf: PathMatcher | undefined;
  readonly classesOf: PathMatcher | undefined;

  /** @param id The name as `Described.type` has it, which no other library's type shares. */
  constructor(
    readonly id: string,
    readonly name: string,
    readonly rules: TypeRules,
    inherited: TypeRules | undefined,
  ) {
    this.methods = new Map([...byEachName(inherited?.methods), ...byEachName(rules.methods)]);
    this.properties = new Map([...byEachName(inherited?.properties), ...byEachName(rules.properties)]);
    this.extendedAs = optionalMatcher(rules.extendedAs);
    this.instancesOf = optionalMatcher(rules.instancesOf);
    this.classesOf = optionalMatcher(rules.classesOf);
  }
}

export function described({ id }: CompiledType, subject: Type | undefined, mixes: readonly Type[] = []): Type {
  return { kind: 'outside', described: { type: id, subject, mixes } };
}

export interface CompiledShape extends Omit<Shape, 'keys'> {
  keys: Map<string, string>;
}

export class CompiledLibrary {
  /** By their names, and by their ids. */
  readonly types = new Map<string, CompiledType>();
  /** The types that a class of the workspace can have through its bases. */
  readonly subclassTypes: CompiledType[] = [];
  readonly methodNames = new Set<string>();
  readonly distinctiveNames = new Set<string>();
  readonly shapes = new Map<string, CompiledShape>();
  readonly calls: ByName<'call'> = new Map();
  readonly parts: ByName<'part'> = new Map();
  readonly written: ByName<'type'> = new Map();
  readonly annotations: ByName<'annotation'> = new Map();
  readonly subclasses: Triggered<'subclass'>[] = [];
  readonly knownBases: { matches: PathMatcher; fields: readonly string[] }[];
  readonly supplies: Map<string, string>;

  constructor(readonly rules: Library) {
    const { types = {}, shapes, knownBases = {} } = rules;
    for (const [name, own] of Object.entries(types)) {
      const type = new CompiledType(`${rules.name} ${name}`, name, own, types[own.inherits ?? '']);
      this.types.set(name, type).set(type.id, type);
      if (type.extendedAs ?? type.instancesOf ?? type.classesOf) this.subclassTypes.push(type);
      for (const [method, { isDistinctive }] of type.methods) {
        this.methodNames.add(method);
        if (isDistinctive) this.distinctiveNames.add(method);
      }
    }
    for (const [name, shape] of Object.entries({ ...COMMON_SHAPES, ...shapes }))
      this.shapes.set(name, { ...shape, keys: byEachName(shape.keys) });
    for (const rule of rules.rules) {
      if ('call' in rule) index(this.calls, rule, rule.call);
      else if ('part' in rule) index(this.parts, rule, rule.part);
      else if ('type' in rule) index(this.written, rule, rule.type);
      else if ('annotation' in rule) index(this.annotations, rule, rule.annotation);
      else this.subclasses.push({ rule, matches: lazyMatcherOf(rule.subclass) });
    }
    this.knownBases = Object.entries(knownBases).map(([bases, fields]) => ({ matches: lazyMatcherOf(bases), fields }));
    this.supplies = byEachName(rules.supplies);
  }
}

function index<Rule>(table: Map<string, { rule: Rule; matches: PathMatcher }[]>, rule: Rule, pattern: string): void {
  const matches = lazyMatcherOf(pattern);
  for (const name of lastNamesOf(pattern)) append(table, name, { rule, matches });
}

/** The last name of an expression, as it was before an import renamed it. Empty if it has none. */
export function originalName(expression: Expression): string {
  if (expression.kind === 'member') return expression.name;
  if (expression.kind !== 'name') return '';
  const first = expression.scope.file.scope.names.get(expression.name)?.[0];
  const imported = first?.kind === 'alias' && first.value?.kind === 'member' ? first.value.name : undefined;
  return imported === undefined || imported === 'default' ? expression.name : imported;
}
