// Where outside code may hand the workspace a value: as a result, to a callback, or to a function that it runs.
// These guesses read many files, so they are made only when nothing else stands between a search and NO_FLOW.
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { isImplicit, subclassesOf } from '../../../symbols/relations';
import { compareNodes, hasFlag, isCallable, isTestCode } from '../../../symbols/symbols';
import type { Call } from '../../../../facts/flow/ir';
import { packageOf } from '../../../../facts/api-patterns';
import type { Library } from '../../program/library';
import { isClass, isField } from '../../program/relatives';
import type { Routine, Unit } from '../../program/unit';
import { toCallbacks } from '../calls/callbacks';
import { isUsed, outsideLabel } from './escapes';
import { outsideCallOf } from '../calls/outside-call';
import { originsOfBases } from './names';
import { intoArguments } from './objects';
import { HIDDEN, WHOLE, type Path } from '../paths';
import type { Escape } from '../loose-ends';
import type { Search } from '../search';
import type { State } from '../state';
import { hold, shareWithMethods } from '../symbols';
import { namesOf, only } from '../trace/origins';

/** Each file gets a higher penalty than the one before, so that an early answer avoids reading the rest. */
const PENALTY_PER_FILE = 2;

/** Outside code that may have the value. */
export interface Holder {
  /** Whether the value comes in by parameters or by results. If it is not set, both are tried. */
  only?: 'parameters' | 'results';
  has(library: Library, name: string): boolean;
  /** The guess that the value comes in here. `how` says by which way. */
  start(unit: Unit, at: number, how: string): State;
}

/** The outside code that was given the value may hand it back anywhere. */
export function guessReturns(search: Search): void {
  const { graph, snapshot } = search.program;
  const sinkFiles = [...search.sinks].flatMap((id) => graph.node(id)?.file.path ?? []);
  for (const [key, escaped] of search.looseEnds.escapes) {
    if (search.looseEnds.widened.has(escaped)) continue;
    search.looseEnds.widened.add(escaped);
    const near = new Set([escaped.gap.file, ...sinkFiles]);
    const paths = coveredFiles(search).filter(
      (path) => near.has(path) || (key && (snapshot.text(path)?.includes(key) || hasDecorators(search, path))),
    );
    const holder: Holder = {
      has: (library, name) => (key ? packageOf(name) === key : !library.isDescribed(name)),
      start: (unit, at, how) => comeBack(search, escaped, unit, at, how),
    };
    eachFile(search, escaped.state, paths, (unit) => enterFrom(search, unit, holder));
  }
  for (const [path, left] of search.looseEnds.leftInArguments) {
    if (search.looseEnds.widened.has(left)) continue;
    search.looseEnds.widened.add(left);
    const start: Holder['start'] = (unit, at, how) => comeBack(search, left, unit, at, how);
    const name = path.head?.kind === 'member' && /^\w+$/.test(path.head.name) ? path.head.name : '';
    const paths = coveredFiles(search).filter(
      (each) => sinkFiles.includes(each) || snapshot.text(each)?.includes(name),
    );
    eachFile(search, left.state, paths, (unit) => enterUncalled(search, unit, start, path, left.state.unit));
  }
}

/**
 * A method such as `toString` returns the value, so any object of its class may show it. Such an object is made where
 * the class is named, or comes from outside, on its own or inside another object.
 */
export function guessConvertedObjects(search: Search): void {
  const { program, looseEnds, paths } = search;
  const inside = paths.member(HIDDEN, WHOLE);
  for (const [method, converted] of looseEnds.conversions) {
    if (looseEnds.widened.has(converted)) continue;
    looseEnds.widened.add(converted);
    const guess = search.guessWith(converted.state, converted.gap);
    const types = [method.parent!, ...subclassesOf(method.parent!).keys()].sort(compareNodes);
    for (const type of types) hold(search, guess, type, inside);
    shareWithMethods(search, guess, method.parent, inside);
    const files = coveredFiles(search).filter(
      (path) => program.libraryOf(path) === program.libraryOf(method.file.path),
    );
    eachFile(search, converted.state, files, (unit) => {
      const start = (at: number): State =>
        comeBack(search, converted, unit, at, 'is in an object that outside code made');
      for (const { at, value: to } of unit.routines.flatMap(({ parameters }) => parameters)) {
        // Text and numbers have neither kind of origin.
        const origins = search.tracer.nearOrigins({ unit, value: to, context: search.root });
        if (only(origins, 'instance').length) search.go(start(at), to, inside);
        if (only(origins, 'outside').length) search.go(start(at), to, WHOLE);
      }
      const namesType = types.some(({ incoming }) => incoming.some(({ from }) => from.file === unit.file));
      for (const call of unit.ir.select(['call']))
        if (mayMakeObjects(search, unit, call, namesType)) search.go(start(call.at), call.to, WHOLE);
      for (const field of unit.nodes.filter((node) => isField(node) && mayBeInjected(node)))
        if (field.outgoing.some(({ to }) => isClass(to) || to.symbol.kind === 'interface'))
          hold(search, start(unit.offsetOf(field.symbol)), field, inside);
    });
  }
}

/** An annotation on the class may generate the constructor that fills the field. */
const mayBeInjected = (field: GraphNode): boolean =>
  hasFlag(field, SymbolFlag.Annotated) || hasFlag(field.parent!, SymbolFlag.Annotated);

/**
 * Self-contained code gives back only what it was given, and the search follows a class that is given to it. A call that
 * cannot be traced counts if it is of the workspace's own interface, or if its file names the class.
 */
function mayMakeObjects({ tracer, root }: Search, unit: Unit, call: Call, namesType: boolean): boolean {
  const callees = call.form ? [] : tracer.callees(unit, call, root);
  if (namesOf(callees).some((name) => !unit.library.isSelfContained(name))) return true;
  return only(callees, 'unknown').length > 0 && (namesType || unit.isLinkedAt(call.at));
}

/** Guesses that data from a package which no table describes comes from this part of the outside world. */
export function guessOutsideSources(search: Search, io: string, way: Holder['only']): void {
  const files = coveredFiles(search).filter((path) => !search.program.graph.file(path)!.isTest);
  // Handlers are the likeliest way in, and most are decorated.
  const paths = [...new Set([...files.filter((path) => hasDecorators(search, path)), ...files])];
  const start: Holder['start'] = (unit, at, how) =>
    search.guess(search.origin(unit, at, how), at, `data that ${how} may come from ${io}: check where that gets it`);
  const holder: Holder = {
    has: (library, name) => !library.isDescribed(name) || (io !== 'io:log' && library.sinksOf(name).includes(io)),
    start,
    only: way,
  };
  const first = paths.length ? search.program.unit(paths[0]!) : undefined;
  if (!first) return;
  eachFile(search, search.origin(first, 0, `may come from ${io}`), paths, (unit) => {
    enterFrom(search, unit, holder);
    if (io === 'io:network' && way === 'parameters') enterUncalled(search, unit, start, WHOLE, unit);
  });
}

export const coveredFiles = ({ program }: Search): string[] =>
  program.snapshot.paths().filter((path) => program.libraryOf(path));

const hasDecorators = ({ program }: Search, path: string): boolean =>
  program.graph.nodesIn(path).some((node) => hasFlag(node, SymbolFlag.Annotated));

export function comeBack(search: Search, { state, gap }: Escape, unit: Unit, at: number, how: string): State {
  const reason = `${gap.reason.replace(/: check .*/, '')}; outside code may hand it back at ${unit.path}:${unit.lineOf(at)}`;
  return search.step(search.after(search.guessWith(state, { ...gap, reason }), unit, search.root), at, how);
}

export function eachFile(
  search: Search,
  from: State,
  paths: readonly string[],
  visit: (unit: Unit) => void,
  index = 0,
): void {
  const path = paths[index];
  if (path === undefined) return;
  const reason = 'outside code may hand it to the workspace';
  const turn = search.guessWith(from, { file: path, reason }, PENALTY_PER_FILE);
  // `turn` only orders the work. The guesses that `visit` makes have their own reasons.
  search.aside(turn, () => {
    // With a gap the verdict is settled, and only the likeliest files are worth reading for a path.
    if (search.findings.gaps.size && !hasDecorators(search, path)) return;
    const unit = search.program.unit(path);
    if (unit) visit(unit);
    eachFile(search, turn, paths, visit, index + 1);
  });
}

export function enterFrom(search: Search, unit: Unit, holder: Holder): void {
  const { library } = unit;
  const has = (name: string): boolean => holder.has(library, name);
  for (const { at, name, to } of holder.only === 'parameters' ? [] : unit.ir.select(['import'])) {
    // Of a module that a table knows, only the calls are looked at.
    const isKnown =
      name === packageOf(name)
        ? library.knowsPackage(name)
        : [name, `${name}.any`].some((each) => library.isDescribed(each));
    if (has(name) && !isKnown && !unit.isLinkedAt(at))
      search.go(holder.start(unit, at, `is given by ${outsideLabel(name)}`), to, WHOLE);
  }
  for (const call of unit.ir.select(['call'])) enterFromCall(search, unit, call, holder);
  for (const routine of holder.only === 'results' ? [] : unit.routines) {
    const type = routine.symbol?.parent;
    if (!type || !isClass(type) || !hasFlag(routine.symbol!, SymbolFlag.ForLibrary)) continue;
    const base = namesOf(originsOfBases(search, type, 'base')).find(has);
    if (base !== undefined) intoParameters(search, routine, holder.start, outsideLabel(base), WHOLE);
  }
}

function enterFromCall(search: Search, unit: Unit, call: Call, holder: Holder): void {
  const { at, form, callee } = call;
  if (form === 'protocol' || form === 'base' || form === 'eval' || form === 'super') return;
  if (form !== 'patch' && unit.targetsAt(at).some((target) => isCallable(target) || isClass(target))) return;
  const origins = search.tracer.nearOrigins({ unit, value: callee, context: search.root });
  const isOpenDecorator = form === 'decorator' && only(origins, 'unknown').length > 0;
  const name = namesOf(origins).find((each) => holder.has(unit.library, each)) ?? (isOpenDecorator ? '' : undefined);
  if (name === undefined) return;
  const start = holder.start(unit, at, `is given by ${outsideLabel(name)}`);
  const hasResult = !unit.library.isRelay(name) && form !== 'decorator' && form !== 'patch';
  if (hasResult && holder.only !== 'parameters') search.go(start, call.to, WHOLE);
  if (holder.only === 'results') return;
  if (form === 'patch') return intoDecorated(search, start, call);
  search.later(start, () => {
    toCallbacks(search, start, outsideCallOf(unit, call, [name]), WHOLE, true);
    if (unit.library.isRelay(name)) intoArguments(search, start, call, WHOLE, false);
  });
}

/** A decorator may fill the parameters of what it decorates, and a decorated field. */
function intoDecorated(search: Search, start: State, { at, args }: Call): void {
  const { unit } = start;
  for (const { value } of args) {
    const port = unit.portOf(value);
    if (port?.kind !== 'argument') continue;
    if (port.routine.symbol) search.arrive(start, port.routine.symbol.symbol.id);
    search.go(start, value, WHOLE);
  }
  const field = unit.nodes.find(({ symbol }) => symbol.kind === 'field' && unit.offsetOf(symbol) === at);
  if (!field) return;
  search.arrive(start, field.symbol.id);
  hold(search, start, field, WHOLE);
}

/** A function that nothing in the workspace calls gets its arguments from outside. */
function enterUncalled(search: Search, unit: Unit, start: Holder['start'], path: Path, home: Unit): void {
  if (unit.library !== home.library) return;
  const isEntry = (symbol: GraphNode | undefined): boolean =>
    !!symbol && !isTestCode(symbol) && !isImplicit(symbol) && !isUsed(search, symbol);
  for (const routine of unit.routines) {
    // Do not guess that a sink's own argument holds the value merely because the sink has no callers.
    if (
      isEntry(routine.symbol) &&
      !isProgramStart(routine) &&
      (path === WHOLE || !search.sinks.has(routine.symbol!.symbol.id))
    )
      intoParameters(search, routine, start, 'a caller that was not found', path);
  }
}

/** The lowering calls the function at which a program starts, with the command line. */
const isProgramStart = ({ unit, value }: Routine): boolean =>
  unit.usersOf(value).some((user) => user.kind === 'call' && user.callee === value);

export function intoParameters(
  search: Search,
  routine: Routine,
  start: Holder['start'],
  caller: string,
  path: Path,
): void {
  for (const { at, name, value } of routine.parameters) {
    const state = start(routine.unit, at, `is passed to ${routine.label}${name && ` as \`${name}\``} by ${caller}`);
    if (routine.symbol) search.arrive(state, routine.symbol.symbol.id);
    search.go(state, value, path);
  }
}
