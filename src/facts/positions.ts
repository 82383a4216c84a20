import type { Site } from '../graph/model';

export function lineStartsOf(text: string): number[] {
  const starts = [0];
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) starts.push(at + 1);
  return starts;
}

export function lineAt(lineStarts: readonly number[], offset: number): number {
  let low = 1;
  for (let high = lineStarts.length; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (lineStarts[middle - 1]! <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

export function siteAt(lineStarts: readonly number[], offset: number): Site {
  const line = lineAt(lineStarts, offset);
  return { line, column: offset - lineStarts[line - 1]! + 1 };
}
