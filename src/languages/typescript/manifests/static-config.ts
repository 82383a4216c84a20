import type * as Babel from '@babel/parser';
import { parse as parseJson } from 'jsonc-parser';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { ConfigEvaluator, plain } from './config-evaluator';
import { isConfigObject, isIncomplete, markIncomplete, NOT_KNOWN, type ConfigObject } from './config-values';
import { memoByText } from './memo';

/** The text of a file of the workspace, if there is one at this path. */
type ReadText = (path: string) => string | undefined;

const ENDINGS = ['', '.ts', '.js', '.mts', '.mjs', '.cts', '.cjs', '.json', '/index.ts', '/index.js'];
const MAX_IMPORT_DEPTH = 4;
const MAX_VALUES = 50_000;

/**
 * What a configuration file written in JavaScript or TypeScript exports, as plain data. The file is read and never run.
 *
 * - A value that cannot be worked out is `NOT_KNOWN`, and so is the whole of a file that does not parse.
 * - An object that may have more keys than it shows answers to `isIncomplete`.
 * - Absolute paths are those of `absolutePath`. `configuredPath` makes them relative to the root again.
 * - With `read`, relative imports are followed, as for a shared base configuration.
 */
export function staticConfigOf(path: string, text: string, read: ReadText = () => undefined): unknown {
  try {
    const { evaluator, whole } = evaluate(path, text, read, new Map(), 0);
    return toData(evaluator.resultOf(whole), [], { left: MAX_VALUES });
  } catch (error) {
    // A RangeError is a stack overflow, from an object that holds itself or from very deep nesting.
    if (error instanceof SyntaxError || error instanceof RangeError) return NOT_KNOWN;
    throw error;
  }
}

const programOf = memoByText((path, text) => {
  // Loaded on first use, since most runs read no such file.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require('@babel/parser') as typeof Babel;
  const { program } = parse(text, {
    sourceType: 'module',
    errorRecovery: true,
    attachComment: false,
    plugins: /\.[cm]?ts$/.test(path) ? ['typescript'] : ['jsx', 'typescript'],
  });
  return program;
});

function evaluate(
  path: string,
  text: string,
  read: ReadText,
  loaded: Map<string, unknown>,
  depth: number,
): { evaluator: ConfigEvaluator; whole: unknown; named: unknown } {
  const load = (specifier: string): unknown => {
    if (!specifier.startsWith('.')) return undefined;
    const target = joinPath(folderOf(path), specifier);
    const candidates = [...ENDINGS.map((ending) => target + ending), target.replace(/js$/, 'ts')];
    const other = candidates.find((each) => read(each) !== undefined);
    if (other === undefined || depth >= MAX_IMPORT_DEPTH) return NOT_KNOWN;
    if (!loaded.has(other)) {
      loaded.set(other, NOT_KNOWN);
      if (other.endsWith('.json')) loaded.set(other, parseJson(read(other)!));
      else if (/\.[cm]?[jt]s$/.test(other))
        loaded.set(other, evaluate(other, read(other)!, read, loaded, depth + 1).named);
    }
    return loaded.get(other) ?? NOT_KNOWN;
  };
  const evaluator = new ConfigEvaluator(path, load);
  return { evaluator, ...evaluator.exportsOf(programOf(path, text)) };
}

/** A copy without functions and cycles, of a bounded size. */
function toData(value: unknown, around: readonly unknown[], budget: { left: number }): unknown {
  if (around.includes(value) || --budget.left < 0) return NOT_KNOWN;
  const copy = (each: unknown): unknown => toData(each, [...around, value], budget);
  if (Array.isArray(value)) return value.map(copy);
  if (!isConfigObject(value)) return plain(value);
  const object: ConfigObject = Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copy(each)]));
  return isIncomplete(value) ? markIncomplete(object) : object;
}
