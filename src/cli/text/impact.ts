import { groupBy } from '../../common/collections';
import type { Impact, ImpactGap, ImpactNode, Radius, Tier } from '../../analysis/impact/model';
import { outermostOrigins } from '../../analysis/targets/seeds';
import {
  capitalized,
  counted,
  entriesHeading,
  entryCount,
  filesReached,
  gapCount,
  MAY_BE_USED_UNSEEN,
  MORE_TESTS,
  numberAtLeast,
  pathCaveat,
  stepVerb,
  testCount,
  TESTS_HEADING,
  tierPhrase,
  usagePhrase,
  WIDENED,
  type ShownEntries,
  type ShownTests,
} from '../../analysis/wording';
import { leadingGap, reasonOf } from '../../prompts/caveats';
import { labelOfId } from '../../view/labels';
import { plain, style } from '../output';
import { blocks, clipped, clippedTable, place, section, table } from './layout';
import { isDocument } from '../../documents/registry';

const TIER_STYLES: Record<Tier, (text: string) => string> = { 1: style.green, 2: style.yellow, 3: style.red };
const MAX_ORIGINS = 5;
const MAX_TEST_FILES = 10;
const MAX_ENTRIES = 15;
const MAX_WIDENINGS = 3;
const MAX_PLACES_PER_GAP = 3;
const MAX_LABEL_LENGTH = 52;
const MAX_DIRECT_DEPENDENTS = 50;
const MAX_ROWS_PER_HOP = 15;
const MAX_TEST_ROWS = 5;
export const HINT = '--all lists them';

export interface TextOptions {
  /** Do not shorten any list. */
  all?: boolean;
  order?: 'bfs' | 'dfs';
}

/** Green says safe, so a lower bound is never green. */
export function tierText(radius: Pick<Radius, 'tier' | 'open' | 'entries'>): string {
  const colour = radius.open && radius.tier === 1 ? style.yellow : TIER_STYLES[radius.tier];
  return colour(capitalized(tierPhrase(radius)));
}

/** "Tier 3 (systemic) · reaches 412 files, 36 directly · 52 direct users (top 1%) · 9 test files · 3 gaps" */
export function headline(impact: Impact, verdict = tierText(impact.radius)): string {
  const { radius, gaps } = impact;
  const reach = `reaches ${filesReached(radius, 'other file')}${radius.files ? `, ${radius.direct} directly` : ''}`;
  const noReach = gaps.length ? 'no other file found' : 'reaches no other file';
  return [
    style.bold(verdict),
    radius.files || radius.open ? reach : noReach,
    ...(impact.entries.length ? [`reaches ${entryCount(impact)}`] : []),
    ...(radius.users ? [usagePhrase(radius)] : []),
    testCount(impact, radius.open),
    gaps.length ? style.yellow(gapCount(impact)) : gapCount(impact),
  ].join(style.dim(' · '));
}

/** The "Check first" line under the headline of an open answer. */
export function leadingGapLines(impact: Impact): string[] {
  const gap = leadingGap(impact);
  return gap ? [`${style.yellow('Check first:')} ${place(gap)}  ${plain(gap.reason)}`] : [];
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

function rowLabel({ kind, name, label, file, direction, relation }: ImpactNode): string {
  if (kind === 'file' && direction === 'dependent' && relation !== 'imports' && !isDocument({ path: file }))
    return '(top level)';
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
  const confidence = node.confidence === 'exact' ? '' : ` ${style.yellow(node.confidence)}`;
  return [
    indent + rowLabel(node),
    place(isDependent ? (node.sites[0] ?? node) : node),
    (style.dim(remarks.filter(Boolean).join(' ')) + confidence).trimStart(),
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

/**
 * Counts dependents in tests by file. One file's test cases can outnumber all the product's callers, and would bury
 * them.
 */
function foldedTests(tests: readonly ImpactNode[]): string[] {
  const files = [...groupBy(tests, ({ file }) => file)].sort(([, a], [, b]) => b.length - a.length);
  const rows = files.map(([file, { length }]) => [`  ${length}`.padStart(5), place({ file })]);
  return [style.dim(`  ${tests.length} in tests (${HINT}):`), ...clippedTable(rows, MAX_TEST_ROWS)];
}

export function entryLines(shown: ShownEntries, { all }: TextOptions = {}): string[] {
  const rows = shown.entries.map((entry) => [
    plain(entry.label) + style.yellow(pathCaveat(entry)),
    place(entry),
    entry.id === entry.file ? '' : style.dim(shortLabel(labelOfId(entry.id))),
  ]);
  return section(entriesHeading(shown), clippedTable(rows, all ? Infinity : MAX_ENTRIES, HINT));
}

export function testLines({ testFiles, widened, moreTests }: ShownTests, { all }: TextOptions = {}): string[] {
  if (!testFiles.length && !moreTests) return [];
  const files = testFiles.map((file) => `  ${place({ file })}`);
  const reasons = widened.map(
    ({ file, line, reason }) => `    ${file ? `${place({ file, line })}  ` : ''}${style.dim(plain(reason))}`,
  );
  return section(`${TESTS_HEADING} (${numberAtLeast(!!moreTests, testFiles.length)})`, [
    ...clipped(files, all ? Infinity : MAX_TEST_FILES, HINT),
    ...(reasons.length ? [`  ${WIDENED}:`, ...clipped(reasons, all ? Infinity : MAX_WIDENINGS, HINT)] : []),
    ...(moreTests ? [`  ${MORE_TESTS} \`blast-radius tests\` lists them all.`] : []),
  ]);
}

export function gapLines(gaps: readonly ImpactGap[], { all }: TextOptions = {}): string[] {
  const lines = [...groupBy(gaps, (gap) => gap.summary)].flatMap(([summary, group]) => {
    const shown = all ? group : group.slice(0, MAX_PLACES_PER_GAP);
    const rest = group.reduce((sum, gap) => sum + (gap.count ?? 1), 0) - shown.length;
    const detailOf = (gap: ImpactGap): string =>
      gap.possible
        ? style.dim(`may mean ${shortLabel(labelOfId(gap.possible.to))}`)
        : gap.reason === summary
          ? ''
          : style.dim(plain(reasonOf(gap)));
    const places = table(
      shown.map((gap) => [place(gap), detailOf(gap)]),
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
  const hasSome = truncated || belowFloor || radius.files || radius.entries || testFiles.length;
  if (hasSome || radius.open || nodes.some(({ direction }) => direction === 'dependent')) return [];
  return [gaps.length ? 'No dependents were found, but the gaps below may hide some.' : 'No dependents.'];
}

function importLines({ importSites }: Impact, { all }: TextOptions): string[] {
  const places = [...new Set(importSites.map((site) => `  ${place(site)}`))];
  return section(`Imported or re-exported at (${places.length})`, clipped(places, all ? Infinity : 3, HINT));
}

export function impactText(impact: Impact, options: TextOptions & { direction?: string } = {}): string {
  return blocks(
    [
      ...originLines(impact),
      headline(impact),
      ...(impact.radius.open ? [MAY_BE_USED_UNSEEN] : []),
      ...leadingGapLines(impact),
    ],
    options.direction === 'dependencies' ? [] : noDependentLines(impact),
    ...nodeBlocks(impact, 'dependent', options),
    entryLines(impact, options),
    importLines(impact, options),
    ...nodeBlocks(impact, 'dependency', options),
    testLines(impact, options),
    gapLines(impact.gaps, options),
    hiddenLines(impact),
  );
}
