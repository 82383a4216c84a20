// The model of a server-side view. A handler fills it through its arguments, and other methods may prepare it before
// the handler runs. The templates read it, and a session may carry it to the handlers of later requests.
import { wordsOf } from '../../../../common/words';
import { ANY, type Parameter } from '../../../../facts/flow/ir';
import type { GraphNode } from '../../../../graph/graph';
import { templatesOf } from '../../program/templates';
import type { Port, Routine } from '../../program/unit';
import { isSupposed, noteUncaught } from '../errors';
import { fieldOf, RENDERED, type Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { only, type Origin } from '../trace/origins';
import { intoTemplates } from './templates';

const isInModel = ({ head }: Path): boolean => head?.kind === 'member' && head.name === RENDERED;

/** What the written type of a parameter says. Text and numbers give neither instances nor outside objects. */
export const typesOf = ({ tracer, root }: Search, { unit }: Routine, { value }: Parameter): readonly Origin[] =>
  tracer.nearOrigins({ unit, value, context: root });

/** Whether an annotation asks for an entry of the model. */
export function asksForEntry({ program }: Search, routine: Routine, parameter: Parameter): boolean {
  const annotations = wordsOf(routine.unit.library.table.modelEntries ?? '');
  return program.meanings.namesOfParameter(routine, parameter).some((name) => annotations.includes(name));
}

/**
 * Whether a handler leaves the value in an argument that its framework made for the view: the model, or an object of the
 * workspace that was bound to the request. Any other argument may be whatever else outside code keeps.
 */
export function isLeftForView(search: Search, { kind, routine, index }: Port, path: Path): boolean {
  const { handlers, snapshot } = search.program;
  const { unit, parameters } = routine;
  if (kind !== 'argument' || path.isLatent || !unit.library.table.modelEntries) return false;
  if (!handlers.isOnlyServed(routine) || !templatesOf(snapshot, unit.file.language)) return false;
  return isInModel(path) || !only(typesOf(search, routine, parameters[index]!), 'outside').length;
}

/** Follows what `isLeftForView` holds for. */
export function toView(search: Search, state: State, { routine, index }: Port): void {
  const { handlers } = search.program;
  const { at, label, unit, parameters } = routine;
  const { path } = state;
  const [bound] = only(typesOf(search, routine, parameters[index]!), 'instance');
  // Text and numbers are never changed.
  if (!bound && !isInModel(path)) return;
  const shown = search.guess(state, at, `${label} leaves it in an argument, which a view may show`);
  search.arrive(shown, 'io:network');
  // The renderer that put it into the model has given it to the templates.
  if (bound) intoTemplates(search, shown, unit.file.language, path);
  const kept = search.guess(state, at, `${label} leaves it in an argument, which a session or an ORM may keep`);
  search.arrive(kept, 'io:database');
  const entry = bound ? path : path.rest;
  search.once(`session ${bound?.symbol.slot} ${entry.id}`, kept, () => {
    const all = handlers.routes.flatMap((route) => handlers.routinesOf(route));
    const later = all.filter((each) => each.unit.library === unit.library);
    toHandlers(search, kept, new Set(later), entry, bound?.symbol);
  });
}

/** What a method prepares for handlers goes into their model, and from there to their parameters and views. */
export function outOfPreparer(search: Search, state: State, { kind, routine }: Port): void {
  const { unit, symbol, at, label } = routine;
  const { path } = state;
  const mayPrepare = symbol && kind !== 'receiver' && unit.library.table.modelEntries && !isSupposed(path);
  const handlers = mayPrepare ? search.program.handlers.preparedBy(symbol) : [];
  if (!handlers.length) return;
  const guess = search.guess(state, at, `the framework may give what leaves ${label} to a handler or a view`);
  search.arrive(guess, 'io:network');
  if (kind === 'raises') {
    const reason = `it is in an error that leaves ${label}: check whether the framework logs that`;
    return noteUncaught(search, state, { file: unit.path, line: unit.lineOf(at), reason });
  }
  if (!intoTemplates(search, guess, unit.file.language, path) && search.asksAboutOutside)
    search.gapAt(state, 'outside', at, `${label} prepares it for a view: check what that does with it`);
  // An argument may be the model, whose entries the handlers take one by one.
  toHandlers(search, guess, handlers, kind === 'argument' && !fieldOf(path) ? path.rest : path);
}

/** An entry of the model holds the value. `type` is the entry's class, if that is known. */
function toHandlers(
  search: Search,
  guess: State,
  handlers: Iterable<Routine>,
  entry: Path,
  type: GraphNode | undefined = fieldOf(entry)?.parent,
): void {
  const { program, paths, root } = search;
  for (const handler of handlers) {
    const here = search.after(guess, handler.unit, root);
    for (const parameter of handler.parameters) {
      const types = typesOf(search, handler, parameter);
      const fits = only(types, 'instance').some(({ symbol }) => !type || program.relatives.family(type).has(symbol));
      if (fits || (!type && asksForEntry(search, handler, parameter))) search.go(here, parameter.value, entry);
      // A parameter of an outside type may be the whole model, or a collection that is an entry.
      if (only(types, 'outside').length) search.go(here, parameter.value, paths.member(ANY, entry));
    }
  }
}
