// The join of the `setting` channel: which code reads which key of a settings file. frameworks/settings/rows.ts has the rows.
//
// Code reads the settings of the application that it runs in. Where its own project has the key, that is the one that it
// means, in the file of each profile. Otherwise it may be a library's code, and each project that has the key gets a
// `likely` edge.
import { append } from '../../common/collections';
import { compareText } from '../../common/order';
import { HOLE } from '../../frameworks/keys';
import type { SettingKey } from '../../frameworks/settings/rows';
import { fitsHoles } from '../../frameworks/templates/rows';
import type { JoinResult, JoinRow, UnknownSender } from '../../graph/rows';
import { JoinedEdges } from './joined-edges';
import type { RowSet } from './row-set';
import { detailsReader } from './row-details';

type KeyRow = JoinRow & SettingKey;

const firstPart = (name: string): string => name.split('.', 1)[0]!;

export function joinSettings(rows: RowSet): JoinResult {
  const rowsOf = detailsReader<{ serves: SettingKey; requests: SettingKey }>(rows);
  const keys = rowsOf('serves');
  if (!keys.length) return { edges: [] };
  const byFirstPart = new Map<string, KeyRow[]>();
  for (const key of keys) append(byFirstPart, firstPart(key.name), key);
  const edges = new JoinedEdges();
  const computed: KeyRow[] = [];
  for (const read of rowsOf('requests')) {
    if (!/[^\0.]/.test(read.name)) {
      if (!read.isInTest) computed.push(read);
      continue;
    }
    const start = firstPart(read.name);
    const found = (start.includes(HOLE) ? keys : (byFirstPart.get(start) ?? [])).filter((key) => fits(key, read));
    const from = read.target || read.from;
    for (const key of inReach(found, read)) {
      const isSure = key.project === read.project && !read.isLikely && !read.name.includes(HOLE);
      const confidence = isSure && (!key.isInTest || read.isInTest) ? 'exact' : 'likely';
      // The site of an edge is in the file of its `from`. A field that is bound from afar has its own name as its site.
      if (from !== key.target)
        edges.add({ kind: 'references', from, to: key.target, confidence }, from === read.from ? read : undefined);
    }
  }
  return { edges: edges.sorted(), unknownSenders: unknownReaders(keys, computed) };
}

function fits({ name, isSection }: KeyRow, read: KeyRow): boolean {
  if (read.name.includes(HOLE))
    return fitsHoles(name, read.name) || (!!read.isSection && fitsHoles(name, `${read.name}.${HOLE}`));
  if (name === read.name) return true;
  // A list may be written as one key for each item.
  if (name.startsWith(`${read.name}.`)) return !!read.isSection || /^\d+$/.test(name.slice(read.name.length + 1));
  return !!isSection && read.name.startsWith(`${name}.`);
}

/** The settings of another project's tests are never read by this one's code. */
function inReach(keys: readonly KeyRow[], { project }: KeyRow): KeyRow[] {
  const own = keys.filter((key) => key.project === project);
  if (own.some(({ isInTest }) => !isInTest)) return own;
  return keys.filter((key) => key.project === project || !key.isInTest);
}

/** For each key, the first place that reads a key of which nothing is known, and which may be this one. */
function unknownReaders(keys: readonly KeyRow[], computed: readonly KeyRow[]): UnknownSender[] {
  const applications = new Set(keys.map(({ project }) => project));
  return keys
    .flatMap((key): UnknownSender | [] => {
      const read = computed.find(({ project }) => project === key.project || !applications.has(project));
      return read ? { handler: key.target, file: read.file, row: read.position } : [];
    })
    .sort((a, b) => compareText(a.handler, b.handler));
}
