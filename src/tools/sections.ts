// The lists that several tools show.
import { groupBy } from '../common/collections';
import { compareText } from '../common/order';
import type { GraphNode } from '../graph/graph';
import { toSites, type EdgeKind, type Place, type PlaceOrFile } from '../graph/model';
import type { Impact, ImpactGap, ImpactNode, Radius, SymbolSummary, Widening } from '../analysis/impact/model';
import { isTestCode, labelOf } from '../analysis/symbols/symbols';
import { directUses } from '../analysis/symbols/uses';
import {
  capitalized,
  counted,
  filesReached,
  pathCaveat,
  RELATION_VERBS,
  entryCount,
  entriesHeading,
  type ShownEntries,
  stepVerb,
  type ShownTests,
  TESTS_HEADING,
  tierPhrase,
  usageSentence,
  WIDENED,
} from '../analysis/wording';
import type { Snapshot } from '../indexing/snapshot';
import { reasonOf } from '../prompts/caveats';
import { oneLine } from '../prompts/fence';
import { clipped, maskedLine } from '../prompts/source-lines';
import { labelOfId } from '../view/labels';
import type { Row, Section } from './report';

const MAX_CODE_LENGTH = 160;
const NUMBERS_PER_ROW = 20;

export function placeText({ file, line }: PlaceOrFile): string {
  return oneLine(line ? `${file}:${line}` : file);
}

/** Masked before it is clipped, so that no half of a secret is left. */
export function code(text: string): string {
  return clipped(oneLine(text).trim(), MAX_CODE_LENGTH);
}

export function lineReader(snapshot: Snapshot): (place: PlaceOrFile) => string {
  return ({ file, line = 1 }) => code(maskedLine(snapshot, file, line));
}

/** `src/a.ts:3, 18, 40`: the shortest form of a list of places. */
export function placeRows(places: readonly PlaceOrFile[], group?: string): Row[] {
  return [...groupBy(places, ({ file }) => file)].flatMap(([file, inFile]) => {
    const lines = [...new Set(inFile.flatMap(({ line }) => line ?? []))].sort((a, b) => a - b);
    if (!lines.length) return [{ group, text: oneLine(file) }];
    return Array.from({ length: Math.ceil(lines.length / NUMBERS_PER_ROW) }, (_, index) => {
      const some = lines.slice(index * NUMBERS_PER_ROW, (index + 1) * NUMBERS_PER_ROW);
      return { group, text: `${oneLine(file)}:${some.join(', ')}`, weight: some.length };
    });
  });
}

export function listSection(title: string, rows: Row[], share: number): Section {
  return { heading: `${title} (${rows.length})`, forms: [rows], share };
}

export function symbolSection(title: string, symbols: readonly SymbolSummary[], share: number): Section {
  const brief = ({ id, kind, line }: SymbolSummary): string => `${oneLine(id)} (${kind}, line ${line})`;
  const rich = (symbol: SymbolSummary): string => [brief(symbol), code(symbol.signature)].filter(Boolean).join(': ');
  const forms = [rich, brief].map((form) => symbols.map((symbol) => ({ text: form(symbol) })));
  return { heading: `${title} (${symbols.length})`, forms, share };
}

export function radiusLine(radius: Radius): string {
  const { files, direct, open } = radius;
  const tier = capitalized(tierPhrase(radius));
  const reach = filesReached(radius, 'other file') + (files ? `, ${direct} of them direct` : '');
  if (open) return `${tier}: reaches ${reach}, not counting tests.`;
  return `${tier}: known dependents in ${files ? reach : 'no other file'}, not counting tests.`;
}

export function usageLines(radius: Radius): string[] {
  return radius.users ? [usageSentence(radius)] : [];
}

export function routeLines(shown: ShownEntries): string[] {
  return shown.entries.length ? [`Reaches ${entryCount(shown)}.`] : [];
}

export function routeSection(shown: ShownEntries, share: number): Section {
  const brief = shown.entries.map((entry) => ({ text: code(entry.label) + pathCaveat(entry) }));
  const rich = shown.entries.map((entry, index) => ({ text: `${brief[index]!.text} ${placeText(entry)}` }));
  return { heading: entriesHeading(shown), forms: [rich, brief], share };
}

export function gapLine(gaps: readonly ImpactGap[]): string {
  const kinds = new Set(gaps.map(({ summary }) => summary)).size;
  return kinds ? `${counted(kinds, 'gap')}: this answer may be incomplete.` : 'No gaps.';
}

export function gapSection(snapshot: Snapshot, gaps: readonly ImpactGap[], share: number): Section {
  const read = lineReader(snapshot);
  const groups = [...groupBy(gaps, ({ summary }) => oneLine(summary))];
  const rest = (group: string, all: ImpactGap[]): Row[] => {
    const more = all.reduce((sum, { count = 1 }) => sum + count - 1, 0);
    return more ? [{ group, text: `and ${more} more` }] : [];
  };
  const detail = (gap: ImpactGap): string => {
    const reason = reasonOf(gap);
    return gap.possible ? read(gap) : reason === gap.summary ? '' : code(reason);
  };
  const rich = groups.flatMap(([group, all]) => [
    ...[...groupBy(all, detail)].flatMap(([words, alike]) =>
      placeRows(alike, group).map((row) => ({ ...row, text: `${row.text} ${words}`.trimEnd() })),
    ),
    ...rest(group, all),
  ]);
  const places = groups.flatMap(([group, all]) => [...placeRows(all, group), ...rest(group, all)]);
  const brief = groups.map(([group, all]) => {
    const hasMore = all.length > 1 || all[0]!.count;
    return { text: `${group}: ${placeText(all[0]!)}${hasMore ? ', …' : ''}` };
  });
  return { heading: `Gaps (${groups.length})`, forms: [rich, places, brief], share };
}

function fileSection(title: string, files: readonly string[], share: number): Section {
  const rows = files.map((file) => ({ text: oneLine(file) }));
  return listSection(title, rows, share);
}

/** Each reason with its place, if it has one. */
export function reasonSection(title: string, reasons: readonly Widening[], share: number): Section {
  const rows = reasons.map(({ file, line, reason }) => ({
    text: (file ? `${placeText({ file, line })} ` : '') + code(reason),
  }));
  return listSection(title, rows, share);
}

/** Why the selection was widened, and then the test files. The reasons come first because the list may be long. */
export function testSections({ testFiles, widened, moreTests }: ShownTests, share: number): Section[] {
  const reasons = testFiles.length ? widened : [];
  const reasonShare = reasons.length ? share / 2 : 0;
  return [
    reasonSection(`Tests: ${WIDENED.toLowerCase()}`, reasons, reasonShare),
    fileSection(
      moreTests ? `${TESTS_HEADING}, at least (blast_radius_tests lists all)` : TESTS_HEADING,
      testFiles,
      share - reasonShare,
    ),
  ];
}

interface Use extends Place {
  holder: GraphNode;
  kind: EdgeKind;
  confidence: string;
}

/** Every line that uses a seed, whatever the walk's floor and node limit: product code first, then tests. */
export function useSection(snapshot: Snapshot, seeds: readonly GraphNode[], impact: Impact, share: number): Section {
  const { graph } = snapshot;
  const certain = directUses(graph, seeds).flatMap(({ from, kind, confidence, sites }) =>
    (sites.length ? toSites(sites) : [from.symbol]).map(({ line }) => ({ holder: from, line, kind, confidence })),
  );
  const possible = impact.nodes
    .filter(({ direction, depth, confidence }) => direction === 'dependent' && depth === 1 && confidence === 'possible')
    .flatMap(({ id, sites, relation, confidence }) =>
      sites.map(({ line }) => ({ holder: graph.node(id)!, line, kind: relation, confidence })),
    );
  const all: Use[] = [...certain, ...possible].map((use) => ({ ...use, file: use.holder.file.path }));
  const uses = Array.from(
    groupBy(all, ({ file, line }) => `${line} ${file}`).values(),
    (same) => same.find(({ confidence }) => confidence === 'exact') ?? same[0]!,
  ).sort((a, b) => +isTestCode(a.holder) - +isTestCode(b.holder) || compareText(a.file, b.file) || a.line - b.line);

  const read = lineReader(snapshot);
  const label = ({ line, holder, kind, confidence }: Use): string => {
    const marks = [kind !== 'calls' && RELATION_VERBS[kind], confidence !== 'exact' && confidence].filter(Boolean);
    return `${line} ${holder.parent ? code(labelOf(holder)) : 'top level'}${marks.length ? ` (${marks.join(', ')})` : ''}`;
  };
  const rowsOf = (textOf: (use: Use) => string): Row[] =>
    uses.map((use) => ({
      group: oneLine(use.file),
      // A hub has thousands of uses, and only the files of those that can fit are read.
      get text() {
        return textOf(use);
      },
    }));
  const isPossible = ({ confidence }: Use): boolean => confidence === 'possible';
  const bare = [
    ...placeRows(uses.filter((use) => !isPossible(use))),
    ...placeRows(uses.filter(isPossible), 'possible'),
  ];
  const files = new Set(uses.map(({ file }) => file)).size;
  return {
    heading: `Direct uses (${counted(uses.length, 'line')} in ${counted(files, 'file')})`,
    forms: [rowsOf((use) => `${label(use)}: ${read(use)}`), rowsOf(label), bare],
    share,
  };
}

export function labelsIn({ origins, nodes }: Impact): (id: string) => string {
  const labels = new Map([...origins, ...nodes].map(({ id, label }) => [id, label]));
  return (id) => code(labels.get(id) ?? labelOfId(id));
}

/** Highest score first. A dependent's location is the line of its use, and a dependency's is its declaration. */
export function nodeSection(title: string, impact: Impact, nodes: readonly ImpactNode[], share: number): Section {
  const labelFor = labelsIn(impact);
  const rows = nodes.map((node) => {
    const { id, direction, via, depth, sites, confidence } = node;
    const [place, step] =
      direction === 'dependent'
        ? [sites[0] ?? node, ` ${stepVerb(node)} ${labelFor(via)}`]
        : [node, depth > 1 ? `, through ${labelFor(via)}` : ''];
    return { text: `${placeText(place)} ${labelFor(id)}${step}${confidence === 'exact' ? '' : ` (${confidence})`}` };
  });
  return listSection(title, rows, share);
}

/** Says how many symbols the node limit, the score floor and the depth leave out. */
export function hiddenLines({ total, nodes, belowFloor, nextDepth }: Impact): string[] {
  const faint = total - nodes.length + belowFloor;
  const parts = [
    faint && `${counted(faint, 'symbol')} with the weakest links`,
    nextDepth && `${counted(nextDepth, 'symbol')} one hop past the depth`,
  ].filter(Boolean);
  return parts.length ? [`Not listed: ${parts.join(', and ')}.`] : [];
}
