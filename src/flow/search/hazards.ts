// Features that can get at a value from anywhere in a program. They are gaps only in a workspace that uses them.
import { lineAt, lineStartsOf } from '../../languages/core/positions';
import type { Hazard } from '../languages/language';
import type { Search } from './search';
import { placeOf, type State } from './state';

const REASONS: Record<Hazard, (place: string) => string> = {
  uncaught: (place) => `this may be given the error that nothing catches at ${place}`,
  matched: (place) => `this reads the last match of any regular expression, such as the one at ${place}`,
  proxied: (place) => `this proxy may be the object of the call at ${place}, whose origin could not be traced`,
};

/** The value is in a state in which the feature would get it. */
export function noteHazard(search: Search, state: State, hazard: Hazard): void {
  if (state.unit.library.table.hazards[hazard] && !search.hazards.has(hazard)) search.hazards.set(hazard, state);
}

/** This searches the text of every file, so it is left until nothing else stands between a search and NO_FLOW. */
export function findHazards(search: Search): void {
  const { program } = search;
  for (const [hazard, state] of search.hazards) {
    const { library } = state.unit;
    const { file, line } = placeOf(state);
    for (const { path, isTest } of program.snapshot.files()) {
      if (program.libraryOf(path) !== library || (isTest && path !== file)) continue;
      const text = program.snapshot.text(path) ?? '';
      const at = text.search(library.table.hazards[hazard]!);
      if (at < 0) continue;
      const reason = REASONS[hazard](`${file}:${line}`);
      search.gap(state, 'reflection', { file: path, line: lineAt(lineStartsOf(text), at), reason });
    }
  }
}
