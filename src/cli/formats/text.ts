import type { Change, ChangeReview } from '../../analysis/changes/model';
import {
  furtherReasons,
  kindInWords,
  mainChanges,
  nothingChanged,
  scopeNotes,
  ownedFiles,
  OWNERS_HEADING,
  RISK_TONES,
  riskLabel,
} from '../../analysis/changes/wording';
import { capitalized, shortTier, tierPhrase } from '../../analysis/wording';
import { brokenVerdict, gapsInCode, hasRadius, UNCHECKED_HEADING, UNTESTED_HEADING } from '../../prompts/caveats';
import { plain, style } from '../output';
import {
  entryLines,
  gapLines,
  headline,
  hiddenLines,
  HINT,
  leadingGapLines,
  nodeBlocks,
  shortLabel,
  testLines,
  type TextOptions,
} from '../text/impact';
import { blocks, clipped, place, section, table } from '../text/layout';
import { forbiddenFlowLines } from '../text/flow';

const MAX_CHANGES = 30;
const MAX_ROWS = 15;
const TONE_STYLES = { error: style.red, warning: style.yellow, ok: style.green };

export function reviewText(review: ChangeReview, options: TextOptions = {}): string {
  const { broken, unchecked, untested, unanalysed } = review;
  const list = (heading: string, rows: string[][], limit = MAX_ROWS): string[] =>
    section(`${heading} (${rows.length})`, clipped(table(rows), options.all ? Infinity : limit, HINT));
  return blocks(
    [...verdictLines(review), ...(unchecked.length ? [style.yellow(brokenVerdict(review))] : [])],
    list(
      style.red('Broken uses'),
      broken.map((use) => [place(use), plain(use.reason)]),
      Infinity,
    ),
    list(
      style.yellow(UNCHECKED_HEADING),
      unchecked.map((gap) => [place(gap), plain(gap.reason)]),
    ),
    forbiddenFlowLines(review.flows),
    changeLines(mainChanges(review), options),
    ...nodeBlocks(review, 'dependent', options),
    entryLines(review, options),
    list(
      UNTESTED_HEADING,
      untested.map((caller) => [shortLabel(caller.label), place(caller)]),
    ),
    testLines(review, options),
    list(
      OWNERS_HEADING,
      review.owners.map((owner) => [plain(owner.owner), ownedFiles(owner)]),
    ),
    review.ownersProblem ? [style.yellow(plain(review.ownersProblem.reason))] : [],
    list(
      'Changed, but not analysed',
      unanalysed.map(({ file, reason }) => [place({ file }), style.dim(plain(reason))]),
    ),
    gapLines(gapsInCode(review), options),
    [...hiddenLines(review), ...scopeNotes(review).map(plain)],
  );
}

function verdictLines(review: ChangeReview): string[] {
  const subject = review.changes.length
    ? style.dim(plain(`Comparing ${review.description}`))
    : plain(nothingChanged(review));
  if (!hasRadius(review)) return [subject];
  const tier = capitalized(tierPhrase(review.radius));
  const verdict = TONE_STYLES[RISK_TONES[review.risk]](review.broken.length ? `${riskLabel(review)} · ${tier}` : tier);
  return [subject, headline(review, verdict), review.advice, ...leadingGapLines(review)];
}

function changeLines(changes: readonly Change[], { all }: TextOptions): string[] {
  const shown = all ? changes : changes.slice(0, MAX_CHANGES);
  const rows = table(
    shown.map((change) => {
      const { id, file, kind, radius } = change;
      const tier = radius.files || radius.open ? shortTier(radius) : '';
      const label = kind === 'file' ? style.dim('(file)') : shortLabel(id.slice(file.length + 1));
      return [kindInWords(change), label, place(kind === 'file' ? { file } : change), style.dim(tier)];
    }),
  );
  const lines = shown.flatMap((change, index) => {
    const reasons = furtherReasons(change).join(' · ');
    return [rows[index]!, ...detailLines(change), ...(reasons ? [`      ${reasons}`] : [])];
  });
  const rest = changes.length - shown.length;
  return section(`Changes (${changes.length})`, [
    ...lines,
    ...(rest ? [style.dim(`  … and ${rest} more (${HINT})`)] : []),
  ]);
}

function detailLines({ change, renumbered, before = '', after = '' }: Change): string[] {
  if (change === 'moved') return [style.dim(`      from ${plain(before)}`)];
  return change === 'signature' || renumbered
    ? [style.red(`      - ${plain(before)}`), style.green(`      + ${plain(after)}`)]
    : [];
}
