// Lowers a whole workspace at once, in parallel, so that later questions need not lower files. No answer depends on it.
import { coverageGaps } from './coverage';
import type { Lower, Program } from './program/program';

/** A larger workspace is not prepared: its questions lower the files that they need. */
const MAX_PREPARED_LINES = 250_000;
/** How many files are with the parser threads at a time. A cancelled question waits for no more than these. */
const LANES = 24;

export async function prepare(
  program: Program,
  lower: Lower,
  signal: AbortSignal | undefined,
  maxLines = MAX_PREPARED_LINES,
): Promise<void> {
  const paths = program.snapshot.paths().filter((path) => program.libraryOf(path));
  const lines = paths.reduce((sum, path) => sum + program.graph.nodeIn(path, 0).symbol.endLine, 0);
  if (lines > maxLines) return;
  await lowerAll(program, paths, lower, signal);
  coverageGaps(program, []);
}

async function lowerAll(
  program: Program,
  paths: string[],
  lower: Lower,
  signal: AbortSignal | undefined,
): Promise<void> {
  const waiting = paths.values();
  const lane = async (): Promise<void> => {
    for (const path of waiting) {
      if (signal?.aborted) return;
      await program.lower(program.missing([path]), lower);
      program.unit(path);
      program.meanings.moduleValuesIn(path);
    }
  };
  await Promise.all(Array.from({ length: LANES }, lane));
  signal?.throwIfAborted();
}
