import { diffArrays } from 'diff';

/** The diff algorithm is quadratic in the number of edits. Past this many, a file counts as rewritten. */
export const MAX_EDITS = 3000;

/** For each line that a change kept, however it is now indented, its new number. */
export function keptLines(before: string, after: string): Map<number, number> {
  const linesOf = (text: string): string[] => text.split('\n').map((line) => line.trim());
  const kept = new Map<number, number>();
  let [oldLine, newLine] = [1, 1];
  for (const { added, removed, count } of diffArrays(linesOf(before), linesOf(after), { maxEditLength: MAX_EDITS }) ??
    []) {
    if (!added && !removed) for (let i = 0; i < count; i++) kept.set(oldLine + i, newLine + i);
    if (!added) oldLine += count;
    if (!removed) newLine += count;
  }
  return kept;
}
