// Where a search starts.
import { wordsOf } from '../../common/words';
import type { GraphNode } from '../../graph/graph';
import { remember } from '../../common/collections';
import { hasFlag, isCallable } from '../symbols/symbols';
import { ANY, INERT, type Call, type Operation, type Value } from '../../facts/flow/ir';
import { IO_ENDS } from '../../facts/flow/io';
import { matcherOf, triggerOf } from '../../facts/api-patterns';
import { isSymbolId, type Library } from './program/library';
import type { Program } from './program/program';
import { isClass, isInstanceField } from './program/relatives';
import type { Unit } from './program/unit';
import { bindingsOf } from './search/calls/binding';
import { allKnownCallers } from './search/trace/callers';
import { textsFromTables } from './search/trace/tables';
import { toCallbacks } from './search/calls/callbacks';
import { guessEnvironmentReads } from './search/outside/environment-readers';
import { outsideCallOf } from './search/calls/outside-call';
import { fillArguments } from './search/calls/through-outside';
import { namesOf, writtenName, type Origin } from './search/trace/origins';
import { PLAIN, WHOLE, type Path } from './search/paths';
import { guessOutsideSources } from './search/outside/reentry';
import type { Search } from './search/search';
import type { State } from './search/state';
import { hold, holdInClass, startInstancesWith, startTypedWith } from './search/symbols';
import { quoted } from './search/wording';
import { generatedPaths } from './search/trace/of-names';
import { calledAt } from './search/trace/of-calls';
import { startAtRoutes } from './search/frameworks/routes';
import { startAtSettingKey, startAtSettingReaders, startAtSettingsClasses } from './search/frameworks/settings';
import { SymbolFlag } from '../../graph/model';
import { guessLoadedObjects } from './search/outside/loaded';

/** A function stands for what it receives and returns, a variable or field for its value. */
export function startAtSymbols(search: Search, symbols: readonly GraphNode[]): void {
  for (const symbol of symbols) if (hasFlag(symbol, SymbolFlag.Setting)) startAtSettingKey(search, symbol);
  search.begin(() => {
    search.program.requireFilesOf(symbols);
    for (const symbol of symbols) {
      const unit = search.program.unit(symbol.file.path);
      if (unit && symbol.parent && !isClass(symbol)) startAtSymbol(search, unit, symbol);
    }
  });
}

function startAtSymbol(search: Search, unit: Unit, symbol: GraphNode): void {
  const at = unit.offsetOf(symbol.symbol);
  const routines = unit.routinesOf(symbol);
  for (const { parameters, result } of routines) {
    for (const { name, at, value } of parameters)
      search.go(search.origin(unit, at, `is received by ${quoted(symbol)}${name && ` as \`${name}\``}`), value, WHOLE);
    search.go(search.origin(unit, at, `is returned by ${quoted(symbol)}`), result, WHOLE);
  }
  if (routines.length) return;
  const start = search.origin(unit, at, `is ${isCallable(symbol) ? 'returned' : 'held'} by ${quoted(symbol)}`);
  // Calling the traced value gives the traced value, so this also covers a signature without a body.
  hold(search, start, symbol, WHOLE);
  for (const each of search.program.relatives.overridesOf(symbol)) {
    const home = isCallable(symbol) ? search.program.unit(each.file.path) : undefined;
    if (home?.routinesOf(each).length) startAtSymbol(search, home, each);
  }
  if (isInstanceField(symbol)) startInstancesWith(search, start, symbol, WHOLE);
  if (isInstanceField(symbol) && unit.library.table.structs) {
    startTypedWith(search, start, symbol);
    search.asLastResort(() => guessLoadedObjects(search, start, symbol));
  }
  // The objects that have it as a member carry it too.
  for (const definition of unit.definitionsOf(symbol)) {
    if (definition.kind === 'store' && !isInstanceField(symbol))
      search.go(start, definition.object, search.paths.member(definition.name, WHOLE));
    else if (definition.kind === 'define') holdInClass(search, start, definition.from, symbol, WHOLE);
  }
}

const filesByTrigger = new WeakMap<Program, Map<string, string[]>>();

/**
 * Visits the operations that match one of the patterns. Only files whose text has a pattern's trigger word are lowered.
 */
function eachCandidate(
  search: Search,
  patternsOf: (library: Library) => string[],
  visit: (unit: Unit, operation: Operation & { at: number; to: Value }, name: string) => void,
): void {
  const { program, root } = search;
  const files = program.snapshot.files().map(({ path }) => path);
  const libraries = new Set(files.flatMap((path) => program.libraryOf(path) ?? []));
  for (const library of libraries) {
    const patterns = patternsOf(library);
    if (!patterns.length) continue;
    const matches = matcherOf(patterns);
    const trigger = new RegExp([...new Set(patterns.map(triggerOf))].join('|'));
    const paths = remember(
      remember(filesByTrigger, program, () => new Map<string, string[]>()),
      `${library.language.id} ${trigger.source}`,
      () =>
        files.filter((path) => program.libraryOf(path) === library && trigger.test(program.snapshot.text(path) ?? '')),
    );
    const consider = (unit: Unit, operation: Operation): void => {
      if (operation.kind === 'import')
        return matches(operation.name) && !unit.isLinkedAt(operation.at)
          ? visit(unit, operation, operation.name)
          : undefined;
      if (
        (operation.kind !== 'call' && operation.kind !== 'load') ||
        ('form' in operation && operation.form === 'base')
      )
        return;
      const isCall = operation.kind === 'call';
      const object = isCall ? operation.receiver : operation.from;
      // An import can give a function any name.
      const mayBeRenamed = isCall && object === INERT && !unit.isLinkedAt(operation.at);
      if (!(mayBeRenamed || trigger.test(operation.name)) || (!isCall && operation.isCallee)) return;
      const isOurs = unit.targetsAt(operation.at).some((target) => isCallable(target) || isClass(target));
      if (isOurs && !generatedPaths(search, unit, operation.at).length) return;
      const value = isCall ? operation.callee : operation.to;
      const names = namesOf(search.tracer.nearOrigins({ unit, value, context: root }));
      if (object !== INERT) names.push(writtenName(unit, object, operation.name));
      const name = names.find((each) => each && matches(isCall ? `${each}()` : each));
      if (name) visit(unit, operation, name.replace(/^\?\.+/, ''));
    };
    search.begin(() => {
      const wanted = paths.filter((path) => search.isAboutTests || !program.graph.file(path)!.isTest);
      program.require(wanted);
      for (const unit of wanted.flatMap((path) => program.unit(path) ?? []))
        search.begin(() =>
          unit.ir.select(['import', 'call', 'load']).forEach((operation) => consider(unit, operation)),
        );
    });
  }
}

export function startAtIo(search: Search, io: string): void {
  const { program } = search;
  if (IO_ENDS.some(({ name }) => name === io)) {
    search.asLastResort(() => guessOutsideSources(search, io, 'parameters'));
    search.asLastResort(() => guessOutsideSources(search, io, 'results'));
  }
  if (io === 'io:network') startAtRoutes(search);
  const added = program.snapshot.settings.flow.sources[io] ?? [];
  startAtSymbols(
    search,
    added.filter(isSymbolId).flatMap((id) => program.graph.node(id) ?? []),
  );
  eachCandidate(
    search,
    (library) => library.sourcePatterns(io),
    (unit, operation, name) => {
      const start = search.origin(unit, operation.at, `comes from \`${name}\``);
      const call = operation.kind === 'call' ? outsideCallOf(unit, operation, [name]) : undefined;
      if (call?.behaviour === 'fills') return fillArguments(search, start, call.call, WHOLE);
      search.go(start, operation.to, PLAIN);
      if (call) search.later(start, () => toCallbacks(search, start, call, PLAIN));
    },
  );
}

/** Starts at the reads of an environment variable or, without a `variable`, of the whole environment. */
export function startAtEnvironment(search: Search, variable: string | undefined): void {
  const path = variable ? search.paths.member(variable, PLAIN) : PLAIN;
  eachCandidate(
    search,
    ({ table }) => wordsOf(table.environment.objects),
    (unit, { at, to }, name) => {
      const start = search.origin(unit, at, `is in \`${name}\``);
      if (variable) startAtVariable(search, start, to, variable, path);
      else search.go(start, to, path);
    },
  );
  if (variable) guessEnvironmentReads(search, variable);
  startAtSettingsClasses(search, variable);
  startAtSettingReaders(search, variable);
  const getters = ({ environmentGetters }: Library): string[] => environmentGetters.map((name) => `${name}()`);
  eachCandidate(search, getters, (unit, operation, name) => {
    const start = search.origin(unit, operation.at, `comes from \`${name}\``);
    const { to, args } = operation as Call;
    if (variable && !args.length) startAtVariable(search, start, to, variable, path);
    else if (variable) readByKey(search, start, args[0]!.value, to, variable);
    else search.go(start, to, PLAIN);
  });
}

/** A lookup by key is decided here. For any other use, the search follows the object with the variable inside it. */
function startAtVariable(search: Search, start: State, object: Value, variable: string, path: Path): void {
  const users = start.unit.usersOf(object);
  const lookUp = users.find((user) => user.kind === 'call' && user.form !== 'protocol' && user.receiver === object);
  const subscript = users.find((user) => user.kind === 'load' && user.name === ANY);
  if (lookUp?.kind === 'call' && start.unit.library.methodBehaviour(lookUp.name) === 'takesByKey' && lookUp.args[0])
    readByKey(search, start, lookUp.args[0].value, lookUp.to, variable);
  else if (subscript?.kind === 'load') readByKey(search, start, subscript.key ?? INERT, subscript.to, variable);
  else search.go(start, object, path);
}

function readByKey(search: Search, start: State, key: Value, result: Value, variable: string): void {
  const { unit } = start;
  const { at } = start.step!;
  const read = (from: State, keys: string[] | undefined): void => {
    if (keys && !keys.includes(variable)) return;
    const reason = `an environment variable is read by a computed name, which may be ${variable}`;
    search.go(
      search.step(keys ? from : search.guess(from, at, reason), at, `is read as \`${variable}\``),
      result,
      PLAIN,
    );
  };
  const keys = search.tracer.keys({ unit, value: key, context: search.root });
  const startsOtherwise = (origin: Origin): boolean =>
    origin.kind === 'data' && !variable.startsWith(origin.prefix ?? '');
  const origins = search.tracer.origins({ unit, value: key, context: search.root });
  if (origins.length && origins.every(startsOtherwise)) return;
  if (textsFromTables(unit, key)?.includes(variable) === false) return;
  const routine = unit.ownerOf(result);
  if (keys?.length === 1 || !routine.parent) return read(start, keys);
  // A helper that takes the variable's name as a parameter is judged separately for each caller.
  const { callers, isComplete } = allKnownCallers(search, routine);
  if (!isComplete) read(start, search.tracer.keys({ unit, value: key, context: search.root }, false));
  for (const { unit: home, call, context: outer, mode } of callers) {
    if (mode === 'callback' || !bindingsOf(call, mode, routine).length) {
      read(start, keys);
      continue;
    }
    const context = calledAt(search, home, call, outer, { kind: 'function', routine, context: search.root, mode });
    read(search.after(start, unit, context), search.tracer.keys({ unit, value: key, context }));
  }
}
