import { EDGE_KINDS } from '../graph/model';
import { MAX_DEPTH } from '../analysis/impact/options';
import type { PanelWalk, ToHost } from './protocol';

// Not in zod, which would have to be loaded before the panel could open.
type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isFlag: Check = (value) => typeof value === 'boolean';
const whole =
  (least: number, most = Number.MAX_SAFE_INTEGER): Check =>
  (value) =>
    Number.isInteger(value) && (value as number) >= least && (value as number) <= most;
const oneOf =
  (...allowed: readonly unknown[]): Check =>
  (value) =>
    allowed.includes(value);
const optional =
  (check: Check): Check =>
  (value) =>
    value === undefined || check(value);
const listOf =
  (check: Check): Check =>
  (value) =>
    Array.isArray(value) && value.every(check);
const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Refuses further fields, because the host spreads these objects into its requests. */
const shape =
  (fields: Record<string, Check>): Check =>
  (value) =>
    isRecord(value) &&
    Object.keys(value).every((key) => Object.hasOwn(fields, key)) &&
    Object.entries(fields).every(([key, check]) => check(value[key]));

const isPathInRoot: Check = (value) =>
  typeof value === 'string' && value !== '' && !/^([\\/]|[a-z]:[\\/])|(^|[\\/])\.\.([\\/]|$)/i.test(value);
const isPlace = shape({ file: isPathInRoot, line: whole(1), column: optional(whole(1)) });

const WALK: Record<keyof PanelWalk, Check> = {
  depth: optional(whole(1, MAX_DEPTH)),
  direction: optional(oneOf('both', 'dependents', 'dependencies')),
  maxNodes: optional(whole(1)),
  floor: optional((value) => typeof value === 'number' && value >= 0 && value <= 1),
  possible: optional(isFlag),
  tests: optional(isFlag),
  edgeKinds: optional(listOf(oneOf(...EDGE_KINDS))),
};

const FIELDS: Record<ToHost['kind'], Record<string, Check>> = {
  ready: {},
  setWalk: { walk: shape(WALK) },
  setPack: {
    pack: shape({ budget: optional(whole(1)), pinned: optional(listOf(isText)), excluded: optional(listOf(isText)) }),
  },
  refocus: { targets: (value) => listOf(isText)(value) && (value as string[]).length > 0 },
  back: {},
  forward: {},
  open: { place: isPlace, keepFocus: isFlag },
  lines: { requestId: whole(0), places: listOf(isPlace) },
  explain: {},
  followUp: { question: isText },
  cancel: {},
  copyPrompt: {},
  copy: { what: oneOf('mermaid', 'answer'), text: isText },
  saveImage: { format: oneOf('svg', 'png'), data: isText },
  confirmPossible: {},
  openLink: { url: (value) => typeof value === 'string' && /^https?:\/\//i.test(value) },
};

/** True only for a well-formed message whose paths stay inside the root and whose links are web addresses. */
export function isToHost(message: unknown): message is ToHost {
  if (!isRecord(message) || typeof message.kind !== 'string' || !Object.hasOwn(FIELDS, message.kind)) return false;
  return shape({ kind: isText, ...FIELDS[message.kind as ToHost['kind']] })(message);
}
