// The tags of an ERB file.
import type { Range } from '../../../common/ranges';

/** `<%%` is text. A tag that is not closed runs to the end of the file. */
const TAG = /<%(?!%)(#|={1,2}|-)?([^]*?)(?:[-=]?%>|$)/g;

interface Tag {
  whole: Range;
  /** Undefined for a comment. */
  code: Range | undefined;
  isClosed: boolean;
}

export function tagsIn(path: string, text: string): Tag[] {
  if (!path.endsWith('.erb')) return [{ whole: [0, text.length], code: [0, text.length], isClosed: true }];
  return Array.from(text.matchAll(TAG), ({ 0: whole, 1: mark = '', 2: code = '', index }) => {
    const start = index + '<%'.length + mark.length;
    return {
      whole: [index, index + whole.length],
      code: mark === '#' ? undefined : [start, start + code.length],
      isClosed: whole.endsWith('%>'),
    };
  });
}

/** A program of the same length that has only the code, with each tag on a line of its own. */
export function programOf(text: string, tags: readonly Tag[]): string {
  let program = '';
  for (const { code } of tags) if (code) program = `${program.padEnd(code[0])}${text.slice(...code)}\n`;
  return program.padEnd(text.length).slice(0, text.length);
}
