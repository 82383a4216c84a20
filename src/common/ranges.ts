/** The offsets of a first character and of the one after the last. */
export type Range = [start: number, end: number];

export function isWithin(ranges: readonly Range[], offset: number): boolean {
  return ranges.some(([start, end]) => start <= offset && offset < end);
}

/**
 * Whether any range overlaps or touches this one. Touching counts, so that a token which is missing at the end of a
 * declaration belongs to that declaration.
 */
export function touches(ranges: readonly Range[], [from, to]: Range): boolean {
  return ranges.some(([start, end]) => start <= to && from <= end);
}

/** The range, widened to whole lines. */
export function linesAround(text: string, [start, end]: Range): Range {
  const lineEnd = text.indexOf('\n', Math.max(start, end - 1));
  return [start && text.lastIndexOf('\n', start - 1) + 1, lineEnd < 0 ? text.length : lineEnd];
}
