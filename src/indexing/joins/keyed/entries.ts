// The entry points of a keyed channel, with their labels.
import { isUnknown, type Key } from '../../../frameworks/keyed/rows';
import type { SymbolId } from '../../../graph/model';
import type { JoinedEntry } from '../../../graph/rows';
import type { HandlerRow, HandlerTable } from './handler-table';
import { shortName } from './match';

/** Groups of commands are nested no deeper. The limit also ends a cycle. */
const MAX_NESTING = 4;
const MAX_PATHS = 16;

/** The words that lead to a command, and the functions of the groups that run before it. */
interface CommandPath {
  words: string[];
  runs: SymbolId[];
}

export function entriesOf(row: HandlerRow, table: HandlerTable): JoinedEntry[] {
  const { entry, channel, target: handler, isInline, handlerClass, from, file, position } = row;
  if (!entry) return [];
  const labelled = (values: Record<string, string>, runs: readonly SymbolId[]): JoinedEntry => ({
    kind: entry.kind,
    channel,
    key: filledIn(entry.label, { ...values, handler: shortName({ kind: 'symbol', name: handler }) }),
    handler,
    ...(isInline && { isInline }),
    ...(handlerClass && { handlerClass }),
    runs: [...new Set([...row.runs, ...runs])].filter((id) => id !== handler).sort(),
    holders: [from],
    file,
    row: position,
  });
  if (entry.label.includes('{path}')) {
    const isAddedToGroup = !row.scopes.length && table.registering(handler).some(({ scopes }) => scopes.length);
    return isAddedToGroup
      ? []
      : pathsOf(row, table, 0).map(({ words, runs }) => labelled({ path: words.join(' ') }, runs));
  }
  const namesOf = (keys: readonly Key[]): string[] => (keys.length ? keys.map(shortName) : ['']);
  return namesOf(row.keys).flatMap((key) => namesOf(row.scopes).map((scope) => labelled({ key, scope }, [])));
}

/** A part in square brackets is left out if its value is empty. */
function filledIn(label: string, values: Record<string, string>): string {
  return label
    .replace(/\[([^{\]]*\{(\w+)\}[^\]]*)\]/g, (_, part: string, name: string) => (values[name] ? part : ''))
    .replace(/\{(\w+)\}/g, (_, name: string) => values[name] ?? '');
}

function pathsOf(row: HandlerRow, table: HandlerTable, depth: number): CommandPath[] {
  const groups = row.scopes.flatMap((scope): CommandPath[] => {
    const registrations = depth < MAX_NESTING && !isUnknown(scope) ? table.registering(scope.name) : [];
    const nested = registrations.filter(({ scopes }) => scopes.length);
    const above = (nested.length ? nested : registrations).flatMap((each) => pathsOf(each, table, depth + 1));
    // A handler without a name runs for every command of its group.
    const own = [...registrations, ...table.within(scope.name).filter((each) => !table.namesOf(each).length)];
    const runs = own.flatMap(({ entry, target }) => (entry ? target : []));
    return (above.length ? above : [{ words: [shortName(scope)], runs: [] }]).map((path) => ({
      words: path.words,
      runs: [...path.runs, ...runs],
    }));
  });
  const names = table.namesOf(row).map((key) => [shortName(key)]);
  const paths = (groups.length ? groups : [{ words: [], runs: [] }]).flatMap(({ words, runs }) =>
    (names.length ? names : [[]]).map((name) => ({ words: [...words, ...name], runs })),
  );
  return paths.length > MAX_PATHS
    ? [{ words: ['…', ...(names[0] ?? [])], runs: paths.flatMap(({ runs }) => runs) }]
    : paths;
}
