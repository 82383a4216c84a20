import type { Location, Log, Notification, ReportingDescriptor, Result } from 'sarif';
import type { Broken, ChangeReview } from '../../analysis/changes/model';
import { ADVICE, kindInWords, mainChanges } from '../../analysis/changes/wording';
import type { Radius } from '../../analysis/impact/model';
import { counted, filesReached, MAY_BE_USED_UNSEEN } from '../../analysis/wording';
import { groupBy } from '../../common/collections';
import type { PlaceOrFile } from '../../graph/model';
import { findingInWords } from '../../analysis/flow/forbidden';
import type { FlowFinding } from '../../analysis/flow/model';
import { remedyInWords } from '../../analysis/flow/remedy';
import { SETTINGS_FILE } from '../../common/settings';

/** Code scanning keeps 5,000 results of a run and 100 locations of a result, and rejects a file with many more. */
const LIMITS = { results: 5000, relatedLocations: 100 };
/** Code scanning shows a related location only where the message links to it. */
const MAX_LINKS = 10;
const LEVELS = ['error', 'warning', 'note'];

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
  'forbidden-flow': {
    level: 'error',
    title: 'Forbidden flow',
    text: 'Data gets from a source to a sink that the settings forbid, or that can no longer be ruled out.',
    help: 'Keep the value from the sink, name its sanitizer, or settle the gap in the settings.',
  },
  'unchecked-flow': {
    level: 'warning',
    title: 'Not checked for a forbidden flow',
    text: 'A source and sink that the settings forbid could not be asked about.',
    help: 'Correct "flow" in the settings.',
  },
} as const;
type RuleId = keyof typeof RULES;

/** A change of tier 1 is only reported if its radius is open. */
const RULE_OF_TIER = { 1: 'open-change', 2: 'module-level-change', 3: 'systemic-change' } as const;

export function reviewSarif(review: ChangeReview, version: string | undefined, limits = LIMITS): Log {
  const { description, radius, broken, unchecked, untested, gaps } = review;
  // Nothing depended on a new symbol, so its open radius alone is not worth an annotation.
  const wide = mainChanges(review).filter(
    ({ change, radius }) => radius.tier > 1 || (radius.open && change !== 'added'),
  );
  // A template or the like has no symbols, so the file itself is what changed.
  const withSymbols = new Set(review.changes.map(({ file }) => file));
  const dataFiles = review.files.filter(
    ({ file, radius }) => !withSymbols.has(file) && (radius.tier > 1 || radius.open),
  );
  const results = [
    ...brokenResults(broken, limits.relatedLocations),
    ...(review.flows?.pairs ?? []).flatMap((finding) => (finding.fails ? flowResult(finding, review) : [])),
    ...(review.flows?.unchecked ?? []).map((gap) => result('unchecked-flow', gap, `Not checked: ${gap.reason}.`)),
    ...unchecked.map((gap) => result('unchecked-use', gap, `Not checked for broken uses: ${gap.reason}.`)),
    ...wide.map((change) =>
      radiusResult(
        { file: change.file, line: change.editedLine ?? change.line },
        `${change.id} (${kindInWords(change)})`,
        change.radius,
      ),
    ),
    ...dataFiles.map(({ file, radius }) => radiusResult({ file }, file, radius)),
    ...untested.map((caller) =>
      result('untested-caller', caller, `${caller.label} calls changed code, and no test is known to reach it.`),
    ),
  ].sort((a, b) => LEVELS.indexOf(a.level!) - LEVELS.indexOf(b.level!));
  const omitted = results.splice(limits.results).length;
  const toolExecutionNotifications: Notification[] = gaps.slice(0, limits.results).map((gap) => ({
    level: 'note',
    message: message(gap.reason),
    locations: [location(gap)],
  }));
  if (omitted) {
    const text = `Left out ${counted(omitted, 'result')}, the least severe. \`diff --json\` has all.`;
    toolExecutionNotifications.unshift({ level: 'warning', message: message(text) });
  }
  return {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Blast Radius', semanticVersion: version, rules: describeRules() } },
        invocations: [{ executionSuccessful: true, toolExecutionNotifications }],
        columnKind: 'utf16CodeUnits',
        results,
        properties: { description, radius, risk: review.risk, brokenUses: broken.length },
      },
    ],
  };
}

/**
 * A pull request shows only the results on its own lines. So the uses that one edit broke are one result, at that edit,
 * with the uses as its related locations.
 */
function brokenResults(broken: readonly Broken[], maxRelated: number): Result[] {
  const sentence = (use: Broken): string => `Broken: ${use.reason}.`;
  const groups = groupBy(broken, (use) => (use.cause ? JSON.stringify([use.id, use.cause]) : use));
  return Array.from(groups.values(), (uses) => {
    const first = uses[0]!;
    if (!first.cause) return result('broken-use', first, sentence(first));
    const related = uses.slice(0, maxRelated);
    const links = related.slice(0, MAX_LINKS).map(({ file, line, reason }, index) => {
      return `[${message(`${file}:${line}`).text}](${index + 1}): ${message(reason).text}.`;
    });
    const rest = uses.length > links.length ? [`And ${uses.length - links.length} more.`] : [];
    const headline = message(`The change to ${first.id} breaks ${counted(uses.length, 'use')}.`).text;
    return {
      ...result('broken-use', first.cause, ''),
      message: { text: [headline, ...links, ...rest].join('\n') },
      relatedLocations: related.map((use, index) => ({
        id: index + 1,
        ...location(use),
        message: message(sentence(use)),
      })),
    };
  });
}

/** A pull request shows only the results on its own lines, so this is at the path's last step in changed code. */
function flowResult(finding: FlowFinding, { changes }: ChangeReview): Result {
  const { steps, deciding } = finding;
  const headline = `Forbidden flow: ${findingInWords(finding)}.`;
  if (deciding) {
    const remedies = deciding.remedies.map((remedy) => `${remedyInWords(remedy)} ${JSON.stringify(remedy.add)}`);
    const place = deciding.file === '.' ? { file: SETTINGS_FILE } : { file: deciding.file, line: deciding.line };
    return result('forbidden-flow', place, [headline, `Check first: ${deciding.reason}.`, ...remedies].join('\n'));
  }
  const changed = new Set(changes.map(({ id }) => id));
  const locations = steps.map((step) => ({ location: { ...location(step), message: message(`It ${step.how}.`) } }));
  const text = [headline, ...steps.slice(-MAX_LINKS).map(({ file, line, how }) => `${file}:${line} ${how}`)].join('\n');
  return {
    ...result('forbidden-flow', steps.findLast(({ id }) => changed.has(id)) ?? steps.at(-1)!, text),
    codeFlows: [{ threadFlows: [{ locations }] }],
  };
}

function radiusResult(place: PlaceOrFile, subject: string, radius: Radius): Result {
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

function result(ruleId: RuleId, place: PlaceOrFile, text: string): Result {
  const ruleIndex = Object.keys(RULES).indexOf(ruleId);
  return { ruleId, ruleIndex, level: RULES[ruleId].level, message: message(text), locations: [location(place)] };
}

/** In a message, square brackets make a link and braces a placeholder. */
function message(text: string): { text: string } {
  return { text: text.replace(/[[\]]/g, '\\$&').replace(/[{}]/g, '$&$&') };
}

function location({ file, line, column }: PlaceOrFile): Location {
  const uri = file.split('/').map(encodeURIComponent).join('/');
  const region = line ? { startLine: line, startColumn: column } : undefined;
  return { physicalLocation: { artifactLocation: { uri, uriBaseId: '%SRCROOT%' }, region } };
}
