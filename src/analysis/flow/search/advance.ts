// The transfer functions of the search: from one state, the next states for each operation that uses its value.
import { wordsOf } from '../../../common/words';
import { isMember } from '../../symbols/symbols';
import { superclassesOf } from '../../symbols/relations';
import { ANY, MAYBE, type Operation, type Value } from '../../../facts/flow/ir';
import { isClass } from '../program/relatives';
import type { Port } from '../program/unit';
import { throughCall } from './calls/calls';
import { intoRejection, isHandledHere, isSupposed, noteUncaught, SUPPOSED, throughUncaught } from './errors';
import { noteWrappers } from './outside/escapes';
import { noteHazard } from './hazards';
import { intoOwnSetters, throughLoad, throughStore } from './members';
import { toOtherNames, toStoredObjects } from './mutation';
import { originsOfBases } from './outside/names';
import { intoHandlers, outOfHook } from './outside/objects';
import { fieldOf, inMember, isChanged, PLAIN, WHOLE } from './paths';
import type { Search } from './search';
import { placeOf, type State } from './state';
import { assign, hold, holdInClass, shareWithMethods, holdInAllInstances } from './symbols';
import { quoted } from './wording';
import { namesOf } from './trace/origins';
import { outOfHandler } from './frameworks/routes';

export function advance(search: Search, state: State): void {
  const { unit, value, isMutation } = state;
  search.looseEnds.visitedFiles.add(unit.path);
  noteHazard(search, state, 'introspected');
  noteHazard(search, state, 'converted');
  noteHazard(search, state, 'captured');
  if (isPartOfWhole(state)) holdInAllInstances(search, state, state.path);
  else for (const user of unit.usersOf(value)) through(search, state, user);
  intoHandlers(search, state);
  if (isMutation) toOtherNames(search, state);
  if (isChanged(state.path)) toStoredObjects(search, state);
  const port = unit.portOf(value);
  if (port && !state.path.isLatent) noteWrappers(search, state, port);
  if (state.path.head?.kind === 'thrown' || state.path.rest.head?.kind === 'thrown') throughUncaught(search, state);
  const type = fieldOf(state.path)?.parent;
  if (type) intoOwnSetters(search, state);
  if (type) guessFinalizers(search, state);
  if (type && unit.library.table.hasInnerClasses && search.program.relatives.isUsedFromWithin(type))
    holdInAllInstances(search, state, state.path);
  if (port && (isMutation || port.kind === 'result' || port.kind === 'raises')) leave(search, state, port);
  if (unit.ir.errors.length || unit.isPartial) noteUnread(search, state);
}

/**
 * Whether a guess puts the value into a part of an object that already counts as the value as a whole. The uses of that
 * object are followed then, and following them again for each of its parts would use up the search's limit.
 */
function isPartOfWhole({ unit, value, context, path, firstGuess }: State): boolean {
  return !!firstGuess && !!path.head && !path.isLatent && !!context.visited?.get(WHOLE)?.has(unit.base + value);
}

function through(search: Search, state: State, operation: Operation): void {
  const { unit, path } = state;
  const { paths } = search;
  const { head } = path;
  // A latent value, such as a function that will return the traced one, moves without adding steps to the shown path.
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
      if (path.isLatent) return guessConversion(search, state, operation);
      if (fieldOf(path)) {
        const reason = 'an object is turned into text, which may run its methods';
        search.suppose(state, operation.at, reason, (guess) => holdInAllInstances(search, guess, path));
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
    case 'overwrite':
      return void search.go(step(operation.at, 'is written through a reference'), operation.to, path, true);
    case 'await':
      if (unit.library.table.methods.chains && isHandledHere(state, operation.handler)) intoRejection(search, state);
      return void search.go(state, head?.kind === 'thrown' ? operation.handler : operation.to, path);
    case 'throw': {
      const { at, to, names } = operation;
      const thrown = step(at, 'is thrown');
      const from = names.includes(MAYBE)
        ? search.guess(thrown, at, 'it may be in an error that is thrown here')
        : thrown;
      return void search.go(
        from,
        to,
        paths.prefix({ kind: 'thrown', name: names.find((each) => each !== MAYBE) ?? '' }, path),
      );
    }
    case 'catch':
      return throughCatch(search, state, operation);
    case 'rethrow':
      return void (isOfClass(search, state, operation.names) || search.go(state, operation.to, path));
    case 'define':
      if (!unit.assignedBy(operation).length) noteHazard(search, state, 'global');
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

/** An object is turned into text, and has a method for that which returns the value. */
function guessConversion(search: Search, state: State, { at, to }: { at: number; to: Value }): void {
  const { head, rest } = state.path;
  if (head?.kind !== 'member' || rest.head?.kind !== 'exit' || !state.unit.library.conversions.has(head.name)) return;
  search.go(search.guess(state, at, `\`${head.name}\` may run here, and returns it`), to, PLAIN);
}

/** Whether the error is known to be of one of these classes. */
function isOfClass(search: Search, { unit, path: { head } }: State, names: readonly string[]): boolean {
  if (head?.kind !== 'thrown') return false;
  const classes = search.program.graph.named(head.name).filter(isClass);
  const ancestors = classes.flatMap((type) => [
    ...Array.from(superclassesOf(type).keys(), ({ symbol }) => symbol.name),
    ...namesOf(originsOfBases(search, type, 'base')).map((name) => name.replace(/.*\./, '')),
  ]);
  const bases = unit.library.table.errorBases ?? {};
  return [head.name, ...ancestors].some((name) =>
    [name, ...wordsOf(bases[name] ?? '')].some((each) => names.includes(each)),
  );
}

function throughCatch(search: Search, state: State, { at, to, names }: Extract<Operation, { names: string[] }>): void {
  const { head, rest } = state.path;
  const thrown = head?.kind === 'thrown' && head.name !== SUPPOSED ? head.name : '';
  const fits = !names.length || !thrown || isOfClass(search, state, names);
  // A class of the workspace has only the subclasses that the graph shows.
  if (!fits && names.every((name) => search.program.graph.named(name).some(isClass))) return;
  const from = fits ? state : search.guess(state, at, `this handler may catch \`${thrown}\``);
  search.go(search.step(from, at, 'is caught'), to, rest);
}

/** The value reaches a port. It goes back to the callers that passed it in or, if none did, to every caller. */
function leave(search: Search, state: State, port: Port): void {
  const { routine } = port;
  const { path, context } = state;
  if (context.routine === routine)
    return isCachedCopy(search, state, port) ? undefined : search.summaries.exit(state, port);
  if (!routine.parent) return;
  const { symbol } = routine;
  outOfHandler(search, state, port);
  if (state.isMutation) holdInAllInstances(search, state, path);
  if (port.kind === 'receiver') shareWithMethods(search, state, symbol?.parent, path);
  if (port.kind === 'receiver' && symbol) outOfHook(search, state, symbol);
  if (port.kind === 'raises' && !symbol && !isSupposed(path) && !state.unit.usersOf(routine.value).length)
    noteUncaught(search, state, { ...placeOf(state), reason: 'it is in an error, and nothing was seen to catch that' });
  const handedBack = search.paths.prefix({ kind: 'exit', port }, path);
  // The field itself now holds the value, so only plain calls of the method need to learn which object it is in.
  if (port.kind === 'receiver' && symbol && fieldOf(path)) return hold(search, state, symbol, handedBack);
  search.go(state, routine.value, handedBack);
  // A constructor is called by the name of its class.
  if (symbol?.symbol.kind === 'constructor') hold(search, state, symbol, handedBack);
}

/**
 * Whether a method copies a value that its object already holds into a field that only this method uses, as a caching
 * getter does. Callers need not learn of the copy: they can reach it only by running the method, which gives them the
 * value anyway.
 */
function isCachedCopy(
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

/** No code marks where an object is discarded, so guess that its finalizers may run at any time. */
function guessFinalizers(search: Search, state: State): void {
  const { unit, path } = state;
  const type = fieldOf(path)!.parent!;
  // In a name, `*` stands for that of the class.
  const namesFor = (name: string): string[] =>
    name.includes('*')
      ? Array.from(search.program.relatives.family(type), ({ symbol }) => name.replace('*', symbol.name))
      : [name];
  for (const name of unit.library.finalizers.flatMap(namesFor)) {
    for (const method of search.program.relatives.membersIn(type, name)) {
      const { file, line } = method.symbol;
      const guess = search.guessWith(state, {
        file,
        line,
        reason: `${quoted(method)} may run on the object that holds it`,
      });
      search.once(`finalize ${type.slot} ${path.id}`, guess, () =>
        shareWithMethods(search, guess, method.parent, path),
      );
    }
  }
}

function noteUnread(search: Search, state: State): void {
  const { unit, value } = state;
  const owner = unit.ownerOf(value);
  const where = owner.parent ? `in ${owner.label}` : 'in this file';
  const error = unit.ir.errors.find((at) => owner.start <= at && at <= owner.end);
  if (error !== undefined) search.gapAt(state, 'parse', error, `a part of the code ${where} could not be parsed`);
  else if (!owner.parent && unit.isPartial)
    search.gap(state, 'uncovered', { file: unit.path, reason: 'its markup can read the value, and is not analysed' });
}
