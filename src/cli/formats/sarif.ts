import type { Location, Log, ReportingDescriptor, Result } from 'sarif';
import type { ChangeReview } from '../../changes/model';
import { ADVICE, kindInWords, mainChanges } from '../../changes/wording';
import { counted } from '../../impact/wording';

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
    title: 'Caller that no test reaches',
    text: 'This calls changed code directly, and no test was found that can run it.',
    help: 'Check it by hand, or add a test.',
  },
} as const;
type RuleId = keyof typeof RULES;

export function reviewSarif(review: ChangeReview, version: string | undefined): Log {
  const { description, radius, broken, untested, gaps } = review;
  const wide = mainChanges(review).filter((change) => change.radius.tier > 1);
  const results = [
    ...broken.map((use) => result('broken-use', use, `Broken: ${use.reason}.`)),
    ...wide.map((change) => {
      const { id, radius } = change;
      const text = `${id} (${kindInWords(change)}) reaches ${counted(radius.files, 'other file')}. ${ADVICE[radius.tier]}`;
      return result(radius.tier === 3 ? 'systemic-change' : 'module-level-change', change, text);
    }),
    ...untested.map((caller) =>
      result('untested-caller', caller, `${caller.label} calls changed code, and no test reaches it.`),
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
