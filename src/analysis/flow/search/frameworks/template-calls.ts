// What templates may do with a value that is in their sight, beside showing it.
//
// Which template gets it is not told apart. Any of them may pass it to each function that one of them calls, and run
// the methods that they name on its object. All of these are guesses.
import type { GraphNode } from '../../../../graph/graph';
import { INERT, type Value } from '../../../../facts/flow/ir';
import { isCallable } from '../../../symbols/symbols';
import { templatesOf, type Place, type Templates } from '../../program/templates';
import type { Routine } from '../../program/unit';
import { accessorCall } from '../calls/binding';
import { isSupposed, noteUncaught } from '../errors';
import { fieldOf, flattened, WHOLE, type Path } from '../paths';
import type { Search } from '../search';
import { placeOf, type Caller, type State } from '../state';
import { holdInAllInstances } from '../symbols';
import { quoted } from '../wording';
import { noteRoundTrip } from './round-trips';
import { intoTemplates } from './templates';

export function guessTemplateCalls(search: Search): void {
  const { program, looseEnds } = search;
  for (const seen of looseEnds.inTemplates.values()) {
    if (looseEnds.widened.has(seen)) continue;
    looseEnds.widened.add(seen);
    const { state, language, path } = seen;
    followTemplates(search, state, templatesOf(program.snapshot, language)!, language, path);
  }
}

function followTemplates(search: Search, state: State, templates: Templates, language: string, path: Path): void {
  const guess = search.guessWith(state, {
    ...placeOf(state),
    reason: 'a template may run a method of the object that holds it',
  });
  if (templates.sendsBack) {
    const reason = 'a template may write it into a form or a URL, from which a browser sends it to a route';
    noteRoundTrip(search, state, { ...templates.sendsBack, reason }, search.program.handlers.routes);
  }
  let hasField = false;
  for (let each = path; each.head; each = each.rest) {
    hasField ||= fieldOf(each) !== undefined;
    holdInAllInstances(search, guess, each);
  }
  if (!hasField && !path.isPlain)
    search.once(`template methods ${language}`, guess, () => intoNamedMethods(search, guess, templates, language));
  search.once(`templates ${language} ${flattened(path).id}`, state, () => {
    for (const { callees, ...place } of templates.calls) {
      const reason = 'a template may pass it to other code here: check whether it does, and what that code is';
      if (callees.length) intoFunctions(search, state, place, callees, flattened(path));
      else search.gap(state, 'call', { ...place, reason });
    }
    for (const place of templates.interceptions)
      search.gap(state, 'call', {
        ...place,
        reason: 'this may get what a template is given: check what it does with it',
      });
    for (const method of templates.extensions) intoFunctions(search, state, method.symbol, [method], flattened(path));
  });
}

/** The value may itself be an object of the workspace, of any class. */
function intoNamedMethods(search: Search, guess: State, { names }: Templates, language: string): void {
  const { program } = search;
  const conversions = program.libraries.find((library) => library.language.id === language)?.conversions ?? [];
  const methods = [...names.keys(), ...conversions]
    .flatMap((name) => program.relatives.membersNamed(name, language))
    .filter(isCallable);
  program.requireFilesOf(methods);
  for (const routine of methods.flatMap((method) => program.routinesOf(method)))
    if (routine.self !== INERT) callFromTemplate(search, guess, routine, routine.self, WHOLE);
}

/** Runs a function with the value in one input. What that hands back goes to the templates, and not to its other callers. */
function callFromTemplate(search: Search, from: State, routine: Routine, input: Value, path: Path): void {
  const { unit, at, label } = routine;
  const state = search.step(search.after(from, unit, search.root), at, `is given to ${label} by a template`);
  const resume: Caller['resume'] = (back, { kind }, inner) => {
    if (isSupposed(inner)) return;
    const reason = `it is in an error that leaves ${label}: check whether that is printed`;
    if (kind === 'raises') noteUncaught(search, back, { ...placeOf(back), reason });
    else intoTemplates(search, back, unit.file.language, inner);
  };
  const call = accessorCall(at, INERT, INERT, INERT);
  search.summaries.enter(
    { unit, call, context: search.root, mode: 'loose', state, resume },
    routine,
    search.root,
    input,
    path,
  );
}

function intoFunctions(
  search: Search,
  state: State,
  { file, line }: Place,
  callees: readonly GraphNode[],
  path: Path,
): void {
  const { program } = search;
  for (const callee of program.relatives.withOverrides(callees)) {
    const reason = `a template may pass it to ${quoted(callee)}`;
    const routines = program.routinesOf(callee);
    if (!routines.length) search.gap(state, 'call', { file, line, reason: `${reason}, whose code is not known` });
    const guess = search.guessWith(state, { file, line, reason });
    for (const routine of routines) {
      if (routine.parameters.length) search.arrive(guess, callee.symbol.id);
      for (const { value } of routine.parameters) callFromTemplate(search, guess, routine, value, path);
    }
  }
}
