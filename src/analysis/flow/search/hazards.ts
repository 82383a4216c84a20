// Features that can get at a value from anywhere in a program. They are gaps only in a workspace that uses them.
import { remember } from '../../../common/collections';
import { directImporters, importersOf } from '../../walk/imports';
import { lineAt, lineStartsOf } from '../../../facts/positions';
import { HANDLED } from '../../../facts/flow/ir';
import type { Hazard } from '../../../facts/flow/language';
import { WHOLE } from './paths';
import type { Search } from './search';
import { placeOf, type State } from './state';
import type { Origin } from './trace/origins';

const REASONS: Record<Exclude<Hazard, 'handled'>, (place: string) => string> = {
  uncaught: (place) => `this may be given the error that nothing catches at ${place}`,
  matched: (place) => `this reads the last match of any regular expression, such as the one at ${place}`,
  redirected: (place) => `this redirects the standard streams, and may catch what is printed at ${place}`,
  introspected: () =>
    'this reaches into the frames, functions or objects of the program: check whether it can get the value',
  converted: () => 'the language calls this conversion without its name: check whether it can get the value',
  captured: () => 'this macro may use a local variable of its user: check whether that holds the value',
  global: (place) => `this may share the top-level variables of another file, such as the one at ${place}`,
  advised: (place) => `this aspect may see the arguments and results of methods, such as the one at ${place}`,
  proxied: (place) => `this proxy may be the object of the call at ${place}, whose origin could not be traced`,
};

/** For the hazards where not every match of the pattern counts. Each gives the offset of the first that does, or -1. */
const FINDERS: Partial<Record<Hazard, (search: Search, path: string, text: string, pattern: RegExp) => number>> = {
  redirected: findRedirection,
  captured: findCapture,
  converted: findConversion,
};

const noHazards = (): Map<Hazard, State> => new Map();

/** Records that the value is somewhere that the feature could get it, in case the workspace uses the feature. */
export function noteHazard(search: Search, state: State, hazard: Hazard): void {
  const { library } = state.unit;
  if (!library.table.hazards[hazard]) return;
  const noted = remember(search.looseEnds.hazards, library, noHazards);
  if (!noted.has(hazard)) noted.set(hazard, state);
}

/** This searches the text of every file, so it is left until nothing else stands between a search and NO_FLOW. */
export function findHazards(search: Search): void {
  const { program } = search;
  for (const [hazard, state] of [...search.looseEnds.hazards.values()].flatMap((noted) => [...noted])) {
    const { library } = state.unit;
    const { file, line } = placeOf(state);
    for (const { path, isTest } of program.snapshot.files()) {
      if (program.libraryOf(path) !== library || (isTest && path !== file)) continue;
      if ((hazard === 'introspected' || hazard === 'converted') && !isNearValue(search, path)) continue;
      const text = program.snapshot.text(path) ?? '';
      const pattern = library.table.hazards[hazard]!;
      const at = FINDERS[hazard]?.(search, path, text, pattern) ?? text.search(pattern);
      if (at < 0) continue;
      if (hazard === 'handled') {
        guessHandled(search, state, path);
        continue;
      }
      const reason = REASONS[hazard](`${file}:${line}`);
      search.gap(state, 'reflection', { file: path, line: lineAt(lineStartsOf(text), at), reason });
    }
  }
}

/** The offset of the first match that is not a call whose stream can be traced to the standard streams, or else -1. */
function findRedirection({ program, tracer, root }: Search, path: string, text: string, pattern: RegExp): number {
  for (const { 0: match, index } of text.matchAll(new RegExp(pattern, 'g'))) {
    const unit = program.unit(path);
    const call = unit?.ir.select(['call'], (_kind, _name, at) => index <= at && at < index + match.length).at(-1);
    if (!unit || !call?.args[0]) return index;
    const { library } = unit;
    const writerOf = (each: Origin): string =>
      each.kind === 'outside' ? `${each.name}.${library.table.writeMethod}` : '';
    const origins = tracer.origins({ unit, value: call.args[0].value, context: root });
    // A stream's written type is an origin too, and says nothing of where it writes.
    const writers = origins.map(writerOf).filter((name) => !library.isOfAnyStream(name));
    if (!writers.length || !writers.every((name) => library.sinksOf(name).includes('io:log'))) return index;
  }
  return -1;
}

/** Only the files that the value was in can give it to a macro. */
function findCapture({ program, looseEnds }: Search, path: string, text: string, pattern: RegExp): number {
  if (!pattern.test(text)) return -1;
  const users = [...importersOf(program.graph, [path])].filter((user) => looseEnds.visitedFiles.has(user));
  return program.libraryOf(path)!.language.findCapture!(
    text,
    users.map((user) => program.snapshot.text(user) ?? ''),
  );
}

function findConversion({ program }: Search, path: string, text: string, pattern: RegExp): number {
  const at = text.search(pattern);
  const { language } = program.libraryOf(path)!;
  const facts = at < 0 && language.findConversion && program.snapshot.facts(path);
  return facts ? language.findConversion!(facts, text) : at;
}

/** Whether the value was in the file, or in a file that imports it. */
function isNearValue({ program, looseEnds: { visitedFiles } }: Search, path: string): boolean {
  return visitedFiles.has(path) || directImporters(program.graph, path).some((each) => visitedFiles.has(each));
}

/** A function that fetches the current exception may be called while an exception that holds the value is handled. */
function guessHandled(search: Search, state: State, path: string): void {
  const unit = search.program.unit(path);
  for (const { at, to } of unit?.ir.select(['name'], (_, name) => name === HANDLED) ?? []) {
    const guess = search.guess(
      state,
      at,
      'this fetches the exception that a caller is handling, which may hold it',
      unit,
    );
    search.go(
      search.step(search.after(guess, unit!, search.root), at, 'is in the exception that is being handled'),
      to,
      WHOLE,
    );
  }
}
