import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

const SAMPLE_UNITS = 8000;

/** What stands in the text for bytes that are not valid in its encoding. */
export const REPLACEMENT_CHARACTER = '\ufffd';

/**
 * A file's text as the index sees it: no byte order mark, `\n` line ends. Undefined if the file is binary.
 *
 * This is "decode" of the WHATWG Encoding Standard: UTF-8, unless a byte order mark says UTF-16. No other encoding is
 * guessed, because source has too few characters outside ASCII for a detector to be right.
 */
export function decodeText(bytes: Uint8Array): string | undefined {
  const text = legacyHookDecode(bytes);
  if (looksBinary(text.slice(0, SAMPLE_UNITS))) return undefined;
  return text.includes('\r') ? text.replace(/\r\n?/g, '\n') : text;
}

/** Source may hold the odd control character in a string. */
function looksBinary(sample: string): boolean {
  if (!sample.includes('\0')) return false;
  if (sample.includes(REPLACEMENT_CHARACTER)) return true;
  // eslint-disable-next-line no-control-regex -- they are what is being counted
  return sample.match(/[\0-\x08\x0e-\x1a]/g)!.length > Math.max(4, sample.length / 100);
}

/** The first group of each match of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1]!);
}
