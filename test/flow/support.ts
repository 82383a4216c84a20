import assert from 'node:assert/strict';
import { TestProject, type Files } from '../support/project';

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
