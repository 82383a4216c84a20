// The gaps of an answer, the likeliest first.
import { groupBy, isDefined } from '../../common/collections';
import type { Gap } from '../../graph/model';
import type { ImpactGap } from '../impact/model';
import { isCallable } from '../symbols/symbols';
import { counted } from '../wording';
import { coverageGaps } from './coverage';
import type { End } from './ends';
import { isClass } from './program/relatives';
import { keyOfGap, type GapKind, type Search } from './search/search';
import { quoted } from './search/wording';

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

type KindedGap = Gap & { kind: keyof typeof GAP_NOUNS };

export function gapsOf(search: Search, source: End, sink: End | undefined): ImpactGap[] {
  const { program, hit, arrivals, exposed } = search;
  const { graph } = program;
  const certain = [...arrivals].flatMap(([id, { firstGuess }]) => (!firstGuess && graph.node(id)) || []);
  const leads = (sink ? [hit?.firstGuess] : Array.from(arrivals.values(), ({ firstGuess }) => firstGuess)).filter(
    isDefined,
  );
  // A guess that completes a path need not be named again for a gap that it leads to.
  const leadKeys = new Set(leads.map(keyOfGap));
  const uncovered = [
    ...[...source.symbols, ...(sink?.symbols ?? [])]
      .filter(({ file }) => !program.libraryOf(file.path))
      .map(({ file }) => ({ file: file.path, reason: 'is in a language that flow analysis does not cover' })),
    ...coverageGaps(program, [...source.symbols, ...exposed, ...certain], source, sink),
    ...program.snapshot.problems,
  ];
  const all: KindedGap[] = [
    ...leads.map((gap) => ({ ...gap, kind: 'lead' as const })),
    ...(leads.length ? [] : unreadSource(search, source)),
    ...[...search.gaps].flatMap(([key, gap]) => (leadKeys.has(key) ? [] : gap)),
    ...uncovered.map((gap) => ({ ...gap, kind: 'uncovered' as const })),
  ];
  const order = Object.keys(GAP_NOUNS);
  all.sort((a, b) => order.indexOf(a.kind) - order.indexOf(b.kind));
  // One line is one thing to check, so it is named for its likeliest reason only.
  const lineKeyOf = (gap: Gap): string => (gap.line ? `${gap.file} ${gap.line}` : keyOfGap(gap));
  const distinct = Array.from(groupBy(all, lineKeyOf).values(), ([first]) => first!);
  const isInTest = ({ file }: Gap): number => Number(graph.file(file)?.isTest ?? false);
  // The search is breadth first, so it meets the gaps that are nearest to the source first.
  distinct.sort((a, b) => isInTest(a) - isInTest(b));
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
function unreadSource({ program, hasStarted }: Search, { io, text, symbols }: End): KindedGap[] {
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
