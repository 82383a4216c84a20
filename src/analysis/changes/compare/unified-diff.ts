import { structuredPatch } from 'diff';
import { MAX_EDITS } from './line-map';
import type { ChangedFile } from './sides';

export interface Hunk {
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** Each starts with a space, `+` or `-`. */
  lines: string[];
}

export function hunksOf({ before = '', after = '' }: ChangedFile, context = 3): Hunk[] {
  const patch = structuredPatch('', '', before, after, '', '', { context, maxEditLength: MAX_EDITS });
  if (patch) return patch.hunks.map((hunk) => ({ ...hunk, lines: hunk.lines.filter((line) => line[0] !== '\\') }));
  const marked = (text: string, mark: string): string[] =>
    text
      ? text
          .replace(/\n$/, '')
          .split('\n')
          .map((line) => mark + line)
      : [];
  const [removed, added] = [marked(before, '-'), marked(after, '+')];
  return [
    { oldStart: 1, oldLines: removed.length, newStart: 1, newLines: added.length, lines: [...removed, ...added] },
  ];
}

export function fileHeader({ path, status }: ChangedFile): string {
  return `--- ${status === 'added' ? '/dev/null' : `a/${path}`}\n+++ ${status === 'removed' ? '/dev/null' : `b/${path}`}`;
}

export function hunkText({ oldStart, oldLines, newStart, newLines, lines }: Hunk): string {
  const range = (start: number, count: number): string => `${count ? start : start - 1},${count}`;
  return [`@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`, ...lines].join('\n');
}

/** Whether each side that has the file has it as text. */
export function isText({ status, before, after }: ChangedFile): boolean {
  return (status === 'added' || before !== undefined) && (status === 'removed' || after !== undefined);
}
