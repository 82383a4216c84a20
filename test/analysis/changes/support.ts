import type { ChangeSource } from '../../../src/analysis/changes/model';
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

export const changesIn = ({ changes }: Review) => changes.map(({ change, id }) => `${change} ${id}`);
export const brokenIn = ({ broken }: Review) => broken.map(({ file, line }) => `${file}:${line}`);
export const nodesIn = ({ nodes }: Review) => nodes.map(({ id }) => id).sort();
