import assert from 'node:assert/strict';
import { TestProject, type Files } from '../../support/project';

/** Each line is a verdict, a source and a sink. */
export async function checkFlows(files: Files, expected: string[]): Promise<void> {
  const { engine } = new TestProject(files);
  const actual = [];
  const details = [];
  for (const line of expected) {
    const [, source, sink] = line.split(' ');
    const { verdict, steps, gaps } = await engine.ask('flow', { source, sink });
    actual.push(`${verdict} ${source} ${sink}`);
    if (actual.at(-1) !== line)
      details.push(
        actual.at(-1),
        ...steps.map((step) => `  ${step.line} ${step.how}`),
        ...gaps.map((gap) => `  ${gap.line} ${gap.reason}`),
      );
  }
  await engine.dispose();
  assert.deepEqual(actual, expected, details.join('\n'));
}

/** In each fixture, `secret()` reaches `hit` and narrowly misses `miss`. */
export function checkConstructs(file: string, prelude: string, fixtures: Record<string, string>): void {
  for (const [construct, code] of Object.entries(fixtures)) {
    const text = prelude + code.replace(/^ {4}/gm, '');
    it(construct, () => checkFlows({ [file]: text }, ['FOUND secret hit', 'NO_FLOW secret miss']));
  }
}

export const PYTHON = `def secret(): return 's'
def hit(value): pass
def miss(value): pass
`;
export const TYPESCRIPT = `export function secret(): any { return 's'; }
export function hit(value: any) {}
export function miss(value: any) {}
`;

/** In each fixture the value does reach `hit`, by a way that cannot be proved. */
export function checkGaps(file: string, prelude: string, fixtures: Record<string, string>): void {
  for (const [construct, code] of Object.entries(fixtures)) {
    const text = prelude + code.replace(/^ {4}/gm, '');
    it(`is UNKNOWN through ${construct}`, () => checkFlows({ [file]: text }, ['UNKNOWN secret hit']));
  }
}

/** The same, for fixtures in which it narrowly misses `miss`. */
export function checkGuesses(file: string, prelude: string, fixtures: Record<string, string>): void {
  for (const [construct, code] of Object.entries(fixtures)) {
    const text = prelude + code.replace(/^ {4}/gm, '');
    it(`is UNKNOWN through ${construct}`, () =>
      checkFlows({ [file]: text }, ['UNKNOWN secret hit', 'NO_FLOW secret miss']));
  }
}
