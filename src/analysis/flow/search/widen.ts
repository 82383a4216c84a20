import { advance } from './advance';
import { findHazards } from './hazards';
import { guessConvertedObjects, guessReturns } from './outside/reentry';
import { guessDistantSpots } from './symbols';
import { noteReplacements } from './replacements';
import type { Moves, Search } from './search';
import { guessTemplateCalls } from './frameworks/template-calls';

/** The checks that read much of the workspace. They run when nothing else stands between a search and NO_FLOW. */
function widen(search: Search): void {
  findHazards(search);
  noteReplacements(search);
  if (search.findings.gaps.size) return;
  guessTemplateCalls(search);
  guessReturns(search);
  guessConvertedObjects(search);
  guessDistantSpots(search);
}

export const MOVES: Moves = { advance, widen };
