// Runs the tasks of a search until it reaches the sink, or has none left.
//
// Files are lowered on demand: a task that needs one throws `NotLowered`, and is run again once the file is ready. Checks
// that read much of the workspace run last, and only if the answer would otherwise be NO_FLOW (`widen`).
import { NotLowered, type Lower } from '../program/program';
import { advance } from './advance';
import { guessRoundTrips } from './frameworks/round-trips';
import { guessTemplateCalls } from './frameworks/template-calls';
import { findHazards } from './hazards';
import { guessClientHooks } from './outside/client-hooks';
import { guessConvertedObjects, guessReturns } from './outside/reentry';
import { noteReplacements } from './replacements';
import type { Search } from './search';
import type { Task } from './state';
import { guessDistantSpots } from './symbols';

const TASKS_BETWEEN_PAUSES = 8192;

type Work = Task | (() => void);

export async function runSearch(search: Search, lower: Lower, signal: AbortSignal | undefined): Promise<void> {
  const { agenda, findings, lastResorts } = search;
  const lowerAndRetry = async (first: NotLowered, work: Work): Promise<void> => {
    for (let missing: NotLowered | undefined = first; missing; missing = attempt(search, work)) {
      await search.program.lower(missing.paths, lower);
      signal?.throwIfAborted();
    }
  };
  const complete = async (work: Work): Promise<void> => {
    const missing = attempt(search, work);
    if (missing) await lowerAndRetry(missing, work);
  };

  for (const run of search.beginnings) await complete(run);
  let task = agenda.next();
  do {
    for (; task; task = findings.hit ? undefined : agenda.next()) {
      search.current = task;
      findings.hasStarted ||= !task.run && !task.state.path.head && !task.state.firstGuess;
      // This is `complete`, written out so that a task which needs no file costs no promise.
      const missing = attempt(search, task);
      if (missing) await lowerAndRetry(missing, task);
      if (agenda.taskCount % TASKS_BETWEEN_PAUSES) continue;
      await new Promise(setImmediate);
      signal?.throwIfAborted();
    }
    if (findings.hit || findings.gaps.size) return;
    search.current = undefined;
    await complete(() => widen(search));
    task = agenda.next();
    while (!task && !findings.gaps.size && lastResorts.length) {
      await complete(lastResorts.shift()!);
      task = agenda.next();
    }
  } while (task);
}

/** If the work needs files that are not lowered, rolls it back and returns which. */
function attempt(search: Search, work: Work): NotLowered | undefined {
  try {
    if (typeof work === 'function') work();
    else perform(search, work);
    search.agenda.commit();
    return undefined;
  } catch (error) {
    search.agenda.rollBack();
    if (error instanceof NotLowered) return error;
    throw error;
  }
}

function perform(search: Search, { state, run, first }: Task): void {
  if (run) run();
  else advance(search, state);
  if (first) perform(search, first);
}

/**
 * Looks for more gaps and guesses when the search has run out of both. It may be run many times. The guesses mark what they
 * have handled, and a rollback would lose their tasks, so only the checks before them may need a file that is not lowered.
 */
function widen(search: Search): void {
  findHazards(search);
  noteReplacements(search);
  if (search.findings.gaps.size) return;
  guessTemplateCalls(search);
  guessReturns(search);
  guessClientHooks(search);
  guessConvertedObjects(search);
  guessDistantSpots(search);
  guessRoundTrips(search);
}
