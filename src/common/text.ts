import { isUtf8 } from 'node:buffer';

const SAMPLE_BYTES = 8000;

/** A file's text as the index sees it: no byte order mark, `\n` line ends. Undefined if the file is binary. */
export function decodeText(content: Uint8Array): string | undefined {
  const bytes = Buffer.from(content.buffer, content.byteOffset, content.length);
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const order = utf16Order(sample);
  const isValid = order !== undefined || isUtf8(bytes);
  if (!isValid && sample.includes(0)) return undefined;
  const text = order ? decodeUtf16(bytes, order) : isValid ? bytes.toString('utf8') : decodeLegacy(bytes);
  return looksBinary(text.slice(0, SAMPLE_BYTES)) ? undefined : normalizeText(text);
}

function normalizeText(text: string): string {
  const bare = text.charCodeAt(0) === 0xfeff ? text.slice(1) : text;
  return bare.includes('\r') ? bare.replace(/\r\n?/g, '\n') : bare;
}

/** Without a mark, UTF-16 shows in the zero half of each ASCII character. */
function utf16Order(sample: Buffer): 'little' | 'big' | undefined {
  if (sample[0] === 0xff && sample[1] === 0xfe) return 'little';
  if (sample[0] === 0xfe && sample[1] === 0xff) return 'big';
  if (!sample.includes(0)) return undefined;
  let balance = 0;
  for (let i = 0; i < sample.length; i++) if (sample[i] === 0) balance += i % 2 ? 1 : -1;
  if (Math.abs(balance) < sample.length / 4) return undefined;
  return balance > 0 ? 'little' : 'big';
}

function decodeUtf16(bytes: Buffer, order: 'little' | 'big'): string {
  const units = bytes.subarray(0, bytes.length - (bytes.length % 2));
  return (order === 'big' ? Buffer.from(units).swap16() : units).toString('utf16le');
}

/** Latin-1, unless it is UTF-8 with a few stray bytes. */
function decodeLegacy(bytes: Buffer): string {
  const text = bytes.toString('utf8');
  const invalid = text.match(/\ufffd/g)?.length ?? 0;
  const valid = text.match(/[\x80-\ufffc]/g)?.length ?? 0;
  return valid > invalid ? text : bytes.toString('latin1');
}

/** Source may hold the odd control character in a string. */
function looksBinary(sample: string): boolean {
  if (!sample.includes('\0')) return false;
  // eslint-disable-next-line no-control-regex -- they are what is being counted
  return sample.match(/[\0-\x08\x0e-\x1a]/g)!.length > Math.max(4, sample.length / 100);
}

/** The first group of each match of a global pattern. */
export function captures(text: string, pattern: RegExp): string[] {
  return Array.from(text.matchAll(pattern), (match) => match[1]!);
}
