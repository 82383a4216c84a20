import fs from 'node:fs';
import path from 'node:path';
import { codeOf } from '../../common/errors';
import { decodeText } from '../../common/text';

const MAX_FILE_MEGABYTES = 8;
const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 2 ** 20;
const TOO_LARGE: Content = { failure: `it is larger than ${MAX_FILE_MEGABYTES} MB` };

/** A file's text, or why there is none. */
export interface Content {
  text?: string;
  failure?: string;
  /** The failure may pass without the file changing. */
  isTransient?: boolean;
}

export function contentOfBytes(bytes: Uint8Array): Content {
  if (bytes.length > MAX_FILE_BYTES) return TOO_LARGE;
  const text = decodeText(bytes);
  return text === undefined ? { failure: 'it is binary, or UTF-16 without a byte order mark' } : { text };
}

/** Undefined if there is no such file. */
export function readContent(root: string, file: string): Content | undefined {
  let descriptor: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    descriptor = fs.openSync(path.join(root, file), fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    const stats = fs.fstatSync(descriptor);
    if (!stats.isFile()) return undefined;
    return stats.size > MAX_FILE_BYTES ? TOO_LARGE : contentOfBytes(fs.readFileSync(descriptor));
  } catch (error) {
    return isMissing(error) ? undefined : { failure: unreadable(error), isTransient: true };
  } finally {
    if (descriptor !== undefined) fs.closeSync(descriptor);
  }
}

export function isMissing(error: unknown): boolean {
  return codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR';
}

export function unreadable(error: unknown): string {
  return `it cannot be read (${codeOf(error)})`;
}

const LONG_LINE = 1000;
const LEAST_MINIFIED = 10_000;
const MOST_UNITS_PER_CALL = 200;

/** Mostly long lines, and of code: a source file with a long string or table in it is not minified. */
export function isMinified(file: string, text: string): boolean {
  if (/[.-]min\.\w+$/.test(file) && text.split('\n', 50).some((line) => line.length > LONG_LINE / 2)) return true;
  if (text.length < LEAST_MINIFIED) return false;
  let units = 0;
  let calls = 0;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = text.indexOf('\n', start);
    if (end < 0) end = text.length;
    if (end - start <= LONG_LINE) continue;
    units += end - start;
    calls += text.slice(start, end).match(/\)[{;,]/g)?.length ?? 0;
  }
  return units > text.length / 2 && calls > units / MOST_UNITS_PER_CALL;
}
