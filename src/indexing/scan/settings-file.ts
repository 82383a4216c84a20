import { DEFAULT_SETTINGS, SETTINGS_FILE, type Settings } from '../../common/settings';
import { FRAMEWORKS_KEY, LIBRARIES_KEY } from '../../frameworks/users/read';
import { EDGE_KINDS } from '../../graph/model';
import type { SkippedFile } from '../snapshot';
import type { Content } from './source-text';

/** The first is for editors, and the others are checked where they are used (frameworks/users). */
const OTHER_KEYS = ['$schema', FRAMEWORKS_KEY, LIBRARIES_KEY];

interface Check {
  /** Completes "must be ...". */
  expected: string;
  accepts(value: unknown): boolean;
  /** The same as a JSON schema, for the editor. */
  schema: object;
}
/** Mirrors the settings, so that the compiler asks for a check of each new one. */
type Checks<T> = {
  [Key in keyof T]-?: T[Key] extends unknown[] | number | Record<string, string[]> ? Check : Checks<T[Key]>;
};
type Fields = Record<string, unknown>;

const GLOBS: Check = {
  expected: 'a list of globs',
  accepts: (value) => Array.isArray(value) && value.every((glob) => typeof glob === 'string' && glob.length < 4096),
  schema: { type: 'array', items: { type: 'string', maxLength: 4095 } },
};
const NAMES: Check = {
  expected: 'a list of names',
  accepts: (value) => Array.isArray(value) && value.every((name) => typeof name === 'string' && name !== ''),
  schema: { type: 'array', items: { type: 'string', minLength: 1 } },
};
const CHANNEL = /^io:[\w-]+$/;
const CHANNELS: Check = {
  expected: 'an object with keys such as "io:queue", each with a list of names',
  accepts: (value) =>
    isFields(value) && Object.entries(value).every(([key, names]) => CHANNEL.test(key) && NAMES.accepts(names)),
  schema: { type: 'object', patternProperties: { [CHANNEL.source]: NAMES.schema }, additionalProperties: false },
};
const FRACTION: Check = {
  expected: 'a number from 0 to 1',
  accepts: (value) => typeof value === 'number' && value >= 0 && value <= 1,
  schema: { type: 'number', minimum: 0, maximum: 1 },
};

function wholeNumber(least: number, most = Infinity): Check {
  return {
    expected: `a whole number ${most === Infinity ? `of at least ${least}` : `from ${least} to ${most}`}`,
    accepts: (value) => Number.isInteger(value) && (value as number) >= least && (value as number) <= most,
    schema: { type: 'integer', minimum: least, ...(most < Infinity && { maximum: most }) },
  };
}

/** A list of objects that have exactly these fields, each a text. */
function records(...fields: string[]): Check {
  const fits = (item: unknown): boolean =>
    isFields(item) && Object.keys(item).length === fields.length && NAMES.accepts(fields.map((field) => item[field]));
  const properties = Object.fromEntries(fields.map((field) => [field, { type: 'string', minLength: 1 }]));
  return {
    expected: `a list of objects with ${fields.map((field) => `"${field}"`).join(', ')}`,
    accepts: (value) => Array.isArray(value) && value.every(fits),
    schema: { type: 'array', items: { type: 'object', properties, required: fields, additionalProperties: false } },
  };
}

export const CHECKS: Checks<Settings> = {
  exclude: GLOBS,
  testFiles: GLOBS,
  maxFiles: wholeNumber(1),
  depth: wholeNumber(1, 10),
  maxNodes: wholeNumber(1),
  decay: FRACTION,
  floor: FRACTION,
  weights: Object.fromEntries(EDGE_KINDS.map((kind) => [kind, FRACTION])) as Checks<Settings['weights']>,
  tiers: { moduleLevel: wholeNumber(1), systemic: wholeNumber(1) },
  budget: wholeNumber(1),
  flow: {
    sources: CHANNELS,
    sinks: CHANNELS,
    sanitizers: NAMES,
    selfContained: NAMES,
    verifiers: NAMES,
    consumers: NAMES,
    renderers: NAMES,
    savers: NAMES,
    environmentGetters: NAMES,
    copiers: NAMES,
    settingsClasses: NAMES,
    validators: NAMES,
    settingsObjects: NAMES,
    injected: NAMES,
    forbidden: records('source', 'sink'),
    checked: records('source', 'sink', 'in', 'code'),
  },
};

function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The defaults, overlaid with every written value that passes its check. */
function overlay(defaults: Fields, written: Fields, checks: Fields, prefix: string, faults: string[]): Fields {
  const result = { ...defaults };
  for (const [key, value] of Object.entries(written)) {
    const name = JSON.stringify(prefix + key);
    const check = Object.hasOwn(checks, key) ? (checks[key] as Partial<Check>) : undefined;
    if (!check) {
      const known = [...Object.keys(checks), ...(prefix ? [] : [FRAMEWORKS_KEY])];
      if (!OTHER_KEYS.includes(prefix + key)) faults.push(`${name} is not a setting; there are ${known.join(', ')}`);
    } else if (check.accepts) {
      if (check.accepts(value)) result[key] = value;
      else faults.push(`${name} must be ${check.expected}; the default is used`);
    } else if (isFields(value)) {
      result[key] = overlay(defaults[key] as Fields, value, check, `${prefix}${key}.`, faults);
    } else {
      faults.push(`${name} must be an object; the default is used`);
    }
  }
  return result;
}

async function parseFields(text: string, faults: string[]): Promise<Fields> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: Parameters<typeof parse>[1] = [];
  let value: unknown;
  try {
    value = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  } catch {
    faults.push('it is not valid JSON (nested too deeply); the defaults are used');
    return {};
  }
  const [error] = errors;
  if (error) {
    const line = text.slice(0, error.offset).split('\n').length;
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    faults.push(`it is not valid JSON (${cause.toLowerCase()} on line ${line}); the defaults are used`);
  } else if (isFields(value)) {
    return value;
  } else if (value !== undefined) {
    faults.push('it must hold an object; the defaults are used');
  }
  return {};
}

/** Never fails: what is wrong is named, and replaced by its default. */
export async function parseSettings(
  content: Content | undefined,
): Promise<{ settings: Settings; problems: SkippedFile[] }> {
  const faults = content?.failure ? [`${content.failure}; the defaults are used`] : [];
  const written = content?.text ? await parseFields(content.text, faults) : {};
  const settings = overlay({ ...DEFAULT_SETTINGS }, written, CHECKS, '', faults) as unknown as Settings;
  if (settings.tiers.moduleLevel > settings.tiers.systemic) {
    faults.push('"tiers.moduleLevel" must not be above "tiers.systemic"; the defaults are used');
    settings.tiers = DEFAULT_SETTINGS.tiers;
  }
  return { settings, problems: faults.map((reason) => ({ file: SETTINGS_FILE, reason })) };
}
