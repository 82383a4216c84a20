import assert from 'node:assert/strict';
import type { ChangeSource } from '../../../src/analysis/changes/model';
import { compareText } from '../../../src/common/order';
import { TestProject, type Files } from '../../support/project';

export function diffOf(project: TestProject, change: ChangeSource = { kind: 'workTree' }) {
  return project.engine.ask('diff', { change, depth: 4 });
}

/** Commits the first files, then writes the second over them and deletes the rest. */
export function review(before: Files, after: Files, ...deleted: string[]) {
  const project = new TestProject(before, { git: true });
  project.remove(...deleted);
  project.write(after);
  return diffOf(project);
}

type Review = Awaited<ReturnType<typeof review>>;

/** The changes by file and line, for tests that are not about their risk. */
export const inSourceOrder = ({ changes }: Pick<Review, 'changes'>) =>
  changes.toSorted(
    (a, b) =>
      compareText(a.file, b.file) || a.line - b.line || compareText(a.id, b.id) || compareText(b.change, a.change),
  );
export const changesIn = (result: Review) => inSourceOrder(result).map(({ change, id }) => `${change} ${id}`);
export const brokenIn = ({ broken }: Review) => broken.map(({ file, line }) => `${file}:${line}`);
export const nodesIn = ({ nodes }: Review) => nodes.map(({ id }) => id).sort();

export type Texts = Record<string, string>;
/** Each edit replaces a text in one file, wherever it stands there. */
export type Edit = [file: string, from: string, to: string];

export function edited(files: Texts, ...edits: Edit[]) {
  const after: Texts = {};
  for (const [file, from, to] of edits) {
    const text = after[file] ?? files[file];
    assert.ok(text.includes(from), `${file} has ${from}`);
    after[file] = text.replaceAll(from, to);
  }
  return review(files, after);
}

export const reasonsIn = ({ broken }: Review) => broken.map(({ file, line, reason }) => `${file}:${line} ${reason}`);

export async function assertPasses(files: Texts, ...edits: Edit[]) {
  const result = await edited(files, ...edits);
  assert.deepEqual([reasonsIn(result), result.unchecked], [[], []]);
}
