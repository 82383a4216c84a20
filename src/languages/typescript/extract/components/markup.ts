// Tells the scripts of a Vue or Svelte file from its markup.
import type { Range } from '../../../../common/ranges';

const SCRIPT_OR_COMMENT = /<!--[^]*?(?:-->|$)|(<script(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>)([^]*?)(?:<\/script\s*>|$)/g;

/** The offsets of everything that is not script. */
export function markupRanges(text: string): Range[] {
  const ranges: Range[] = [];
  let start = 0;
  for (const { 1: tag, 2: script, index } of text.matchAll(SCRIPT_OR_COMMENT)) {
    if (!tag) continue;
    ranges.push([start, index + tag.length]);
    start = index + tag.length + script!.length;
  }
  return [...ranges, [start, text.length]];
}

/** Markup becomes a string literal and not white space, so that an edit to it is still a change of the file. */
export function maskMarkup(text: string): string {
  let masked = '';
  for (const [start, end] of markupRanges(text)) {
    const length = end - start;
    masked +=
      text.slice(masked.length, start) + (length > 5 ? `\n;\`${'x'.repeat(length - 5)}\`;` : ' '.repeat(length));
  }
  return masked;
}

/** The text with white space in the place of its scripts' code. */
export function maskScripts(text: string): string {
  return markupRanges(text).reduce((masked, [start, end]) => masked.padEnd(start) + text.slice(start, end), '');
}
