// What a model passed to a tool, checked against the tool's schema.
import { fromJSONSchema } from 'zod';
import type { ChangeSource } from '../analysis/changes/model';
import { UserError } from '../common/errors';
import { inFolder, isAtOrBelow } from '../common/folders';
import type { Direction } from '../analysis/impact/model';
import { oneLine } from '../prompts/fence';
import type { Origin } from '../engine/api';
import type { InputSchema } from './table';

/** Every property of every tool. A tool's schema says which it takes, and which of those are always there. */
export interface Input {
  targets?: string[];
  from?: string;
  to?: string;
  source?: string;
  sink?: string;
  query?: string;
  staged?: boolean;
  base?: string;
  commit?: string;
  direction?: Direction;
  depth?: number;
  possible?: boolean;
  safe?: boolean;
  cases?: boolean;
  ascending?: boolean;
  allKinds?: boolean;
  limit?: number;
  budget?: number;
}

const MAX_PROBLEMS = 3;

/** Some models fill every property, with null or an empty string for those that they do not mean. */
function withoutBlanks(input: unknown): unknown {
  if (typeof input !== 'object' || Array.isArray(input)) return input ?? {};
  return Object.fromEntries(Object.entries(input ?? {}).filter(([, value]) => value !== null && value !== ''));
}

export function readInput(schema: InputSchema, input: unknown): Input {
  const result = fromJSONSchema(schema as Parameters<typeof fromJSONSchema>[0]).safeParse(withoutBlanks(input));
  if (result.success) return result.data as Input;
  const problems = result.error.issues
    .slice(0, MAX_PROBLEMS)
    .map(({ path, message }) => oneLine(path.length ? `${path.join('.')}: ${message}` : message));
  throw new UserError(`${problems.join('\n')}\nThis tool takes: ${Object.keys(schema.properties).join(', ')}.`);
}

/** The input with each path that exists below `folder` made relative to the root. Names stay as they are. */
export function fromFolder(input: Input, folder: string, paths: readonly string[]): Input {
  const placed = (text: string): string => {
    const file = inFolder(folder, text.replace(/#.*|:\d+([:-]\d+)?$|\/$/s, ''));
    return paths.some((path) => isAtOrBelow(path, file)) ? inFolder(folder, text) : text;
  };
  const result = { ...input, ...(input.targets && { targets: input.targets.map(placed) }) };
  for (const key of ['from', 'to', 'source', 'sink', 'query'] as const) result[key] &&= placed(result[key]);
  return result;
}

export function changeIn({ staged, base, commit }: Input): ChangeSource {
  if ([staged, base, commit].filter(Boolean).length > 1) throw new UserError('Give one of staged, base and commit.');
  if (base) return { kind: 'base', ref: base };
  return commit ? { kind: 'commit', rev: commit } : { kind: staged ? 'staged' : 'workTree' };
}

/** The targets if there are any, and otherwise the change. */
export function originIn(input: Input): Origin {
  const change = changeIn(input);
  if (!input.targets?.length) return { change };
  if (change.kind !== 'workTree') throw new UserError(`Give targets or ${change.kind}, not both.`);
  return { targets: input.targets };
}
