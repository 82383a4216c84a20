// Graphs built by hand, so that the walks are tested apart from any language.
import fc from 'fast-check';
import { DEFAULT_SETTINGS, type Settings } from '../../../src/common/settings';
import { Graph } from '../../../src/graph/graph';
import {
  EDGE_KINDS,
  SymbolFlag,
  type BlindSpot,
  type EdgeKind,
  type LinkedFile,
  type SymbolKind,
} from '../../../src/graph/model';
import type { JoinedEdge, JoinResults } from '../../../src/graph/rows';
import type { Snapshot } from '../../../src/indexing/snapshot';
import { Folders } from '../../../src/common/folders';

export interface Sketch {
  /** Kinds by id. A file, and a parent that is not listed (as a class), come by themselves. */
  symbols: Record<string, SymbolKind | { kind: SymbolKind; flags?: number }>;
  /** `from kind to`, and after it `likely`, `static` for a call of `super`, or `indirect`. */
  edges?: string[];
  /** `holder .name()`, `holder .name` or `holder name()`. */
  unbound?: string[];
  spots?: (Omit<BlindSpot, 'from' | 'line' | 'reason'> & { from: string })[];
}

export function filesOf({ symbols, edges = [], unbound = [], spots = [] }: Sketch): LinkedFile[] {
  const files = new Map<string, LinkedFile>();
  const place = (id: string): [LinkedFile, number] => {
    const [path, label] = id.split('#');
    if (!files.has(path)) {
      const lists = { symbols: [], parents: [], edges: [], unresolved: [], mentions: [], blindSpots: [] };
      files.set(path, { path, language: 'typescript', isTest: path.includes('test'), ...lists });
    }
    const file = files.get(path)!;
    const known = file.symbols.findIndex((symbol) => symbol.id === id);
    if (known >= 0) return [file, known];
    const parent = label ? place(label.includes('.') ? id.replace(/\.[^.]+$/, '') : path)[1] : -1;
    const given = symbols[id] ?? (label ? 'class' : 'file');
    const line = file.symbols.length + 1;
    const position = { line, column: 1, startLine: line, endLine: line };
    const name = label?.split('.').at(-1) ?? path;
    const details = typeof given === 'string' ? { kind: given } : given;
    file.parents.push(parent);
    return [file, file.symbols.push({ id, name, file: path, signature: '', flags: 0, ...position, ...details }) - 1];
  };
  Object.keys(symbols).forEach(place);
  edges.forEach((edge, index) => {
    const [holder, kind, to, remark] = edge.split(' ');
    const [file, from] = place(holder);
    place(to);
    if (remark === 'indirect') {
      const row = { from, owner: holder, key: kind, target: to, targetKey: '', isStatic: false };
      return (file.rows ??= []).push({ channel: 'callback', role: 'calls', ...row, line: index + 1, column: 1 });
    }
    file.edges.push({
      kind: kind as EdgeKind,
      from,
      to,
      confidence: remark === 'likely' ? 'likely' : 'exact',
      ...(remark === 'static' && { isStatic: true }),
      sites: [index + 1, 1],
    });
  });
  unbound.forEach((use, index) => {
    const [, holder, dot, name, call] = /^(\S+) (\.?)(\w+)(\(\))?$/.exec(use)!;
    const [file, from] = place(holder);
    file.unresolved.push({ from, name, isCall: !!call, isMember: !!dot, line: index + 1, column: 1 });
  });
  spots.forEach((spot, index) => {
    const [file, from] = place(spot.from);
    file.blindSpots.push({ ...spot, from, line: index + 1, reason: spot.kind });
  });
  return [...files.values()];
}

/** A stand-in for the join: each row of a sketch is one indirect edge, whose kind is its key. */
export function joinedOf(files: LinkedFile[]): JoinResults {
  const edges = files.flatMap(({ path, rows = [] }) =>
    rows.map(({ owner, key, target }, position): JoinedEdge => ({
      kind: key as EdgeKind,
      from: owner,
      to: target,
      confidence: 'likely',
      isIndirect: true,
      file: path,
      rows: [position],
    })),
  );
  return { callback: { edges } };
}

export function snapshotFrom(files: LinkedFile[], settings: Partial<Settings> = {}): Snapshot {
  const parts: Partial<Snapshot> = {
    root: '/root-of-nothing',
    folders: new Folders({ root: '/root-of-nothing' }),
    graph: new Graph(files, joinedOf(files)),
    settings: { ...DEFAULT_SETTINGS, ...settings },
    skipped: [],
    problems: [],
    paths: () => files.map((file) => file.path),
    text: () => '',
    hash: () => '',
  };
  return parts as Snapshot;
}

export function sketched(sketch: Sketch, settings?: Partial<Settings>): Snapshot {
  return snapshotFrom(filesOf(sketch), settings);
}

export function nodesOf({ graph }: Snapshot, ...ids: string[]) {
  return ids.map((id) => graph.node(id)!);
}

const FILES = ['a.ts', 'b.ts', 'c.ts', 'd.ts', 'e.test.ts'];
const SYMBOLS: Sketch['symbols'] = Object.fromEntries(
  FILES.flatMap((file) => [
    [`${file}#f`, 'function'],
    [`${file}#f.inner`, 'function'],
    [`${file}#C`, 'class'],
    [`${file}#C.m`, 'method'],
    [`${file}#C.x`, { kind: 'field', flags: SymbolFlag.HasValue }],
    [`${file}#C.op`, { kind: 'method', flags: SymbolFlag.Implicit }],
  ]),
);
export const IDS = [...FILES, ...Object.keys(SYMBOLS)];

const anyOf = (ids: string[]) => fc.constantFrom(...ids);
const endingIn = (end: string) => anyOf(IDS.filter((id) => id.endsWith(end)));
const edgeOf = (from: fc.Arbitrary<string>, kinds: EdgeKind[], to: fc.Arbitrary<string>) =>
  fc
    .tuple(from, anyOf(kinds), to, anyOf(['', '', '', ' likely', ' static']))
    .map(([a, kind, b, remark]) => `${a} ${kind} ${b}${remark}`);
const USES = EDGE_KINDS.filter((kind) => kind === 'calls' || kind === 'references');

/** Dense enough for cycles, diamonds and chains of overrides. */
export const anySketch: fc.Arbitrary<Sketch> = fc.record({
  symbols: fc.constant(SYMBOLS),
  edges: fc.uniqueArray(
    fc.oneof(
      { weight: 5, arbitrary: edgeOf(anyOf(IDS), USES, anyOf(Object.keys(SYMBOLS))) },
      fc
        .tuple(anyOf(Object.keys(SYMBOLS)), anyOf(USES), fc.oneof(endingIn('.m'), endingIn('#f')))
        .map((parts) => `${parts.join(' ')} indirect`),
      edgeOf(anyOf(FILES), ['imports'], anyOf([...FILES, ...IDS.filter((id) => id.endsWith('#f'))])),
      edgeOf(endingIn('.m'), ['overrides'], endingIn('.m')),
      edgeOf(endingIn('#C'), ['extends', 'implements'], endingIn('#C')),
    ),
    { minLength: 10, maxLength: 70, size: 'max', selector: (edge) => edge.replace(/ (likely|static)/, '') },
  ),
  unbound: fc.array(
    fc.tuple(anyOf(IDS), anyOf(['.m()', '.x', 'f()', 'm()'])).map((parts) => parts.join(' ')),
    { maxLength: 4 },
  ),
});
