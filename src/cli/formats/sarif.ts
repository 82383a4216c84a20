import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import type { ChangeReview } from '../../analysis/changes/model';
import { ADVICE, kindInWords, mainChanges } from '../../analysis/changes/wording';
import type { Radius } from '../../analysis/impact/model';
import { filesReached, MAY_BE_USED_UNSEEN } from '../../analysis/wording';

const RULES = {
  'broken-use': {
    level: 'error',
    title: 'Broken use',
    text: 'A call or import that the change left behind: what it names is gone, or its arguments no longer fit.',
    help: 'Update the use, or keep what it depends on.',
  },
  'systemic-change': {
    level: 'warning',
    title: 'Systemic change (tier 3)',
    text: 'Code in many other files depends on this changed symbol.',
    help: ADVICE[3],
  },
  'module-level-change': {
    level: 'note',
    title: 'Module-level change (tier 2)',
    text: 'Code in several other files depends on this changed symbol.',
    help: ADVICE[2],
  },
  'untested-caller': {
    level: 'note',
    title: 'Caller with no known test',
    text: 'This calls changed code directly, and no test was found that can run it.',
    help: 'Check it by hand, or add a test.',
  },
  'open-change': {
    level: 'note',
    title: 'Change that may reach more than is known (tier 1 or higher)',
    text: 'Code that Blast Radius cannot see, such as a framework, may use this changed symbol or one of its dependents.',
    help: 'Check the gaps, which are among the notifications of this run.',
  },
  'unchecked-use': {
    level: 'warning',
    title: 'Not checked for broken uses',
    text: 'The search for broken uses could not be made here, so something may be broken.',
    help: 'Remove the cause, or check the uses with a compiler.',
  },
} as const;
type RuleId = keyof typeof RULES;

/** A change of tier 1 is only reported if its radius is open. */
const RULE_OF_TIER = { 1: 'open-change', 2: 'module-level-change', 3: 'systemic-change' } as const;

export function reviewSarif(review: ChangeReview, version: string | undefined): Log {
  const { description, radius, broken, unchecked, untested, gaps } = review;
  // Nothing relied on a new symbol, so its open radius alone is not worth an annotation.
  const wide = mainChanges(review).filter(
    ({ change, radius }) => radius.tier > 1 || (radius.open && change !== 'added'),
  );
  // A template or the like has no symbols, so the file itself is what changed.
  const withSymbols = new Set(review.changes.map(({ file }) => file));
  const dataFiles = review.files.filter(
    ({ file, radius }) => !withSymbols.has(file) && (radius.tier > 1 || radius.open),
  );
  const results = [
    ...broken.map((use) => result('broken-use', use, `Broken: ${use.reason}.`)),
    ...unchecked.map((gap) => result('unchecked-use', gap, `Not checked for broken uses: ${gap.reason}.`)),
    ...wide.map((change) => radiusResult(change, `${change.id} (${kindInWords(change)})`, change.radius)),
    ...dataFiles.map(({ file, radius }) => radiusResult({ file }, file, radius)),
    ...untested.map((caller) =>
      result('untested-caller', caller, `${caller.label} calls changed code, and no test is known to reach it.`),
    ),
  ];
  const toolExecutionNotifications = gaps.map((gap) => ({
    level: 'note' as const,
    message: message(gap.reason),
    locations: [location(gap)],
  }));
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Blast Radius', semanticVersion: version, rules: describeRules() } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results,
        properties: { description, radius },
      },
    ],
  };
}

function radiusResult(place: Place, subject: string, radius: Radius): Result {
  const sentences = [
    `${subject} reaches ${filesReached(radius, 'other file')}.`,
    radius.open && MAY_BE_USED_UNSEEN,
    radius.tier > 1 && ADVICE[radius.tier],
  ];
  return result(RULE_OF_TIER[radius.tier], place, sentences.filter(Boolean).join(' '));
}

function describeRules(): ReportingDescriptor[] {
  return Object.entries(RULES).map(([id, { level, title, text, help }]) => ({
    id,
    shortDescription: { text: title },
    fullDescription: { text },
    help: { text: help },
    defaultConfiguration: { level },
  }));
}

interface Place {
  file: string;
  line?: number;
  column?: number;
}

function result(ruleId: RuleId, place: Place, text: string): Result {
  const ruleIndex = Object.keys(RULES).indexOf(ruleId);
  return { ruleId, ruleIndex, level: RULES[ruleId].level, message: message(text), locations: [location(place)] };
}

/** In a message, square brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function location({ file, line, column }: Place): Location {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  const region = line ? { startLine: line, startColumn: column } : undefined;
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}
