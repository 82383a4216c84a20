// The next steps from one state.
import { isMember } from '../../impact/symbols';
import { superclassesOf } from '../../impact/relations';
import { ANY, type Operation } from '../form';
import { isClass } from '../program/relatives';
import type { Port } from '../program/unit';
import { throughCall } from './calls';
import { intoRejection, isHandledHere } from './errors';
import { throughLoad, throughStore } from './members';
import { toOtherNames, toStoredObjects } from './mutation';
import { intoHandlers, outOfHook } from './outside-objects';
import { fieldOf, inMember, isChanged, PLAIN } from './paths';
import type { Search } from './search';
import type { State } from './state';
import { assign, hold, holdInClass, shareWithMethods, spill } from './symbols';

export function advance(search: Search, state: State): void {
  const { unit, value, isMutation } = state;
  for (const user of unit.usersOf(value)) through(search, state, user);
  intoHandlers(search, state);
  if (isMutation) toOtherNames(search, state);
  if (isChanged(state.path)) toStoredObjects(search, state);
  const port = unit.portOf(value);
  if (port && (isMutation || port.kind === 'result' || port.kind === 'raises')) leave(search, state, port);
  if (unit.form.errors.length || unit.isPartial) noteUnread(search, state);
}

function through(search: Search, state: State, operation: Operation): void {
  const { unit, path } = state;
  const { paths } = search;
  const { head } = path;
  // A function that will hand the value back is not the value, so its travels are no steps.
  const step = (at: number, how: string): State => (path.isLatent ? state : search.step(state, at, how));
  switch (operation.kind) {
    case 'copy': {
      const { to, name, at } = operation;
      const port = unit.portOf(to);
      if (port?.kind === 'argument' && port.routine.symbol && !path.isLatent) {
        const { routine, index } = port;
        const how = `is the default of \`${routine.parameters[index]!.name}\``;
        search.arrive(search.step(state, routine.parameters[index]!.at, how), routine.symbol!.symbol.id);
      }
      return void search.go(name ? step(at!, `is assigned to \`${name}\``) : state, to, path);
    }
    case 'return':
      return void search.go(step(operation.at, 'is returned'), operation.to, path);
    case 'derive':
      if (path.isLatent) return;
      if (fieldOf(path)) {
        const reason = 'an object is turned into text, which may run its methods';
        search.suppose(state, operation.at, reason, (guess) => spill(search, guess, path));
      }
      return void search.go(step(operation.at, 'goes into a computed value'), operation.to, PLAIN);
    case 'spread':
      return void search.go(step(operation.at, 'goes into a computed value'), operation.to, paths.reordered(path));
    case 'absorb': {
      // Text is never changed in place.
      const element = path === PLAIN ? undefined : inMember(path, ANY);
      const added = head ? paths.reordered(path) : element && paths.member(ANY, element);
      return void (added && search.go(step(operation.at, 'is added to a collection'), operation.to, added, true));
    }
    case 'await':
      if (unit.library.table.methods.chains && isHandledHere(state, operation.handler)) intoRejection(search, state);
      return void search.go(state, head?.kind === 'thrown' ? operation.handler : operation.to, path);
    case 'throw':
      return void search.go(
        step(operation.at, 'is thrown'),
        operation.to,
        paths.prefix({ kind: 'thrown', name: operation.names[0] ?? '' }, path),
      );
    case 'catch':
      return throughCatch(search, state, operation);
    case 'define':
      for (const symbol of unit.assignedBy(operation)) {
        assign(search, state, symbol, path, !isMember(symbol));
        holdInClass(search, state, operation.from, symbol, path);
      }
      return;
    case 'load':
      return throughLoad(search, state, operation);
    case 'store':
      return throughStore(search, state, operation);
    case 'call':
      return throughCall(search, state, operation);
  }
}

function throughCatch(search: Search, state: State, { at, to, names }: Extract<Operation, { names: string[] }>): void {
  const { head, rest } = state.path;
  const thrown = head?.kind === 'thrown' ? head.name : '';
  const classes = search.program.graph.named(thrown).filter(isClass);
  const ancestors = classes.flatMap((type) => [...superclassesOf(type).keys()]).map(({ symbol }) => symbol.name);
  const fits = !names.length || !thrown || [thrown, ...ancestors].some((name) => names.includes(name));
  // A class of the workspace has only the subclasses that the graph shows.
  if (!fits && names.every((name) => search.program.graph.named(name).some(isClass))) return;
  const from = fits ? state : search.guess(state, at, `this handler may catch \`${thrown}\``);
  search.go(search.step(from, at, 'is caught'), to, rest);
}

/** Back to the callers that passed the value in or, if none did, to whoever calls the function. */
function leave(search: Search, state: State, port: Port): void {
  const { routine } = port;
  const { path, context } = state;
  if (context.routine === routine) return isOwnMemory(search, state, port) ? undefined : search.exit(state, port);
  if (!routine.parent) return;
  const { symbol } = routine;
  if (state.isMutation) spill(search, state, path);
  if (port.kind === 'receiver') shareWithMethods(search, state, symbol?.parent, path);
  if (port.kind === 'receiver' && symbol) outOfHook(search, state, symbol);
  const handedBack = search.paths.prefix({ kind: 'exit', port }, path);
  // The field itself now holds the value, so only plain calls of the method need to learn which object it is in.
  if (port.kind === 'receiver' && symbol && fieldOf(path)) return hold(search, state, symbol, handedBack);
  search.go(state, routine.value, handedBack);
  // A constructor is called by the name of its class.
  if (symbol?.symbol.kind === 'constructor') hold(search, state, symbol, handedBack);
}

/**
 * A method copies the value, which its object already holds, into a field that only it uses, as a getter keeps what it
 * computed. Callers need not hear of that: they can get at the copy only by running it, which gives the value anyway.
 */
function isOwnMemory(
  { program: { graph, relatives } }: Search,
  { context, path }: State,
  { kind, routine }: Port,
): boolean {
  const field = fieldOf(path);
  if (kind !== 'receiver' || !field || isChanged(path)) return false;
  if (context.entry?.value !== routine.self || context.entry.path.isLatent) return false;
  return (
    !graph.unresolvedNamed(field.symbol.name).length &&
    relatives.aliasesOf(field).every(({ incoming }) => incoming.every(({ from }) => from === routine.symbol))
  );
}

function noteUnread(search: Search, state: State): void {
  const { unit, value } = state;
  const owner = unit.ownerOf(value);
  const where = owner.parent ? `in ${owner.label}` : 'in this file';
  const error = unit.form.errors.find((at) => owner.start <= at && at <= owner.end);
  if (error !== undefined) search.gapAt(state, 'parse', error, `a part of the code ${where} could not be parsed`);
  else if (!owner.parent && unit.isPartial)
    search.gap(state, 'uncovered', { file: unit.path, reason: 'its markup can read the value, and is not analysed' });
}
