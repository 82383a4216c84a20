import { counted, listed } from '../analysis/wording';
import { fenced, quoted } from './fence';
import type { CountTokens } from './tokens';

export interface FileDiff {
  file: string;
  /** The unified diff, with credentials masked. */
  text: string;
}

export interface DiffSection {
  text: string;
  /** The files whose diff is there to its end. */
  whole: Set<string>;
}

/** Room for the heading, the fence and the sentence on what was cut. */
const FRAME_TOKENS = 60;
const MIN_PARTIAL_LINES = 6;

/** As much of the diffs as fits in `limit` tokens: whole files in their order, then the start of one that did not. */
export function diffSection(diffs: readonly FileDiff[], count: CountTokens, limit: number): DiffSection {
  let room = limit - FRAME_TOKENS;
  const start = ({ text }: FileDiff): { lines: string[]; cost: number; isWhole: boolean } => {
    const source = text.split('\n');
    const lines: string[] = [];
    let cost = 0;
    while (lines.length < source.length) {
      const line = source[lines.length]!;
      const lineCost = count(`${line}\n`);
      if (cost + lineCost > room) break;
      cost += lineCost;
      lines.push(line);
    }
    return { lines, cost, isWhole: lines.length === source.length };
  };

  const shown = new Map<FileDiff, string[]>();
  for (const diff of diffs) {
    // Every line costs at least one token, so a long diff, as of a lock file, is rejected without counting its tokens.
    const part = diff.text.split('\n', Math.max(room, 0) + 1).length > room ? undefined : start(diff);
    if (!part?.isWhole) continue;
    shown.set(diff, part.lines);
    room -= part.cost;
  }
  const whole = new Set(Array.from(shown.keys(), ({ file }) => file));
  const cut = diffs.filter((diff) => !shown.has(diff));
  const partial = cut[0] ? start(cut[0]).lines : [];
  if (partial.length >= MIN_PARTIAL_LINES) shown.set(cut[0]!, partial);

  const lines = diffs.flatMap((diff) => shown.get(diff) ?? []);
  const cutFiles = cut.map(({ file }) => quoted(file));
  const parts = [
    '# Diff',
    lines.length ? fenced(lines.join('\n'), 'diff') : '',
    diffs.length ? '' : 'Nothing has changed.',
    cut.length ? `The diff of ${counted(cut.length, 'file')} is cut short or left out: ${listed(cutFiles, 3)}.` : '',
  ];
  return { text: parts.filter(Boolean).join('\n'), whole };
}
