import { groupBy } from '../../common/collections';
import type { Impact, ImpactGap, ImpactNode, Radius, Tier } from '../../impact/model';
import { outermostOrigins } from '../../impact/seeds';
import { counted, stepVerb, TIER_NAMES } from '../../impact/wording';
import { labelOfId } from '../../view/labels';
import { plain, style } from '../output';
import { blocks, clipped, clippedTable, place, section, table } from './layout';

const TIER_STYLES: Record<Tier, (text: string) => string> = { 1: style.green, 2: style.yellow, 3: style.red };
const MAX_ORIGINS = 5;
const MAX_TEST_FILES = 10;
const MAX_PLACES_PER_GAP = 3;
const MAX_LABEL_LENGTH = 52;
const MAX_DIRECT_DEPENDENTS = 50;
const MAX_ROWS_PER_HOP = 15;
const MAX_TEST_ROWS = 5;
export const HINT = '--all lists them';

export interface TextOptions {
  /** Clip no list. */
  all?: boolean;
  order?: 'bfs' | 'dfs';
}

export function tierText(tier: Tier): string {
  return TIER_STYLES[tier](`Tier ${tier} (${TIER_NAMES[tier]})`);
}

function countGaps(gaps: readonly ImpactGap[]): number {
  return new Set(gaps.map((gap) => gap.summary)).size;
}

/** "Tier 3 (systemic) · reaches 412 files, 36 directly · 9 test files · 3 gaps" */
export function headline({
  radius,
  testFiles,
  gaps,
}: {
  radius: Radius;
  testFiles: string[];
  gaps: ImpactGap[];
}): string {
  const noReach = gaps.length ? 'no other file found' : 'reaches no other file';
  return [
    style.bold(tierText(radius.tier)),
    radius.files ? `reaches ${counted(radius.files, 'other file')}, ${radius.direct} directly` : noReach,
    counted(testFiles.length, 'test file'),
    gaps.length ? style.yellow(counted(countGaps(gaps), 'gap')) : 'no gaps',
  ].join(style.dim(' · '));
}

export function shortLabel(label: string): string {
  return plain(label.length > MAX_LABEL_LENGTH ? `…${label.slice(1 - MAX_LABEL_LENGTH)}` : label);
}

function originLines({ origins }: Impact): string[] {
  const rows = outermostOrigins(origins).map((origin) => [
    style.bold(shortLabel(origin.label)),
    style.dim(origin.kind),
    place(origin.kind === 'file' ? { file: origin.file } : origin),
  ]);
  return clipped(table(rows, ''), MAX_ORIGINS);
}

function rowLabel({ kind, name, label, direction, relation }: ImpactNode): string {
  if (kind === 'file' && direction === 'dependent' && relation !== 'imports') return '(top level)';
  if (kind !== 'test' || label.length <= MAX_LABEL_LENGTH) return shortLabel(label);
  // A test's title is a sentence, which reads from its start.
  return plain(name.length > MAX_LABEL_LENGTH ? `${name.slice(0, MAX_LABEL_LENGTH - 1)}…` : name);
}

function nodeRow(node: ImpactNode, labelOf: (id: string) => string, namesVia: boolean, indent = ''): string[] {
  const isDependent = node.direction === 'dependent';
  const via = shortLabel(labelOf(node.via));
  const step = isDependent ? `${stepVerb(node)} ${namesVia ? via : 'it'}` : namesVia ? `from ${via}` : '';
  const remarks = [
    step,
    node.through && `through ${shortLabel(labelOf(node.through))}`,
    isDependent && node.sites.length > 1 && `×${node.sites.length}`,
    node.isTest && '(test)',
  ];
  const doubt = node.confidence === 'exact' ? '' : ` ${style.yellow(node.confidence)}`;
  return [
    indent + rowLabel(node),
    place(isDependent ? (node.sites[0] ?? node) : node),
    (style.dim(remarks.filter(Boolean).join(' ')) + doubt).trimStart(),
  ];
}

/** The nodes of one side: a block for each hop or, depth first, one tree. */
export function nodeBlocks(impact: Impact, direction: ImpactNode['direction'], options: TextOptions = {}): string[][] {
  const labels = new Map([...impact.origins, ...impact.nodes].map(({ id, label }) => [id, label]));
  const labelOf = (id: string): string => labels.get(id) ?? labelOfId(id);
  const nodes = impact.nodes.filter((node) => node.direction === direction);
  const name = direction === 'dependent' ? 'dependents' : 'dependencies';
  const hasSeveralSeeds = impact.seeds.length > 1;
  if (options.order === 'dfs') {
    const rows = nodes.map((node) =>
      nodeRow(node, labelOf, hasSeveralSeeds || node.depth > 1, '  '.repeat(node.depth - 1)),
    );
    return [section(`D${name.slice(1)} (${nodes.length})`, table(rows))];
  }
  const hops = [...groupBy(nodes, (node) => node.depth)].sort(([a], [b]) => a - b);
  return hops.map(([depth, group]) => {
    const rowOf = (node: ImpactNode): string[] => nodeRow(node, labelOf, hasSeveralSeeds || depth > 1);
    const [product, tests] = [group.filter((node) => !node.isTest), group.filter((node) => node.isTest)];
    const limit = depth === 1 && direction === 'dependent' ? MAX_DIRECT_DEPENDENTS : MAX_ROWS_PER_HOP;
    const lines =
      options.all || tests.length <= MAX_TEST_ROWS
        ? clippedTable([...product, ...tests].map(rowOf), options.all ? Infinity : limit, HINT)
        : [...clippedTable(product.map(rowOf), limit, HINT), ...foldedTests(tests)];
    const heading = depth === 1 ? `Direct ${name}` : `D${name.slice(1)} ${depth} hops away`;
    return section(`${heading} (${group.length})`, lines);
  });
}

/** One file's test cases can outnumber all the product's callers, and would bury them. */
function foldedTests(tests: readonly ImpactNode[]): string[] {
  const files = [...groupBy(tests, ({ file }) => file)].sort(([, a], [, b]) => b.length - a.length);
  const rows = files.map(([file, { length }]) => [`  ${length}`.padStart(5), place({ file })]);
  return [style.dim(`  ${tests.length} in tests (${HINT}):`), ...clippedTable(rows, MAX_TEST_ROWS)];
}

export function testLines(testFiles: readonly string[], { all }: TextOptions = {}): string[] {
  const lines = testFiles.map((file) => `  ${place({ file })}`);
  return section(`Tests that reach it (${testFiles.length})`, clipped(lines, all ? Infinity : MAX_TEST_FILES, HINT));
}

export function gapLines(gaps: readonly ImpactGap[], { all }: TextOptions = {}): string[] {
  const lines = [...groupBy(gaps, (gap) => gap.summary)].flatMap(([summary, group]) => {
    const shown = all ? group : group.slice(0, MAX_PLACES_PER_GAP);
    const rest = group.reduce((sum, gap) => sum + (gap.count ?? 1), 0) - shown.length;
    const reasonOf = ({ possible, reason }: ImpactGap): string =>
      possible
        ? style.dim(`may mean ${shortLabel(labelOfId(possible.to))}`)
        : reason === summary
          ? ''
          : style.dim(plain(reason.replace(/ \(and \d+ more like it\)$/, '')));
    const places = table(
      shown.map((gap) => [place(gap), reasonOf(gap)]),
      '      ',
    );
    return [
      `  ${style.yellow('?')} ${plain(summary)}`,
      ...places,
      ...(rest ? [style.dim(`      … and ${rest} more`)] : []),
    ];
  });
  return section('Gaps: this answer may be incomplete', lines);
}

/** What the depth, the floor and the node limit hide, each with the flag that shows it. */
export function hiddenLines({ nodes, total, truncated, belowFloor, nextDepth }: Impact): string[] {
  const lines = [
    truncated && `The best ${nodes.length} of ${counted(total, 'symbol')} were kept (--max-nodes).`,
    belowFloor && `${counted(belowFloor, 'symbol')} scored below the floor (--floor 0).`,
    nextDepth && `One more hop adds ${counted(nextDepth, 'symbol')} (--depth).`,
  ];
  return lines.flatMap((line) => (line ? [style.dim(line)] : []));
}

function noDependentLines({ nodes, gaps, radius, truncated, belowFloor, testFiles }: Impact): string[] {
  const hasSome = truncated || belowFloor || radius.files || testFiles.length;
  if (hasSome || nodes.some(({ direction }) => direction === 'dependent')) return [];
  return [gaps.length ? 'No dependents were found, but the gaps below may hide some.' : 'No dependents.'];
}

function importLines({ importSites }: Impact, { all }: TextOptions): string[] {
  const places = [...new Set(importSites.map((site) => `  ${place(site)}`))];
  return section(`Imported or re-exported at (${places.length})`, clipped(places, all ? Infinity : 3, HINT));
}

export function impactText(impact: Impact, options: TextOptions & { direction?: string } = {}): string {
  return blocks(
    [...originLines(impact), headline(impact)],
    options.direction === 'dependencies' ? [] : noDependentLines(impact),
    ...nodeBlocks(impact, 'dependent', options),
    importLines(impact, options),
    ...nodeBlocks(impact, 'dependency', options),
    testLines(impact.testFiles, options),
    gapLines(impact.gaps, options),
    hiddenLines(impact),
  );
}
