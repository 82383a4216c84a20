// The work that later questions would each do a part of, done at once. It fills memories, and no answer depends on it.
import { isCallable } from '../symbols/symbols';
import { coverageGaps } from './coverage';
import type { Lower, Program } from './program/program';
import { Search } from './search/search';
import { MOVES } from './search/widen';
import { startAtEnvironment, startAtSymbols } from './sources';

/** A larger workspace is not prepared: its questions lower the files that they need. */
export const PREPARED = { mostLines: 250_000 };
/** Files in the parser threads' hands. A cancelled question waits for no more than these. */
const LANES = 24;
const REHEARSAL = { sources: 60, tasksEach: 3000, tasks: 40_000 };

export async function prepare(program: Program, lower: Lower, signal: AbortSignal | undefined): Promise<void> {
  const paths = program.snapshot.paths().filter((path) => program.libraryOf(path));
  const lines = paths.reduce((sum, path) => sum + program.graph.nodeIn(path, 0).symbol.endLine, 0);
  if (lines > PREPARED.mostLines) return;
  await lowerAll(program, paths, lower, signal);
  await rehearse(program, paths, lower, signal);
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

/**
 * Searches from the environment and from functions all over the workspace. Long searches end up in the same much-used code, so these ask the
 * linker most of what later ones will. And a search is several times slower until V8 has seen enough of it to optimise.
 */
async function rehearse(
  program: Program,
  paths: string[],
  lower: Lower,
  signal: AbortSignal | undefined,
): Promise<void> {
  const functions = paths.flatMap((path) => program.graph.nodesIn(path).filter(isCallable));
  const count = Math.min(functions.length, REHEARSAL.sources);
  for (let round = 0, tasks = 0; round < count && tasks < REHEARSAL.tasks; round++) {
    // The golden ratio spreads them evenly, however soon the rounds end.
    const index = Math.floor(((round * 0.618034) % 1) * functions.length);
    // With a sink, which is never reached, guesses are followed too.
    const search = new Search(program, new Set(['io:']), MOVES, REHEARSAL.tasksEach);
    if (round) startAtSymbols(search, [functions[index]!]);
    else startAtEnvironment(search, undefined);
    await search.run(lower, signal);
    signal?.throwIfAborted();
    tasks += search.agenda.taskCount;
  }
}
