// Questions about what code outside the workspace may reach.
import { snapshotOf, TestProject, type Files } from '../support/project';

/** Those of the targets whose radius is only a lower bound. */
export async function openAmong(files: Files, targets: readonly string[]): Promise<string[]> {
  const { engine } = new TestProject(files);
  const open: string[] = [];
  for (const target of targets) if ((await engine.ask('impact', { targets: [target] })).radius.open) open.push(target);
  return open;
}

/** A file's strings that are kept as mentions, each as `holder: text`. */
export async function stringsIn(files: Files, path: string): Promise<string[]> {
  const { mentions, symbols } = (await snapshotOf(files)).graph.file(path)!;
  return mentions.filter(({ source }) => source === 'string').map(({ from, name }) => `${symbols[from].name}: ${name}`);
}

/** The lines of a file that have a blind spot of one kind. */
export async function spotLines(files: Files, path: string, kind: string): Promise<number[]> {
  const { blindSpots } = (await snapshotOf(files)).graph.file(path)!;
  return blindSpots.filter((spot) => spot.kind === kind).map(({ line }) => line);
}
