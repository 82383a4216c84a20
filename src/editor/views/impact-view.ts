import type { Change, ChangeReview } from '../../analysis/changes/model';
import { kindInWords, mainChanges, nothingChanged, outsideInWords } from '../../analysis/changes/wording';
import { groupBy } from '../../common/collections';
import type { Impact, ImpactNode } from '../../analysis/impact/model';
import { isReview } from '../../view/items';
import { labelOfId } from '../../view/labels';
import type { Result, Verdict, VerdictStep } from '../../view/protocol';
import {
  counted,
  filesReached,
  MAY_BE_USED_UNSEEN,
  MORE_TESTS,
  shortTier,
  testCount,
  TESTS_HEADING,
} from '../../analysis/wording';
import { brokenVerdict, hasRadius, leadingGap, UNCHECKED_HEADING, UNTESTED_HEADING } from '../../prompts/caveats';
import { summaryOf } from '../../view/words';
import { Debounced, Owner } from '../lifetime';
import type { Session, Shown } from '../session/session';
import { keyOf, type Subject } from '../session/subject';
import { RowTree, type Row, type TreeContent } from './row-tree';
import {
  entryRows,
  fileRow,
  gapRows,
  group,
  icon,
  kindIcon,
  MOST_ROWS_OPEN,
  nodeRow,
  plain,
  reasonRow,
  shortPlace,
  siteRow,
  symbolRow,
  widenedRows,
} from './rows';

/**
 * The workbench redraws a tree on the thread that also carries the slider's messages, so redrawing waits for a pause.
 */
const SLIDER_PAUSE_MS = 100;

/** The panel's answer as a tree. */
export class ImpactView extends Owner {
  private readonly tree = this.own(new RowTree('blastRadius.impact'));

  constructor(session: Session) {
    super();
    const redraw = this.own(
      new Debounced(SLIDER_PAUSE_MS, () => this.tree.show(session.shown && contentOf(session.shown))),
    );
    this.own(session.onDidChange(() => redraw.schedule()));
  }

  reveal(): Promise<void> {
    return this.tree.reveal(true);
  }
}

function contentOf({ inquiry, result, problem }: Shown): TreeContent {
  return {
    key: keyOf(inquiry),
    description: inquiry.title,
    message: result ? messageOf(result) : problem,
    sections: [{ root: inquiry.root, rows: result ? rowsOf(inquiry.subject, result) : [] }],
  };
}

function messageOf({ impact, verdict }: Result): string {
  if (verdict) return `${verdict.verdict}: ${plain(verdict.summary)}`;
  const unchecked = isReview(impact) && impact.unchecked.length > 0 && brokenVerdict(impact);
  if (isReview(impact) && !hasRadius(impact)) return [nothingChanged(impact), unchecked].filter(Boolean).join(' ');
  const hidden = [
    impact.truncated && `${counted(impact.total - impact.nodes.length, 'symbol')} over the node limit`,
    impact.belowFloor > 0 && `${counted(impact.belowFloor, 'symbol')} under the score floor`,
  ].filter(Boolean);
  // The line is too long for the side bar, and should not break between a number and its noun.
  const summary = Object.values(summaryOf(impact))
    .map((part) => part.replaceAll(' ', '\u00a0'))
    .join(' · ');
  const remarks = [
    isReview(impact) && impact.changes.length === 0 && nothingChanged(impact),
    isReview(impact) ? impact.advice : impact.radius.open && MAY_BE_USED_UNSEEN,
    unchecked,
    isReview(impact) && impact.outsideRoot > 0 && outsideInWords(impact),
    hidden.length > 0 && `Not listed: ${hidden.join(', ')}.`,
  ].filter(Boolean);
  return remarks.length > 0 ? `${summary}. ${remarks.join(' ')}` : summary;
}

function rowsOf(subject: Subject, { impact, verdict, confirmed = [] }: Result): Row[] {
  return [
    ...(verdict
      ? verdictRows(verdict, subject)
      : [...leadingGapRows(impact), ...(isReview(impact) ? reviewRows(impact) : []), ...walkRows(impact)]),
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

function verdictRows({ steps, possibleSteps = [] }: Verdict, subject: Subject): Row[] {
  const isChain = subject.kind !== 'flow' || subject.sink !== undefined;
  const heading = { icon: icon('list-ordered'), expanded: true };
  return [
    ...group(isChain ? 'Steps' : 'Reached', stepRows(steps, isChain), heading),
    ...group('Possible steps', stepRows(possibleSteps, true), {
      ...heading,
      description: 'if the value passes through the first gap',
    }),
  ];
}

/** The files of tests are not counted here, since their heading has the count that every view shows. */
function describeLevel(level: ImpactNode[]): string {
  const files = level.every(({ isTest }) => isTest) ? 0 : new Set(level.map(({ file }) => file)).size;
  return counted(level.length, 'symbol') + (files > 1 ? ` in ${counted(files, 'file')}` : '');
}

function byDepth(nodes: ImpactNode[]): Row[] {
  return [...groupBy(nodes, ({ depth }) => depth)]
    .sort(([a], [b]) => a - b)
    .flatMap(([depth, level], index) =>
      group(`Depth ${depth}`, level.map(nodeRow), {
        description: describeLevel(level),
        expanded: index === 0 && level.length <= MOST_ROWS_OPEN,
      }),
    );
}

function walkRows(impact: Impact): Row[] {
  const { nodes, testFiles, widened, importSites } = impact;
  const dependents = nodes.filter(({ direction, isTest }) => direction === 'dependent' && !isTest);
  const tests = nodes.filter(({ direction, isTest }) => direction === 'dependent' && isTest);
  const dependencies = nodes.filter(({ direction }) => direction === 'dependency');
  const files = testFiles.map((file) => fileRow(file));
  const imports = importSites.map((site) => siteRow(site));
  return [
    ...entryRows(impact),
    ...group('Dependents', byDepth(dependents), {
      size: dependents.length,
      icon: icon('call-incoming'),
      expanded: true,
    }),
    ...group('Dependencies', byDepth(dependencies), {
      size: dependencies.length,
      icon: icon('call-outgoing'),
      expanded: true,
    }),
    ...group('Tests', [...byDepth(tests), ...group(TESTS_HEADING, files), ...widenedRows(widened)], {
      description: testCount(impact, impact.radius.open),
      ...(impact.moreTests && { tooltip: `${MORE_TESTS} Find Tests lists them all.` }),
      icon: icon('beaker'),
      expanded: true,
    }),
    ...group('Imports and re-exports', imports, { icon: icon('references') }),
  ];
}

function changeRow(change: Change): Row {
  const { id, file, line, radius, before, after } = change;
  const difference = before === undefined ? [] : [`Before: ${before}`, `After: ${after}`];
  return {
    key: id,
    label: labelOfId(id),
    description: `${kindInWords(change)} · ${shortTier(radius)} · ${filesReached(radius)}`,
    tooltip: [`${file}:${line}`, ...difference].join('\n'),
    icon: kindIcon(change.kind),
    place: { file, line },
    symbol: change.change === 'removed' ? undefined : id,
  };
}

function reviewRows(review: ChangeReview): Row[] {
  const { broken, unchecked, untested } = review;
  const changes = mainChanges(review);
  return [
    ...group(
      'Broken uses',
      broken.map((use) => ({ ...siteRow(use), description: plain(use.reason), tooltip: plain(use.reason) })),
      { icon: icon('error', 'problemsErrorIcon.foreground'), expanded: broken.length <= MOST_ROWS_OPEN },
    ),
    ...group(UNCHECKED_HEADING, unchecked.map(reasonRow), {
      icon: icon('warning', 'problemsWarningIcon.foreground'),
      expanded: unchecked.length <= MOST_ROWS_OPEN,
    }),
    ...group('Changes', changes.map(changeRow), { icon: icon('diff'), expanded: changes.length <= MOST_ROWS_OPEN }),
    ...group(
      UNTESTED_HEADING,
      untested.map((symbol) => symbolRow(symbol)),
      { icon: icon('warning', 'problemsWarningIcon.foreground') },
    ),
  ];
}
