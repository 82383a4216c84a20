// The card's "Radius" field. The author may write around the generated sentences, so a refresh finds them by pattern.
import { code } from '../analysis/changes/markdown-text';
import { ADVICE, MEND_FIRST } from '../analysis/changes/wording';
import type { Impact, Widening } from '../analysis/impact/model';
import {
  capitalized,
  entryCount,
  filesReached,
  MAY_BE_USED_UNSEEN,
  testCount,
  tierPhrase,
  WIDENED,
} from '../analysis/wording';
import { escapeRegExp } from '../common/strings';
import { leadingGap } from '../prompts/caveats';
import { listsEveryTest } from './test-rows';

const HAS_GAPS = 'But the graph has gaps here, which may hide more.';
const CHECK_FIRST = 'Check first';
const ENTRY_POINTS = 'Entry points';
/** The card names this many, and counts them all. */
const MAX_ENTRIES = 10;
const SOME_TESTS = 'The card lists only the known ones, so run the whole selection of affected tests.';

const HEADLINE =
  'Tier \\d( \\([a-z-]+\\)| or higher)? · reaches (at least )?([\\d,]+ other files?|its own file)' +
  '( · ([\\d,]+ test files?( \\(widened\\))?|tests unknown))?';
/** The sentences that may follow the headline. Each is fixed text, apart from counts and code spans. */
const SENTENCES = [
  ...[...Object.values(ADVICE), MEND_FIRST, HAS_GAPS, MAY_BE_USED_UNSEEN, SOME_TESTS].map(escapeRegExp),
  ...[CHECK_FIRST, WIDENED].map((lead) => `${escapeRegExp(lead)}: \`[^\`]+\`\\.`),
  `${ENTRY_POINTS} \\([\\w ,]+\\): \`[^\`]+\`(, \`[^\`]+\`)*( and others)?\\.`,
];
const OUR_WORDS = new RegExp(`${HEADLINE}(\\.( (${SENTENCES.join('|')}))*)?`, 'i');

/** The field's value with the generated sentences brought up to date. */
export function refreshRadius(value: string, impact: Impact, isBroken: boolean): string {
  const words = radiusInWords(impact, isBroken);
  return OUR_WORDS.test(value) ? value.replace(OUR_WORDS, () => words) : `${words} ${value}`.trim();
}

function radiusInWords(impact: Impact, isBroken: boolean): string {
  const { radius, gaps, widened } = impact;
  const { tier, open } = radius;
  const gap = leadingGap(impact);
  return [
    `${capitalized(tierPhrase(radius))} · reaches ${filesReached(radius, 'other file')} · ${testCount(impact, open)}.`,
    entriesInWords(impact),
    isBroken && MEND_FIRST,
    (tier > 1 || !(open || isBroken)) && ADVICE[tier],
    open ? MAY_BE_USED_UNSEEN : tier < 3 && gaps.length > 0 && HAS_GAPS,
    gap && `${CHECK_FIRST}: ${reasonSpan(gap)}.`,
    impact.testFiles.length > 0 && widened[0] && `${WIDENED}: ${reasonSpan(widened[0])}.`,
    !listsEveryTest(impact) && SOME_TESTS,
  ]
    .filter(Boolean)
    .join(' ');
}

function entriesInWords(impact: Impact): string | false {
  const { entries } = impact;
  const named = entries.slice(0, MAX_ENTRIES).map(({ label }) => code(label.replaceAll('`', '')));
  const others = entries.length > MAX_ENTRIES ? ' and others' : '';
  return named.length > 0 && `${ENTRY_POINTS} (${entryCount(impact)}): ${named.join(', ')}${others}.`;
}

function reasonSpan({ file, line, reason }: Widening): string {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  return code((place + reason).replaceAll('`', ''));
}
