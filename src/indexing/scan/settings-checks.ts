// What each setting may hold, for the file's reader and for the editor's schema. The checks are plain functions, since every
// command reads the settings and would otherwise have to load zod.
import type { Settings } from '../../common/settings';
import { EDGE_KINDS } from '../../graph/model';

export interface Check {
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
export type Fields = Record<string, unknown>;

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

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
