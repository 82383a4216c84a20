// A workspace's lines as they may be shown: in a prompt, a tool's answer, a card or a page.
import { perSnapshot } from '../analysis/memo';
import { remember } from '../common/collections';
import type { Snapshot } from '../indexing/snapshot';
import { maskSource } from '../secrets/mask';

/** Longer lines are generated or data. */
const MAX_LINE_LENGTH = 400;

/** The text must be masked already: half a credential no longer looks like one. */
export function clipped(line: string, maxLength = MAX_LINE_LENGTH): string {
  return line.length > maxLength ? `${line.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '')}…` : line;
}

export class MaskedLines {
  private readonly lines: string[];

  constructor(path: string, text: string) {
    this.lines = maskSource(path, text).replace(/\n$/, '').split('\n');
  }

  get length(): number {
    return this.lines.length;
  }

  /** Counts from 1. Clipped, and empty past the end. */
  line(number: number): string {
    return clipped(this.lines[number - 1] ?? '').trimEnd();
  }
}

const linesByFile = perSnapshot(() => new Map<string, MaskedLines | null>());

/** Undefined if the file is missing or is not text. */
export function maskedLines(snapshot: Snapshot, file: string): MaskedLines | undefined {
  const read = (): MaskedLines | null => {
    const text = snapshot.text(file);
    return text === undefined ? null : new MaskedLines(file, text);
  };
  return remember(linesByFile(snapshot), file, read) ?? undefined;
}

export function maskedLine(snapshot: Snapshot, file: string, line: number): string {
  return maskedLines(snapshot, file)?.line(line) ?? '';
}
