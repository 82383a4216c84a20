import assert from 'node:assert/strict';
import { ApiPaths } from '../../src/linker/api-paths';
import { Literals } from '../../src/linker/literals';
import { lineAt } from '../../src/facts/positions';
import { parseFiles, snapshotOf } from '../support/project';

const MARKER = /(?:\/\/|#) => (.*)$/;

/** `/users/…` for a text with an unknown end, and ` | ` between alternatives. */
export const showTexts = (literals, expression) =>
  literals
    .textsOf(expression)
    .map((text) => text.map((part) => (part === undefined ? '…' : JSON.stringify(part).slice(1, -1))).join(''))
    .join(' | ');

export function readersOf(inference) {
  return { file: inference.file, literals: new Literals(inference), paths: new ApiPaths(inference) };
}

/** The first argument of each call of `probe`, with its offset. */
export function probesIn(file) {
  return file.references
    .filter(({ role, expression }) => role === 'call' && /^probe$/i.test(expression.callee.name ?? ''))
    .map(({ at, expression }) => ({ at, value: expression.args[0] }));
}

/**
 * Indexes a project whose lines end in what `describe` must say about them, in a comment: `// => expected`.
 * `describe` gives pairs of an offset and a text. A line that it describes and that has no marker fails too.
 */
export async function checkLines(project: string, describe) {
  const snapshot = await snapshotOf(project);
  const [expected, actual]: string[][] = [[], []];
  for (const [path, text] of Object.entries(parseFiles(project))) {
    const linked = snapshot.graph.file(path);
    if (!linked) continue;
    assert.ok(!linked.blindSpots.some(({ kind }) => kind === 'syntaxError'), `${path} has a syntax error`);
    const readers = readersOf(snapshot.linker().inferenceFor(path));
    const found = describe(readers).map(([at, said]) => [lineAt(readers.file.lineStarts, at), said]);
    String(text)
      .split('\n')
      .forEach((line, index) => {
        const said = found.filter(([number]) => number === index + 1).map(([, each]) => each);
        const marker = MARKER.exec(line)?.[1];
        if (marker) expected.push(`${path}:${index + 1} ${marker}`);
        if (said.length) actual.push(`${path}:${index + 1} ${said.join('; ')}`);
      });
  }
  assert.ok(expected.length, 'the project has no expectation');
  assert.deepEqual(actual, expected);
}

/** Describes the argument of each `probe(…)`. */
export const checkProbes = (project: string, show) =>
  checkLines(project, (readers) => probesIn(readers.file).map(({ at, value }) => [at, show(readers, value)]));
