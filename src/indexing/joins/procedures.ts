// The join of the `rpc` channel: the procedures of the workspace, and who uses them. frameworks/procedures/rows.ts has the rows.
//
// A procedure is an entry point under the names that lead to it from a router which no other lists. A use gets an edge
// to the procedure that its names lead to. One over the network is indirect, as a request of a route is (./http/requests.ts).
import { groupBy } from '../../common/collections';
import { HOLE } from '../../frameworks/keys';
import type { Member, Procedure, ProcedureDetails, Use } from '../../frameworks/procedures/rows';
import type { SymbolId } from '../../graph/model';
import type { JoinedEntry, JoinResult, JoinRow } from '../../graph/rows';
import { Demands } from './demands';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';
import { sortedEntries } from './joined-entries';
import { detailsReader } from './row-details';

/** A router with more procedures than this lists nothing. Only a table that repeats itself at every level gets there. */
const MAX_PROCEDURES = 20_000;

interface Listed extends Member {
  row: JoinRow & Procedure;
}

export function joinProcedures(rows: RowSet): JoinResult {
  const read = detailsReader<ProcedureDetails>(rows);
  const serves = groupBy(read('serves'), ({ owner }) => owner);
  if (!serves.size) return { edges: [] };
  const allMounts = read('mounts');
  const mounts = groupBy(allMounts, ({ owner }) => owner);

  const known = new Map<string, Listed[]>();
  const listedBy = (router: string): Listed[] => {
    if (known.has(router)) return known.get(router)!;
    // A router cannot list itself, so only code that does not run has a cycle.
    known.set(router, []);
    const own = (serves.get(router) ?? []).map((row) => ({
      row,
      names: row.names,
      holders: [row.from, ...row.holders],
    }));
    const below = (mounts.get(router) ?? []).flatMap((mount) =>
      listedBy(mount.target).map(({ row, names, holders }) => ({
        row,
        names: [...mount.names, ...names],
        holders: [mount.from, ...mount.holders, ...holders],
      })),
    );
    known.set(router, own.length + below.length > MAX_PROCEDURES ? [] : [...own, ...below]);
    return known.get(router)!;
  };
  // In a fixed order, so that a cycle is always entered at the same place.
  const routers = [...new Set([...serves.keys(), ...mounts.keys()])].sort();
  routers.forEach(listedBy);
  const mounted = new Set(allMounts.flatMap(({ target, isInTest }) => (isInTest ? [] : target)));
  const isOfProduct = (router: string): boolean => !(serves.get(router) ?? mounts.get(router))![0]!.isInTest;
  const all = routers.filter((router) => !mounted.has(router) && isOfProduct(router)).flatMap(listedBy);

  const edges = new JoinedEdges();
  const demands = new Demands();
  for (const use of read('requests')) {
    const kind = use.how === 'remote' || use.how === 'local' ? 'triggers' : 'references';
    const confidence = use.owner && use.how !== 'whole' && !use.names.includes(HOLE) ? 'exact' : 'likely';
    const listed = use.owner ? listedBy(use.owner) : all;
    const used = usedBy(use, listed);
    if (confidence === 'exact' && listed.length) {
      const name = `the procedure in \`${use.names.join('.')}\``;
      for (const handler of used) demands.noteServed(name, handler);
      if (!used.size && !usedBy(use, all).size) demands.noteUnserved(name, use);
    }
    for (const to of used)
      if (to !== use.from)
        edges.add({ kind, from: use.from, to, confidence, ...(use.how === 'remote' && { isIndirect: true }) }, use);
  }
  return {
    edges: edges.sorted(),
    entries: sortedEntries(all.map(entryOf)),
    demands: demands.sorted(all.map(({ row }) => row.target)),
  };
}

function usedBy({ names, leading, how }: Use, listed: readonly Listed[]): Set<SymbolId> {
  for (let skipped = 0; skipped <= leading; skipped++) {
    const wanted = names.slice(skipped);
    // Names that end at a router take all that is below it, unless a client merely holds that part of itself.
    const takesRest = how === 'whole' || how === 'type' || wanted.includes(HOLE);
    const fits = (name: string, index: number): boolean =>
      index < wanted.length ? name === wanted[index] || name === HOLE || wanted[index] === HOLE : takesRest;
    const found = listed.filter((each) => each.names.every(fits));
    if (found.length) return new Set(found.map(({ row }) => row.target));
  }
  return new Set();
}

function entryOf({ row, names, holders }: Listed): JoinedEntry {
  const { method, target: handler, isInline, runs, file, position } = row;
  return {
    kind: 'route',
    channel: 'rpc',
    method,
    key: names.join('.'),
    handler,
    ...(isInline && { isInline }),
    runs,
    holders: [...new Set(holders)].sort(),
    file,
    row: position,
  };
}
