// A workspace's lines as they may be shown: in a prompt, a tool's answer, a card or a page.
import { perSnapshot } from '../analysis/memo';
import { remember } from '../common/collections';
import { documentFormatOf } from '../documents/registry';
import type { LinkedFile } from '../graph/model';
import type { Snapshot } from '../indexing/snapshot';
import { maskAllValues, maskSource } from '../secrets/mask';

/** Longer lines are generated or data. */
const MAX_LINE_LENGTH = 400;

/** Shortens a long line. The text must be masked already, because half a credential is not recognised as one. */
export function clipped(line: string, maxLength = MAX_LINE_LENGTH): string {
  return line.length > maxLength ? `${line.slice(0, maxLength).replace(/[\ud800-\udbff]$/, '')}…` : line;
}

export class MaskedLines {
  private readonly lines: string[];

  constructor(path: string, text: string, mask = maskSource) {
    this.lines = mask(path, text).replace(/\n$/, '').split('\n');
  }

  get length(): number {
    return this.lines.length;
  }

  /** The clipped line with this number, counted from 1. Empty past the end of the file. */
  line(number: number): string {
    return clipped(this.lines[number - 1] ?? '').trimEnd();
  }
}

/** A source file that has not changed keeps its identity in the graph, so an edit elsewhere does not mask it again. */
const ofSources = new WeakMap<LinkedFile, { hash: string | undefined; lines: MaskedLines }>();
const linesByFile = perSnapshot(() => new Map<string, MaskedLines | null>());

/** Undefined if the file is missing or is not text. */
export function maskedLines(snapshot: Snapshot, file: string): MaskedLines | undefined {
  const read = (): MaskedLines | null => {
    const [source, hash] = [snapshot.graph.file(file), snapshot.hash(file)];
    const known = source && ofSources.get(source);
    if (hash && known?.hash === hash) return known.lines;
    const text = snapshot.text(file);
    if (text === undefined) return null;
    // A question about code leads to the keys that it reads. Nobody has asked for their values, and a name need not show
    // that a value is secret.
    const holdsSettings = source && documentFormatOf(file)?.holdsSettings;
    const lines = new MaskedLines(file, text, holdsSettings ? maskAllValues : maskSource);
    if (source) ofSources.set(source, { hash, lines });
    return lines;
  };
  return remember(linesByFile(snapshot), file, read) ?? undefined;
}

export function maskedLine(snapshot: Snapshot, file: string, line: number): string {
  return maskedLines(snapshot, file)?.line(line) ?? '';
}
