// The card's format. A card that was valid stays valid: a new field, column or section is optional, or the version rises.
import { table } from '../analysis/changes/markdown-text';

export const FORMAT_VERSION = 1;

/** The fields that a refresh fills. */
const GENERATED_FIELDS = {
  format: 'Card format',
  commit: 'Made at',
  radius: 'Radius',
  search: 'Text search',
} as const;

/** The fields that the author must fill. */
export const AUTHOR_FIELDS = {
  issue: 'Issue',
  intent: 'Intended behaviour change',
  forbidden: 'Forbidden behaviour change',
  dependency: 'New dependency allowed',
  rollback: 'Rollback',
} as const;

export const FIELDS = { ...GENERATED_FIELDS, ...AUTHOR_FIELDS };
export type FieldName = keyof typeof FIELDS;

export const COLUMNS = {
  symbol: 'Symbol',
  aliases: 'Also known as',
  before: 'Signature before',
  after: 'Signature after',
  site: 'Site',
  holder: 'In',
  class: 'Class',
  code: 'Code',
  reason: 'Reason',
  oldObservable: 'Old observable',
  newObservable: 'New observable',
  owner: 'Owner test',
  test: 'Test',
  must: 'Must',
} as const;
export type Column = keyof typeof COLUMNS;

/** The first column tells a section's own table from any that the author adds. */
export const SECTIONS = {
  symbols: { title: 'Symbols', columns: ['symbol', 'aliases', 'before', 'after'] },
  contract: { title: 'Contract', columns: ['site', 'holder', 'oldObservable', 'newObservable', 'owner'] },
  sites: { title: 'Sites', columns: ['site', 'holder', 'class', 'code'] },
  tests: { title: 'Tests', columns: ['test', 'must'] },
  excluded: { title: 'Excluded sites', columns: ['site', 'holder', 'code', 'reason'] },
} as const satisfies Record<string, { title: string; columns: readonly Column[] }>;
export type SectionName = keyof typeof SECTIONS;

export const OPTIONAL_COLUMNS: readonly Column[] = ['aliases', 'holder', 'code'];

export const NO_SYMBOL = { before: 'new', after: 'removed' } as const;
export const TOP_LEVEL = '(top level)';
export const REMOVED_MARK = '(removed)';
export const MUST = { change: 'change', pass: 'stay green' } as const;

export const EXCLUSIONS = {
  generated: 'generated file',
  unreachable: 'no import can reach the symbol',
  namesake: 'names another symbol',
} as const;

export function emptyTable(section: SectionName): string {
  return table(
    SECTIONS[section].columns.map((column) => COLUMNS[column]),
    [],
  );
}

const section = (name: SectionName, hint: string): string =>
  `## ${SECTIONS[name].title}\n\n<!-- ${hint} -->\n\n${emptyTable(name)}`;

export const EMPTY_CARD = `# Blast-radius card

- **${FIELDS.radius}:**
- **${FIELDS.commit}:**
- **${FIELDS.search}:**
- **${FIELDS.format}:** ${FORMAT_VERSION}

## Intent

- **${FIELDS.issue}:** <!-- a link -->
- **${FIELDS.intent}:** <!-- one sentence -->
- **${FIELDS.forbidden}:** <!-- what must stay as it is -->
- **${FIELDS.dependency}:** <!-- yes or no -->
- **${FIELDS.rollback}:** <!-- how to undo it -->

${section('symbols', 'Write the signature that you plan, or refresh the card after the edit.')}

${section('contract', 'What each caller can observe. Leave the new one empty, or write "same", where it does not change.')}

${section('sites', 'To leave a site out, move its row to the excluded sites and give a reason.')}

${section('tests', `Each must either "${MUST.change}" or "${MUST.pass}".`)}

${section('excluded', 'Each needs a reason.')}
`;
