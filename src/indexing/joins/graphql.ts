// The join of the channel `graphql`: the fields of a schema, their resolvers, and what selects them.
// documents/contracts/graphql-rows.ts has the rows.
//
// A selection names only fields, so the type of each is found by following the schema from the root. Both the resolver and
// the selection depend on the field's declaration. The selection also triggers the resolver, by an edge that is indirect in
// product code, as that of a request of a route is (./http/requests.ts).
import { groupBy } from '../../common/collections';
import { folded } from '../../documents/contracts/names';
import { ROOT_TYPE, type GraphqlDetails } from '../../documents/contracts/graphql-rows';
import { isWhole } from '../../frameworks/keyed/rows';
import { withDetails } from '../../frameworks/rows';
import type { JoinedEntry, JoinResult, JoinRow, RowRole } from '../../graph/rows';
import { Demands } from './demands';
import { JoinedEdges } from './joined-edges';
import { shortName } from './keyed/match';
import type { RowSet } from './row-set';
import { comparePlaces, detailsReader } from './row-details';

type Declared = JoinRow & GraphqlDetails['declares'];

interface Resolver extends JoinRow {
  /** Empty if it is not known. */
  type: string;
  /** Empty if it is computed. */
  field: string;
  /** The type of its value, where the code declares the schema. */
  returns?: string;
  isInline?: true;
  /** False for a property that only declares a field. */
  isEntry: boolean;
  runs: string[];
}

/** Libraries change the case of names between the code and the schema. */
const keyOf = (type: string, field: string): string => `${folded(type)}.${folded(field)}`;

export function joinGraphql(rows: RowSet): JoinResult {
  const inOrder = (role: RowRole): JoinRow[] => rows.withRole(role).sort(comparePlaces);
  const read = detailsReader<GraphqlDetails>(rows);
  const resolvers = [
    ...read('serves').map((row): Resolver => ({ ...row, type: row.owner, isEntry: true, runs: [] })),
    ...inOrder('handles').flatMap(resolversOfRule),
  ];
  const schema = new Schema(read('declares'), resolvers, inOrder('roots'));
  const edges = new JoinedEdges();
  const dependOn = (from: string, to: string, row?: JoinRow): void => {
    if (to !== from) edges.add({ kind: 'references', from, to, confidence: 'likely' }, row);
  };
  for (const { type, field, target } of schema.resolvers)
    for (const { from } of schema.declarationsOf(type, field)) dependOn(target, from);

  const fragments = groupBy(inOrder('holds'), ({ owner }) => owner);
  for (const spread of inOrder('uses')) {
    const all = fragments.get(spread.owner) ?? [];
    const own = all.filter(({ file }) => file === spread.file);
    for (const { from } of own.length ? own : all) dependOn(spread.from, from, spread);
  }

  const demands = new Demands();
  const isAllRead = !inOrder('stores').some(({ isInTest }) => !isInTest);
  for (const selection of read('requests')) {
    const { from, path, file, isInTest } = selection;
    const [type, field] = [schema.typeAt(selection.owner, path.slice(0, -1)), path.at(-1)!];
    // What a test declares or resolves is there only while that test runs.
    const isThere = (row: JoinRow): boolean => !row.isInTest || row.file === file;
    const declarations = schema.declarationsOf(type, field).filter(isThere);
    const handlers = schema.resolversOf(type, field).filter(isThere);
    for (const declaration of declarations) dependOn(from, declaration.from, selection);
    for (const { target: to, isEntry } of handlers) {
      const isIndirect = !isInTest && { isIndirect: true as const };
      if (!isEntry) dependOn(from, to, selection);
      else if (to !== from) edges.add({ kind: 'triggers', from, to, confidence: 'likely', ...isIndirect }, selection);
    }
    // Where only code declares a type, a field may have moved to a base class, which a root type is not seen to have.
    const isDeclared = schema.declares(type);
    if (!isDeclared && !schema.isRoot(type)) continue;
    const name = `the field \`${type}.${field}\``;
    const givers = isDeclared ? declarations.map((each) => each.from) : handlers.map(({ target }) => target);
    for (const id of givers) demands.noteServed(name, id);
    if (!givers.length && isAllRead && (isDeclared || schema.hasOnlyNamedResolvers(type)))
      demands.noteUnserved(name, selection, isDeclared ? { isOfContract: true } : {});
  }
  return {
    edges: edges.sorted(),
    entries: schema.resolvers.flatMap((resolver) =>
      resolver.isEntry && !resolver.isInTest ? schema.entryOf(resolver) : [],
    ),
    demands: demands.sorted(resolvers.map(({ target }) => target)),
  };
}

/** Without a key, the field has the name of its resolver. */
function resolversOfRule(plain: JoinRow): Resolver[] {
  const { keys, scopes, forwards, entry, ...row } = withDetails<'handles'>(plain);
  const namesOf = (some: typeof keys): string[] => some.map((key) => (isWhole(key) ? shortName(key) : ''));
  const fields = keys.length ? namesOf(keys) : [/(\w*)(?:\(.*)?$/.exec(row.target)![1]!];
  const [[type = ''], [returns]] = [namesOf(scopes), namesOf(forwards ?? [])];
  return row.target ? fields.map((field) => ({ ...row, type, field, returns, isEntry: !!entry })) : [];
}

class Schema {
  readonly resolvers: Resolver[];
  private readonly fields: Map<string, Declared[]>;
  private readonly types: Map<string, Declared[]>;
  private readonly byField: Map<string, Resolver[]>;
  private readonly byFieldName: Map<string, Resolver[]>;
  /** The types that are roots under another name than the usual one. */
  private readonly roots: Map<string, string>;
  private readonly implementers = new Map<string, Set<string>>();

  constructor(fields: readonly Declared[], resolvers: readonly Resolver[], roots: readonly JoinRow[]) {
    this.roots = new Map(roots.map(({ owner, target }) => [owner, target]));
    this.fields = groupBy(fields, ({ owner, field }) => keyOf(owner, field));
    this.types = groupBy(fields, ({ owner }) => folded(owner));
    for (const { owner, interfaces } of fields)
      for (const name of interfaces) this.implementers.set(name, (this.implementers.get(name) ?? new Set()).add(owner));
    const byName = groupBy(fields, ({ field }) => folded(field));
    this.resolvers = resolvers.map((resolver) => {
      // A type that the code does not name is the only one that has such a field.
      const owners = new Set(
        byName.get(folded(resolver.field))?.flatMap(({ owner }) => (this.isRoot(owner) ? [] : owner)),
      );
      const type = resolver.type || (owners.size === 1 ? [...owners][0]! : '');
      return { ...resolver, type: this.roots.get(type) ?? type };
    });
    this.byField = groupBy(this.resolvers, ({ type, field }) => keyOf(type, field));
    this.byFieldName = groupBy(this.resolvers, ({ field }) => folded(field));
  }

  /** The type that some fields lead to from another. Empty if it is not known. */
  typeAt(start: string, path: readonly string[]): string {
    return path.reduce(
      (type, field) => this.declarationsOf(type, field)[0]?.returns ?? this.resolversOf(type, field)[0]?.returns ?? '',
      this.roots.get(start) ?? start,
    );
  }

  declarationsOf(type: string, field: string): Declared[] {
    return this.fields.get(keyOf(type, field)) ?? [];
  }

  /** A resolver whose type is not known counts for any type but a root. For a type that is not known, one type must have the field. */
  resolversOf(type: string, field: string): Resolver[] {
    const namesakes = (this.byFieldName.get(folded(field)) ?? []).filter((each) => !this.isRoot(each.type));
    if (!type)
      return new Set(namesakes.map((each) => each.type)).size === 1 ? namesakes.filter(({ isEntry }) => isEntry) : [];
    const own = [type, ...(this.implementers.get(type) ?? [])].flatMap(
      (each) => this.byField.get(keyOf(each, field)) ?? [],
    );
    return this.isRoot(type) ? own : [...own, ...namesakes.filter((each) => !each.type)];
  }

  declares(type: string): boolean {
    return !!this.types.get(folded(type))?.some(({ isInTest }) => !isInTest);
  }

  isRoot(type: string): boolean {
    return this.rootNameOf(type) !== undefined;
  }

  /** Whether a type has resolvers, and none whose field is computed. */
  hasOnlyNamedResolvers(type: string): boolean {
    const own = this.resolvers.filter((each) => folded(each.type) === folded(type));
    return own.length > 0 && own.every(({ field }) => field);
  }

  entryOf({ type, field, target: handler, isInline, runs, from, file, position: row }: Resolver): JoinedEntry {
    const [declaration] = this.declarationsOf(type, field);
    const root = this.rootNameOf(type);
    const name = declaration?.field ?? (field || '…');
    const key = root ? name : `${declaration?.owner ?? (type || '…')}.${name}`;
    const method = root?.toUpperCase() ?? 'FIELD';
    return {
      kind: 'route',
      channel: 'graphql',
      method,
      key,
      handler,
      ...(isInline && { isInline }),
      runs,
      holders: [from],
      file,
      row,
    };
  }

  private rootNameOf(type: string): string | undefined {
    const usual = type.charAt(0).toUpperCase() + type.slice(1).toLowerCase();
    return (
      [...this.roots].find(([, name]) => folded(name) === folded(type))?.[0] ??
      (ROOT_TYPE.test(usual) ? usual : undefined)
    );
  }
}
