import { lineAt, lineStartsOf } from '../../../facts/positions';
import type { Comparison } from './comparison';
import type { FileFingerprint } from './fingerprint';
import type { ChangedFile } from './sides';
import { hunksOf } from './unified-diff';

export interface EditedLine {
  line: number;
  isImport: boolean;
}

/** A run of changed lines that is more than a change to comments. Layout counts. */
export interface Edit {
  /** Where it is in the new file. */
  line: number;
  /** The lines that hold code. Both are empty if only blank lines changed. */
  removed: EditedLine[];
  added: EditedLine[];
}

export function editsOf({ parsed }: Comparison, file: ChangedFile): Edit[] {
  const sides = parsed.get(file.path);
  const [before, after] = [
    new CodeLines(file.before ?? '', sides?.before),
    new CodeLines(file.after ?? '', sides?.after),
  ];
  return hunksOf(file, 0).flatMap(({ oldStart, oldLines, newStart, newLines }) => {
    const [was, is] = [before.run(oldStart, oldLines), after.run(newStart, newLines)];
    if (was.code === is.code && (was.hasComment || is.hasComment)) return [];
    return [{ line: Math.max(1, is.lines[0]?.line ?? newStart), removed: was.lines, added: is.lines }];
  });
}

/** A file's lines without its comments. */
class CodeLines {
  private readonly raw: string[];
  private readonly code: string[];
  private readonly importLines = new Set<number>();

  constructor(text: string, { comments = [], imports = [] }: Partial<FileFingerprint> = {}) {
    let [code, position] = ['', 0];
    for (const [start, end] of comments) {
      code += text.slice(position, start).replace(/(?<=\S)[ \t]+$/, '') + text.slice(start, end).replace(/[^\n]/g, '');
      position = end;
    }
    this.raw = text.split('\n');
    this.code = (code + text.slice(position)).split('\n');
    const starts = lineStartsOf(text);
    for (const [start, end] of imports) {
      for (let line = lineAt(starts, start); line <= lineAt(starts, end - 1); line++) this.importLines.add(line);
    }
  }

  run(first: number, count: number): { lines: EditedLine[]; code: string; hasComment: boolean } {
    const all = Array.from({ length: count }, (_, index) => first + index);
    const lines = all.filter((line) => this.code[line - 1]!.trim());
    return {
      lines: lines.map((line) => ({ line, isImport: this.importLines.has(line) })),
      code: lines.map((line) => this.code[line - 1]).join('\n'),
      hasComment: all.some((line) => this.code[line - 1] !== this.raw[line - 1]),
    };
  }
}
