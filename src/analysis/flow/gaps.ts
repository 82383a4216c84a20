// The gaps of an answer, the likeliest first.
import { groupBy, isDefined } from '../../common/collections';
import { SymbolFlag, type Gap } from '../../graph/model';
import type { ImpactGap } from '../impact/model';
import { hasFlag, isCallable } from '../symbols/symbols';
import { counted } from '../wording';
import { coverageGaps } from './coverage';
import type { End } from './ends';
import { isClass } from './program/relatives';
import { keyOfGap, type FlowGap, type GapKind } from './search/findings';
import type { Search } from './search/search';
import { quoted } from './search/wording';
import type { GraphNode } from '../../graph/graph';
import { exposureOf } from '../gaps/exposure';
import type { Program } from './program/program';

const MAX_PLACES = 20;

/** In the order in which they are shown. */
const GAP_NOUNS: Record<GapKind | 'lead' | 'unread', [string, string]> = {
  lead: ['guess that would complete a path', 'guesses that would complete a path'],
  unread: ['source that nothing was seen to read', 'sources that nothing was seen to read'],
  uncaught: ['error that may be printed', 'errors that may be printed'],
  outside: ['place where outside code gets the value', 'places where outside code gets the value'],
  call: ['call that cannot be followed', 'calls that cannot be followed'],
  eval: ['use of code made at run time', 'uses of code made at run time'],
  wrapper: ['proxy or decorator', 'proxies or decorators'],
  reflection: [
    'place where other code can read the value indirectly',
    'places where other code can read the value indirectly',
  ],
  implicit: ['member that the language calls', 'members that the language calls'],
  parse: ['place that could not be parsed', 'places that could not be parsed'],
  limit: ['search limit', 'search limits'],
  uncovered: ['file that is not analysed', 'files that are not analysed'],
  guess: ['possible step that could not be ruled out', 'possible steps that could not be ruled out'],
};

export type KindedGap = FlowGap & { kind: keyof typeof GAP_NOUNS };

/** One for each line, in the order in which they are shown. */
export function gapsOf(search: Search, source: End, sink: End | undefined): KindedGap[] {
  const { program } = search;
  const { hit, arrivals, exposed } = search.findings;
  const { graph } = program;
  const certain = [...arrivals].flatMap(([id, { firstGuess }]) => (!firstGuess && graph.node(id)) || []);
  const leads = (sink ? [hit?.firstGuess] : Array.from(arrivals.values(), ({ firstGuess }) => firstGuess)).filter(
    isDefined,
  );
  // A guess that completes a path need not be named again for a gap that it leads to.
  const leadKeys = new Set(leads.map(keyOfGap));
  const uncovered = [
    ...[...source.symbols, ...(sink?.symbols ?? [])]
      .filter(
        (each) =>
          !program.libraryOf(each.file.path) && !(source.symbols.includes(each) && isFollowedSetting(program, each)),
      )
      .map(({ file }) => ({ file: file.path, reason: 'is in a language that flow analysis does not cover' })),
    ...coverageGaps(program, [...source.symbols, ...exposed, ...certain], source, sink),
  ].filter(({ file }) => (search.isAboutTests || !graph.file(file)?.isTest) && !search.checked.has({ file }));
  const all: KindedGap[] = [
    ...leads.map(({ file, line, reason }) => ({ file, line, reason, kind: 'lead' as const })),
    ...(leads.length ? [] : unreadSource(search, source).filter((gap) => !search.checked.has(gap))),
    ...[...search.findings.gaps].flatMap(([key, gap]) => (leadKeys.has(key) ? [] : gap)),
    ...[...uncovered, ...program.snapshot.problems].map((gap) => ({ ...gap, kind: 'uncovered' as const })),
  ];
  const order = Object.keys(GAP_NOUNS);
  all.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  // One line is one thing to check, so it is named for its likeliest reason only.
  const lineKeyOf = (gap: Gap): string => (gap.line ? `${gap.file} ${gap.line}` : keyOfGap(gap));
  const distinct = Array.from(groupBy(all, lineKeyOf).values(), ([first]) => first!);
  const isInTest = ({ file }: Gap): number => Number(graph.file(file)?.isTest ?? false);
  // The search is breadth first, so it meets the gaps that are nearest to the source first.
  return distinct.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind) || isInTest(a) - isInTest(b));
}

/** Whether it is a key of a settings file that only covered code is known to read. */
function isFollowedSetting(program: Program, key: GraphNode): boolean {
  if (!hasFlag(key, SymbolFlag.Setting) || exposureOf(program.snapshot, key)) return false;
  return key.incoming.every(({ from, channel }) => channel === 'setting' && program.libraryOf(from.file.path));
}

export function groupedGaps(distinct: readonly KindedGap[]): ImpactGap[] {
  return Object.entries(GAP_NOUNS).flatMap(([kind, nouns]) =>
    grouped(
      distinct.filter((gap) => gap.kind === kind),
      nouns,
    ),
  );
}

/** One group of gaps. Past the limit, the last gap stands for the rest and says so. */
function grouped(gaps: readonly Gap[], nouns: [string, string]): ImpactGap[] {
  const summary = counted(gaps.length, ...nouns);
  const rest = gaps.length - MAX_PLACES;
  return gaps.slice(0, MAX_PLACES).map(({ file, line, reason }, index) => {
    const gap = { file, line, reason, summary };
    return index < MAX_PLACES - 1 || !rest
      ? gap
      : { ...gap, reason: `${reason} (and ${rest} more like it)`, count: rest + 1 };
  });
}

/** A gap for a source that nothing reads. A misspelt variable or an unknown reader must not give a false NO_FLOW. */
function unreadSource({ program, findings: { hasStarted } }: Search, { io, text, symbols }: End): KindedGap[] {
  if (io) {
    const reason = `no code was seen to read ${text}: check the name, or add its reader to "flow.sources" in .blast-radius.json`;
    return hasStarted ? [] : [{ file: '.', reason, kind: 'unread' }];
  }
  const [first] = symbols;
  const isRead = symbols.some(
    (each) =>
      isCallable(each) ||
      isClass(each) ||
      !each.parent ||
      !program.libraryOf(each.file.path) ||
      program.relatives.aliasesOf(each).some(({ incoming }) => incoming.some(({ kind }) => kind !== 'imports')),
  );
  if (!first || isRead) return [];
  const reason = `no code was seen to read ${quoted(first)}: check whether a library reads it by its name`;
  return [{ file: first.file.path, line: first.symbol.line, reason, kind: 'unread' }];
}
