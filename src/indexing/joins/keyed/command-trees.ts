// The commands of frameworks that nest them as routers are nested. Their rows are those of routes (frameworks/rows.ts), and
// the words of a command are the segments of its path.
import { groupBy } from '../../../common/collections';
import { compareText } from '../../../common/order';
import { commandNamed } from '../../../frameworks/commands/rows';
import { HOLE, NO_PREFIX } from '../../../frameworks/keys';
import { withDetails, type DetailedRow } from '../../../frameworks/rows';
import type { JoinedEntry } from '../../../graph/rows';
import type { JoinedEdges } from '../joined-edges';
import type { Prefix } from '../routes/prefixes';
import { routesIn, type Route } from '../routes/route-list';
import type { RowSet } from '../row-set';
import { sortedEntries } from '../joined-entries';

const wordsOf = (key: string): string[] => key.split('/').filter(Boolean);

/** @param edges Gets the edges from the commands to their hooks, and from the command lines to the commands. */
export function commandsIn(rows: RowSet, sends: readonly DetailedRow<'sends'>[], edges: JoinedEdges): JoinedEntry[] {
  const all = routesIn(rows, edges, mountsByName(rows));
  const commands = [...groupBy(all, ({ row }) => row).values()].flatMap(withOnePathByName);
  const byFramework = groupBy(commands, ({ row }) => row.framework);
  for (const send of sends) {
    for (const { entry } of chosenBy(send, byFramework.get(send.framework) ?? []))
      if (entry.handler !== send.from)
        edges.add({ kind: 'triggers', from: send.from, to: entry.handler, confidence: 'likely' }, send);
  }
  const entries = commands.map(({ entry, prefix }): JoinedEntry => {
    // A program's own name is often that of its package, which says nothing.
    const words = wordsOf(entry.key).filter((word, index) => index > 0 || word !== HOLE || !prefix.isRooted);
    const command: JoinedEntry = {
      ...entry,
      kind: 'command',
      channel: 'command',
      key: ['command', ...words].join(' '),
    };
    delete command.method;
    return command;
  });
  return sortedEntries(entries);
}

/** A handler that knows its command only by a name is below each command of that name in its project. */
function mountsByName(rows: RowSet): DetailedRow<'mounts'>[] {
  const handlers = rows.withRole('serves').map(withDetails<'serves'>);
  const asked = new Set(handlers.map(({ owner }) => owner));
  const origins = new Map(rows.withRole('roots').map((row) => [row.owner, withDetails<'roots'>(row).assumedIn]));
  return rows.withRole('prefixes').flatMap((row) => {
    const origin = row.isInTest ? undefined : origins.get(row.owner);
    const targets = origin ? withDetails<'prefixes'>(row).keys.map((key) => commandNamed(origin, key.slice(1))) : [];
    return targets.filter((target) => asked.has(target)).map((target) => ({ ...row, ...NO_PREFIX, target }));
  });
}

/** Of several commands with one name, the arms around a handler may tell which is meant. */
function withOnePathByName(commands: Route[]): Route[] {
  const [{ row }] = commands as [Route];
  const start = commandNamed(row, '');
  if (!row.owner.startsWith(start)) return commands;
  const end = [...row.names, row.owner.slice(start.length)].join('/');
  const fitting = commands.filter(({ entry }) => entry.key.endsWith(`/${end}`));
  if (new Set(fitting.map(({ entry }) => entry.key)).size === 1) return fitting;
  const [first] = commands.toSorted((a, b) => compareText(a.entry.key, b.entry.key)) as [Route];
  return [{ ...first, entry: { ...first.entry, key: `${HOLE}/${end}` }, prefix: { ...first.prefix, isRooted: false } }];
}

/**
 * The commands that a command line may run. That is the deepest whose words it has. A word that is left over may be an
 * alias, and so may mean any command below that one.
 */
function chosenBy({ keys, words = [] }: DetailedRow<'sends'>, commands: readonly Route[]): Route[] {
  const isGiven = ({ router }: Prefix): boolean => keys.some(({ name }) => name === router);
  const below = commands.flatMap((command) => {
    let level: Prefix | undefined = command.prefix;
    while (level?.outer && !isGiven(level)) level = level.outer;
    const isMeant = level && (isGiven(level) || keys.some(({ name }) => name === HOLE));
    return isMeant ? { command, own: wordsOf(command.entry.key).slice(wordsOf(level!.keys[0]!).length) } : [];
  });
  const matched = (own: readonly string[]): number => {
    let count = 0;
    for (const word of words) if (word === own[count]) count++;
    return count;
  };
  const deepest = Math.max(0, ...below.map(({ own }) => matched(own)));
  const mayGoOn = words.length > deepest;
  return below
    .filter(
      ({ own }) =>
        own.some((word) => word.includes(HOLE)) || (matched(own) === deepest && (own.length === deepest || mayGoOn)),
    )
    .map(({ command }) => command);
}
