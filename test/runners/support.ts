import assert from 'node:assert/strict';
import { suiteOf, type TestSuite } from '../../src/languages/test-suite';
import { snapshotOf, type Files } from '../support/project';

export const JS_TEST = `test('works', () => {});\n`;
export const PY_TEST = 'def test_works():\n    pass\n';

export const json = (value: unknown): string => JSON.stringify(value);

/** The same content under each of the paths. */
export function each(content: string, ...paths: string[]): Record<string, string> {
  return Object.fromEntries(paths.map((path) => [path, content]));
}

export async function suite(files: Files): Promise<TestSuite> {
  return suiteOf(await snapshotOf(files));
}

export async function checkFiles(files: Files, expected: string[]): Promise<void> {
  assert.deepEqual((await suite(files)).files, expected.toSorted());
}
