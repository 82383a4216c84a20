// All that the command line writes: results to standard output, everything else to standard error.
import type { Progress } from '../engine/api';

function hasColour(stream: NodeJS.WriteStream): boolean {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== '0' : !!stream.isTTY && TERM !== 'dumb';
}

function painter(open: number, close: number, stream: NodeJS.WriteStream = process.stdout): (text: string) => string {
  return (text) => (text && hasColour(stream) ? `\x1b[${open}m${text}\x1b[${close}m` : text);
}

export const style = {
  bold: painter(1, 22),
  dim: painter(2, 22),
  red: painter(31, 39),
  green: painter(32, 39),
  yellow: painter(33, 39),
  cyan: painter(36, 39),
};

/** Makes a name or a path from the repository safe to print: it must not be able to move the cursor or start a line. */
export function plain(text: string): string {
  return text.replace(/\p{Cc}/gu, '\ufffd');
}

/** Adds a line end unless the text has one or is empty. Bytes go out as they are. */
export function print(content: string | Uint8Array): void {
  clearProgress();
  const needsEnd = typeof content === 'string' && content && !content.endsWith('\n');
  process.stdout.write(needsEnd ? `${content}\n` : content);
}

/**
 * Prints one of many lines, and waits until it is written. Output that a slow reader has not taken would otherwise pile
 * up in memory until Node fails with ENOBUFS. Returns false if the reader is gone.
 */
export function printLineAndWait(line: string): Promise<boolean> {
  clearProgress();
  return new Promise((resolve) => process.stdout.write(`${line}\n`, (error) => resolve(!error)));
}

/** Prints JSON, indented for a terminal and on one line for a pipe. */
export function printJson(value: unknown): void {
  print(JSON.stringify(value, undefined, process.stdout.isTTY ? 2 : undefined));
}

/** Prints a remark to standard error, so that it stays out of a piped result. */
export function printNote(message: string): void {
  clearProgress();
  process.stderr.write(`${message.split('\n').map(plain).join('\n')}\n`);
}

function printLabelled(label: string, colour: number, message: string): void {
  clearProgress();
  process.stderr.write(`${painter(colour, 39, process.stderr)(label)} `);
  printNote(message);
}

export function printWarning(message: string): void {
  printLabelled('warning:', 33, message);
}

export function printError(message: string): void {
  printLabelled('error:', 31, message);
}

/** `blast-radius ... | head` is not a failure. The command still ends by itself, so that it saves its cache. */
export function endQuietlyOnClosedPipe(): void {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      if (error.code === 'EPIPE' || error.code === 'ERR_STREAM_DESTROYED') return;
      if (stream === process.stdout) printError(`Could not write the result: ${error.message}`);
      process.exitCode = 2;
    });
  }
}

/**
 * Exits at once if all output is written. Node would otherwise wait for V8's background work and tear down the heap.
 */
export function exitIfAllIsWritten(): void {
  // A failed write is reported a tick later.
  setImmediate(() => {
    if (!process.stdout.writableLength && !process.stderr.writableLength) process.exit();
  });
}

const PHASES: Record<Progress['phase'], string> = {
  finding: 'Finding files',
  parsing: 'Parsing',
  linking: 'Linking',
  saving: 'Saving',
};
/** A quick answer shows no progress at all. */
const QUIET_MS = 300;
const REDRAW_MS = 80;
let nextDraw = Date.now() + QUIET_MS;
let isProgressShown = false;

export function showProgress({ phase, done, total }: Progress): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb' || Date.now() < nextDraw) return;
  nextDraw = Date.now() + REDRAW_MS;
  isProgressShown = true;
  process.stderr.write(`\r${PHASES[phase]}${total > 1 ? ` ${done}/${total}` : '…'}\x1b[K`);
}

export function clearProgress(): void {
  if (isProgressShown) process.stderr.write('\r\x1b[K');
  isProgressShown = false;
}
