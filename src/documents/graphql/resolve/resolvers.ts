// The resolvers that a server finds by their names. Those that an annotation marks are rules (frameworks/models/contracts).
import { Flag, type Declaration, type Expression, type SymbolFacts } from '../../../facts/facts';
import { declarationsIn } from '../../../facts/scopes';
import { namedBy } from '../../../frameworks/declarations';
import { Explained } from '../../../graph/explained';
import { SymbolFlag } from '../../../graph/model';
import { nodeOf } from '../../../linker/edges/edge-list';
import type { Inference } from '../../../linker/inference/inference';
import { Entry } from '../../../linker/tracking/outline';
import { folderOf, foldersAbove } from '../../../linker/tracking/project';
import type { ContractRows } from '../../contracts/rows';
import { ROOT_TYPE, type Resolver } from '../../contracts/graphql-rows';

/** A library that takes the methods of a class for resolvers. */
interface Convention {
  language: string;
  /** Matches `Class.method`. Its groups are the type and the field, whatever their case. */
  method: RegExp;
  /** It holds below a manifest, by name or extension, that has this word. */
  manifests: string[];
  library: RegExp;
}

const CONVENTIONS: readonly Convention[] = [
  { language: 'go', method: /^([a-z]\w*)Resolver\.([A-Z]\w*)$/, manifests: ['go.mod'], library: /gqlgen/ },
  {
    language: 'python',
    method: /^(\w+?)(?:Type|Node)?\.resolve_(\w+)$/,
    manifests: ['pyproject.toml', 'requirements.txt'],
    library: /graphene/,
  },
  {
    language: 'csharp',
    method: /^(Query|Mutation|Subscription)\.(?:Get)?([A-Z]\w*?)(?:Async)?$/,
    manifests: ['.csproj'],
    library: /HotChocolate/,
  },
];
const RESOLVER_MAPS = { language: 'typescript', manifests: ['package.json'], library: /graphql|apollo|mercurius/ };
const MAX_DEPTH = 6;

export function findResolvers(inference: Inference, rows: ContractRows): void {
  const { file } = inference;
  for (const { method } of CONVENTIONS.filter((each) => isUsed(each, inference))) {
    for (const from of file.symbols.filter(({ kind, flags }) => kind === 'method' && !(flags & SymbolFlag.Private))) {
      const [, type, field] = method.exec(from.id.slice(file.path.length + 1)) ?? [];
      const site = { from, at: from.at, channel: 'graphql' } as const;
      if (type && field) rows.add('serves', site, type, { field } satisfies Resolver, from.id);
    }
  }
  if (isUsed(RESOLVER_MAPS, inference)) findResolverMaps(inference, rows);
}

function isUsed({ language, manifests, library }: Omit<Convention, 'method'>, { file, project }: Inference): boolean {
  if (file.language !== language) return false;
  return project.cached(`graphql ${library.source} in ${folderOf(file.path)}`, () => {
    const folders = new Set(foldersAbove(file.path));
    const above = manifests.flatMap((name) => project.filesNamed(name)).filter((path) => folders.has(folderOf(path)));
    return above.some((path) => library.test(project.text(path) ?? ''));
  });
}

/** A record with a record of resolvers for each type. It has a root type among them, or is called after what it is. */
function findResolverMaps(inference: Inference, rows: ContractRows): void {
  const { file } = inference;
  const variables = declarationsIn(file.scope).filter(({ kind }) => kind === 'variable');
  const recordIn = (value: Expression | undefined): Declaration[] =>
    value?.kind === 'declared' ? [value.declaration] : [];
  const ownRecordOf = ({ initializer, value }: Declaration): Declaration[] => recordIn(initializer ?? value);
  const named = new Set(variables.filter(({ name }) => /resolvers?$/i.test(name)).flatMap(ownRecordOf));
  const records = [
    ...file.classes,
    ...file.records.flatMap(({ value }) => recordIn(value)),
    ...variables.flatMap(ownRecordOf),
  ];
  for (const record of new Set(records)) {
    const types = record.flags & Flag.Structural && record.members ? declarationsIn(record.members) : [];
    if (!named.has(record) && !types.some(({ name }) => ROOT_TYPE.test(name))) continue;
    for (const type of types.filter(({ name }) => /^[A-Z]/.test(name))) {
      for (const entry of entriesOf(type.initializer ?? type.value, inference, 0)) {
        const isOwn = entry.scope.file === file;
        const at = (isOwn && (entry.symbol?.at ?? entry.at)) || type.at || 0;
        const from = file.symbols.findLast(({ spans }) => spans.some(({ start, end }) => start <= at && at < end))!;
        const symbol = resolverOf(entry, inference);
        // What is neither code nor a name of code is the value of an enum.
        if (entry.name.startsWith('__') || (!symbol && entry.value?.kind !== 'call' && entry.kind !== 'function'))
          continue;
        const site = { from, at, channel: 'graphql' } as const;
        rows.add(
          'serves',
          site,
          type.name,
          { field: entry.name, ...(!symbol && { isInline: true }) } satisfies Resolver,
          (symbol ?? from).id,
        );
        if (symbol && symbol === entry.symbol) rows.explain(site, symbol.id, Explained.Declaration);
      }
    }
  }
}

function entriesOf(value: Expression | undefined, inference: Inference, depth: number): Declaration[] {
  const { names, project } = inference;
  const declaration = value && depth < MAX_DEPTH ? namedBy(value, inference) : undefined;
  if (!declaration) return [];
  project.read(declaration.scope.file, Entry.contents);
  const { members, flags, initializer } = declaration;
  if (!members || !(flags & Flag.Structural)) return entriesOf(initializer ?? declaration.value, inference, depth + 1);
  return [
    ...names.allNames(members).flatMap((name) => names.declared(members, name)),
    ...(names.wildcardsOf(members) ?? []).flatMap((spread) => entriesOf(spread, inference, depth + 1)),
  ];
}

function resolverOf(entry: Declaration, inference: Inference): SymbolFacts | undefined {
  const { value } = entry;
  if (value?.kind === 'string' || value?.kind === 'builtin') return undefined;
  const named = value?.kind === 'name' || value?.kind === 'member' ? namedBy(value, inference) : undefined;
  return (named && nodeOf(named)) ?? nodeOf(entry);
}
