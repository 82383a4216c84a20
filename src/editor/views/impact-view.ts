import * as vscode from 'vscode';
import { nothingChanged, scopeNotes } from '../../analysis/changes/wording';
import type { Impact, ImpactNode, PartialUse } from '../../analysis/impact/model';
import { counted, MAY_BE_USED_UNSEEN, MORE_TESTS, testCount, TESTS_HEADING, usagePhrase } from '../../analysis/wording';
import { brokenVerdict, hasRadius, leadingGap } from '../../prompts/caveats';
import { isReview, levelsOf, type Level } from '../../view/items';
import { itemKey, type Item } from '../../view/picture';
import type { Result, Verdict, VerdictStep } from '../../view/protocol';
import {
  formatNumber,
  partialGroups,
  partialNotice,
  partialTitle,
  SIDE_WORDS,
  summaryOf,
  VERDICT_WORDS,
  weakCount,
} from '../../view/words';
import { Debounced, Owner } from '../lifetime';
import { versionsOf } from '../review/navigation';
import type { ReadMarks } from '../review/read-marks';
import type { Session, Shown } from '../session/session';
import type { Stopgap } from '../session/stopgap';
import type { Inquiry, Subject } from '../session/subject';
import { reviewRows } from './review-rows';
import { RowTree, type Row, type TreeContent } from './row-tree';
import {
  capped,
  entryRows,
  fileRow,
  gapRows,
  group,
  icon,
  MOST_ROWS_OPEN,
  nodeRow,
  plain,
  reasonRow,
  shortPlace,
  siteRow,
  symbolRow,
  widenedRows,
} from './rows';
import type { Deciding } from '../../analysis/flow/model';
import { othersInWords, remedyInWords } from '../../analysis/flow/remedy';

/**
 * The workbench redraws a tree on the thread that also carries the slider's messages, so another answer to the same
 * question waits for a pause.
 */
const SLIDER_PAUSE_MS = 100;

/** The panel's answer as a tree. */
export class ImpactView extends Owner {
  private readonly tree = this.own(new RowTree('blastRadius.impact'));
  private drawnKey: string | undefined;

  constructor(
    private readonly session: Session,
    private readonly stopgap: Stopgap,
    private readonly readMarks: ReadMarks,
  ) {
    super();
    const redraw = this.own(new Debounced(SLIDER_PAUSE_MS, () => this.draw()));
    this.own(session.onDidChange(() => (this.shownKey === this.drawnKey ? redraw.schedule() : this.draw())));
    this.own(stopgap.onDidChange(() => this.draw()));
    this.own(readMarks.onDidChange(() => redraw.schedule()));
    this.own(
      this.tree.view.onDidChangeCheckboxState(({ items }) => {
        for (const [{ root, row }, state] of items) {
          if (row.tick) readMarks.set(root, row.tick.digest, state === vscode.TreeItemCheckboxState.Checked);
        }
      }),
    );
  }

  private get shownKey(): string | undefined {
    return this.session.shown?.inquiry.id;
  }

  private draw(): void {
    const { shown } = this.session;
    this.drawnKey = this.shownKey;
    if (this.stopgap.shown) return this.tree.show(partialContentOf(this.stopgap.shown));
    this.tree.show(shown && contentOf(shown, this.readMarks.of(shown.inquiry.root)));
  }
}

function partialContentOf({ root, answer }: NonNullable<Stopgap['shown']>): TreeContent {
  const rowOf = ({ symbol, place }: PartialUse): Row => ({ ...symbolRow(symbol, shortPlace(place)), place });
  const rows = partialGroups(answer).map(({ heading, count, uses }): Row => ({
    key: heading,
    label: heading,
    description: count,
    children: capped(uses, 'symbol', rowOf),
    expanded: true,
  }));
  return { key: 'partial', description: partialTitle(answer), message: partialNotice(answer), root, rows };
}

function contentOf({ inquiry, result, problem, note }: Shown, read: ReadonlySet<string>): TreeContent {
  return {
    key: inquiry.id,
    description: inquiry.title,
    message: [note?.text, result ? messageOf(result) : problem].filter(Boolean).join(' ') || undefined,
    versions: versionsOf(result?.impact),
    root: inquiry.root,
    rows: result ? rowsOf(inquiry, result, read) : [],
  };
}

function messageOf({ impact, verdict }: Result): string {
  if (verdict) return `${VERDICT_WORDS[verdict.verdict]}: ${plain(verdict.summary)}`;
  const unchecked = isReview(impact) && impact.unchecked.length > 0 && brokenVerdict(impact);
  if (isReview(impact) && !hasRadius(impact)) return [nothingChanged(impact), unchecked].filter(Boolean).join(' ');
  const { tier, reach, tests, gaps } = summaryOf(impact);
  const parts = isReview(impact)
    ? [...(impact.broken.length ? [counted(impact.broken.length, 'broken use')] : []), tier]
    : [tier, usagePhrase(impact.radius)];
  // The line is too long for the side bar, and should not break between a number and its noun.
  const summary = [...parts, ...reach.split(' · '), tests, gaps]
    .map((part) => part.replaceAll(' ', '\u00a0'))
    .join(' · ');
  const remarks = [
    isReview(impact) && impact.changes.length === 0 && nothingChanged(impact),
    isReview(impact) ? impact.advice : impact.radius.open && MAY_BE_USED_UNSEEN,
    unchecked,
    ...(isReview(impact) ? scopeNotes(impact) : []),
    impact.belowFloor > 0 && `Not listed: ${weakCount(impact.belowFloor)}.`,
  ].filter(Boolean);
  return remarks.length > 0 ? `${summary}. ${remarks.join(' ')}` : summary;
}

function rowsOf(
  { root, subject }: Inquiry,
  { impact, verdict, confirmed = [] }: Result,
  read: ReadonlySet<string>,
): Row[] {
  return [
    ...(verdict
      ? verdictRows(verdict, subject)
      : [...leadingGapRows(impact), ...(isReview(impact) ? reviewRows(root, impact, read) : []), ...walkRows(impact)]),
    ...group(
      'Confirmed by the language server',
      confirmed.map((site) => siteRow(site)),
      { icon: icon('verified'), expanded: true },
    ),
    ...gapRows(impact.gaps),
  ];
}

/** The gaps are at the end of the tree, which may be out of sight, so an open answer starts with its leading gap. */
function leadingGapRows(impact: Impact): Row[] {
  const gap = leadingGap(impact);
  if (!gap) return [];
  const row = reasonRow(gap);
  return [{ ...row, label: `Check first: ${row.label}`, icon: icon('question', 'problemsWarningIcon.foreground') }];
}

function stepRows(steps: VerdictStep[], isChain: boolean): Row[] {
  return steps.map((step, index) => ({
    ...siteRow(step, isChain ? `${index + 1}. ${step.label}` : step.label),
    description: `${plain(step.how)} · ${shortPlace(step)}`,
    tooltip: `${step.label}: ${plain(step.how)}\n${step.file}:${step.line}`,
    symbol: step.id?.startsWith('io:') ? undefined : step.id,
  }));
}

function decidingRow(deciding: Deciding): Row {
  const { file, line, reason, remedies } = deciding;
  return {
    key: 'deciding',
    label: 'Check first',
    description: plain(reason),
    tooltip: `${plain(reason)}\n${othersInWords(deciding)}`,
    icon: icon('question'),
    place: file === '.' ? undefined : { file, line: line ?? 1 },
    expanded: true,
    children: remedies.map((remedy, index) => {
      const [label, description] = [plain(remedyInWords(remedy)), JSON.stringify(remedy.add)];
      return { key: `${index}`, label, description, tooltip: `${label}\n${description}` };
    }),
  };
}

function verdictRows({ deciding, steps, possibleSteps = [] }: Verdict, subject: Subject): Row[] {
  const isChain = subject.kind !== 'flow' || subject.sink !== undefined;
  const heading = { icon: icon('list-ordered'), expanded: true };
  return [
    ...(deciding ? [decidingRow(deciding)] : []),
    ...group(isChain ? 'Steps' : 'Reached', stepRows(steps, isChain), heading),
    ...group('Possible steps', stepRows(possibleSteps, true), {
      ...heading,
      description: 'if the value passes through the first gap',
    }),
  ];
}

/** One group for each of the panel's columns, with the same count. */
function levelRows({ side, hop, code, tests }: Level, nodes: ReadonlyMap<string, ImpactNode>): Row[] {
  const items = [...code, ...tests];
  const rowOf = ({ key, symbol, step }: Item): Row => {
    const node = nodes.get(key);
    if (node) return nodeRow(node);
    // Past the node limit an answer describes only the step that leads to a symbol.
    const site = step?.edge.sites[0];
    const place = site && { ...site, file: (side === 'dependent' ? symbol : step.parent.symbol).file };
    return place ? { ...symbolRow(symbol, shortPlace(place)), place } : symbolRow(symbol);
  };
  // A bare number would run into that of the depth.
  const inCode = code.length > 0 && (hop > 1 ? counted(code.length, 'symbol') : formatNumber(code.length));
  const inTests = tests.length > 0 && `${formatNumber(tests.length)} in tests`;
  return group(SIDE_WORDS[side] + (hop > 1 ? `, depth ${hop}` : ''), capped(items, 'symbol', rowOf), {
    description: [inCode, inTests].filter(Boolean).join(' + '),
    icon: icon(side === 'dependent' ? 'call-incoming' : 'call-outgoing'),
    expanded: hop === 1 && items.length <= MOST_ROWS_OPEN,
  });
}

function walkRows(impact: Impact): Row[] {
  const { testFiles, widened, importSites } = impact;
  const nodes = new Map(impact.nodes.map((node) => [itemKey(node.direction, node.id), node]));
  const files = testFiles.map((file) => fileRow(file));
  const imports = importSites.map((site) => siteRow(site));
  return [
    ...entryRows(impact),
    ...levelsOf(impact).flatMap((level) => levelRows(level, nodes)),
    ...group('Tests', [...widenedRows(widened), ...files], {
      description: testCount(impact, impact.radius.open),
      tooltip: impact.moreTests ? `${MORE_TESTS} Find Tests lists them all.` : TESTS_HEADING,
      icon: icon('beaker'),
      runsTests: true,
      expanded: files.length <= MOST_ROWS_OPEN,
    }),
    ...group('Imports and re-exports', imports, { icon: icon('references') }),
  ];
}
