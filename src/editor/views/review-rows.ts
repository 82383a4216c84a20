// The rows with which the Impact view starts for a review.
import type { Change, ChangeReview } from '../../analysis/changes/model';
import { furtherReasons, kindInWords, mainChanges, ownedFiles, OWNERS_HEADING } from '../../analysis/changes/wording';
import { capitalized, filesReached, shortTier } from '../../analysis/wording';
import { UNCHECKED_HEADING, UNTESTED_HEADING } from '../../prompts/caveats';
import { labelOfId } from '../../view/labels';
import { formatNumber, namedTier } from '../../view/words';
import { destinationOfChange, diffDestination, versionsOfChange } from '../review/navigation';
import type { Root } from '../workspace/root';
import type { Row } from './row-tree';
import { capped, fileRow, group, icon, kindIcon, MOST_ROWS_OPEN, plain, reasonRow, siteRow, symbolRow } from './rows';

/** How many changes of a long review are in view at first. */
const RISKIEST = 10;

/** @param read The digests of the changes that are ticked off. */
export function reviewRows(root: Root, review: ChangeReview, read: ReadonlySet<string>): Row[] {
  const { broken, unchecked, untested } = review;
  const changes = mainChanges(review).map((change) => changeRow(root, review, change, read));
  const warning = icon('warning', 'problemsWarningIcon.foreground');
  return [
    ...group(
      'Broken uses',
      broken.map((use) => ({ ...siteRow(use), description: plain(use.reason), tooltip: plain(use.reason) })),
      { icon: icon('error', 'problemsErrorIcon.foreground'), expanded: broken.length <= MOST_ROWS_OPEN },
    ),
    ...group(UNCHECKED_HEADING, unchecked.map(reasonRow), {
      icon: warning,
      expanded: unchecked.length <= MOST_ROWS_OPEN,
    }),
    ...changeGroups(changes),
    ...group('Changed files not analysed', unanalysedRows(root, review), { icon: icon('files') }),
    ...group(
      UNTESTED_HEADING,
      untested.map((symbol) => symbolRow(symbol)),
      { icon: warning },
    ),
    ...ownerRows(review),
  ];
}

/** A long list is split, so that its riskiest changes are in view and the other headings too. */
function changeGroups(changes: Row[]): Row[] {
  const shown = changes.length <= MOST_ROWS_OPEN ? changes.length : RISKIEST;
  const ticked = changes.filter(({ tick }) => tick?.isSet).length;
  const count = [
    formatNumber(changes.length) + (shown < changes.length ? `, the ${shown} riskiest` : ''),
    ...(ticked > 0 ? [`${formatNumber(ticked)} read`] : []),
  ];
  const heading = {
    tooltip: 'Riskiest first. A click opens the diff, and a tick marks a change as read.',
    icon: icon('diff'),
  };
  return [
    ...group('Changes', changes.slice(0, shown), {
      ...heading,
      description: count.join(' · '),
      runsTests: true,
      expanded: true,
    }),
    ...group('Other changes', changes.slice(shown), heading),
  ];
}

function changeRow(root: Root, { versions }: ChangeReview, change: Change, read: ReadonlySet<string>): Row {
  const { id, file, line, radius, reasons, before, after } = change;
  const digest = versionsOfChange(versions, change)?.digest;
  const tooltip = [
    `${file}:${line}`,
    capitalized(reasons.join(', ')),
    `${namedTier(radius)}: reaches ${filesReached(radius)}`,
    ...(before === undefined ? [] : [`Before: ${before}`, `After: ${after}`]),
  ];
  return {
    key: `${change.change} ${id}`,
    label: labelOfId(id),
    description: [kindInWords(change), ...furtherReasons(change), shortTier(radius)].join(' · '),
    tooltip: tooltip.filter(Boolean).join('\n'),
    icon: kindIcon(change.kind),
    destination: destinationOfChange(root, versions, change),
    symbol: change.change === 'removed' ? undefined : id,
    tick: digest === undefined ? undefined : { digest, isSet: read.has(digest) },
  };
}

function unanalysedRows(root: Root, { unanalysed, versions }: ChangeReview): Row[] {
  return unanalysed.map(({ file, reason }) => ({
    ...fileRow(file),
    description: plain(reason),
    tooltip: `${file}\n${plain(reason)}`,
    destination: versions && diffDestination(root, versions, { file, line: 1 }),
  }));
}

function ownerRows({ owners, ownersProblem }: ChangeReview): Row[] {
  const rows = owners.map((each): Row => ({
    key: each.owner,
    label: each.owner,
    description: ownedFiles(each),
    icon: icon('person'),
    children: capped(each.files, 'file', fileRow),
  }));
  return group(OWNERS_HEADING, [...rows, ...(ownersProblem ? [reasonRow(ownersProblem)] : [])], {
    description: ownersProblem && !rows.length ? 'not known' : formatNumber(rows.length),
    tooltip: 'Who CODEOWNERS names for the files that the change edits or reaches',
    icon: icon('organization'),
  });
}
