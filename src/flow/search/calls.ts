// The value is the callee, the receiver or an argument of a call.
import type { GraphNode } from '../../graph/graph';
import { superclassesOf, subclassesOf } from '../../impact/relations';
import { isCallable } from '../../impact/symbols';
import { INERT, type Call } from '../form';
import { isClass } from '../program/relatives';
import { intoSupplied } from './callbacks';
import { enterClass, enterFunction } from './enter';
import { modeOf, resumeCall } from './exits';
import { throughExternal } from './external-calls';
import { bodiesOf } from './members';
import { namesOf, only, writtenName } from './origins';
import { fieldOf, HIDDEN, PLAIN } from './paths';
import type { Search } from './search';
import type { State } from './state';
import { quoted } from './symbols';
import { Tracer } from './tracer';

export function throughCall(search: Search, state: State, call: Call): void {
  const { unit, value, path, context } = state;
  const isArgument = call.args.some((argument) => argument.value === value);
  if (call.form === 'protocol') return throughProtocol(search, state, call, isArgument);
  if (call.callee === value || call.receiver === value) callHeld(search, state, call);
  if (!isArgument && (call.receiver !== value || path.head?.kind === 'exit' || path.head?.kind === 'instance')) return;

  const tracer = new Tracer(search);
  const known = !isArgument && fieldOf(path) && call.form !== 'super' ? ofOwnClass(search, state, call) : [];
  const callees = known.length
    ? known.flatMap((member) => tracer.ofSymbol(member))
    : [
        ...tracer.callees(unit, call, context),
        ...nextInLine(search, state, call).flatMap((each) => tracer.ofSymbol(each)),
      ];
  const symbols = only(callees, 'symbol').map(({ symbol }) => symbol);
  const names = namesOf(callees);
  if (call.receiver !== INERT && !symbols.some(isCallable)) names.push(writtenName(unit, call.receiver, call.name));

  const functions = only(callees, 'function');
  for (const symbol of isArgument && !path.isLatent ? symbols : []) {
    const hasBody = functions.some(({ routine }) => routine.symbol === symbol);
    if (!hasBody && (isCallable(symbol) || !functions.length) && !isClass(symbol))
      search.arrive(search.step(state, call.at, `is passed to ${quoted(symbol)}`), symbol.symbol.id);
  }
  const linked = unit.targetsAt(call.at);
  if (linked.length && linked.every((symbol) => search.isSanitizer(symbol))) return;
  if (!functions.length && names.some(unit.library.isSanitizer)) return;

  for (const callee of functions) enterFunction(search, state, call, callee);
  for (const { symbol } of isArgument ? only(callees, 'class') : []) enterClass(search, state, call, symbol);
  if (call.form === 'decorator') return;
  for (const supplied of isArgument ? only(callees, 'supplied') : []) intoSupplied(search, state, call, supplied);
  const isUnknown = callees.some(({ kind }) => kind === 'unknown') || !callees.length;
  const isOutside = callees.some(({ kind }) => kind === 'external' || kind === 'data' || kind === 'supplied');
  if (isUnknown) return throughUnknown(search, state, call, names, isOutside);
  if (isOutside) throughExternal(search, state, call, names);
  else if (isArgument) guessLookalikes(search, state, call, symbols);
}

/** The value is a function that hands the traced one back, or a class whose instances start with it. */
function callHeld(search: Search, state: State, call: Call): void {
  const { unit, value, path } = state;
  const { head, rest } = path;
  const behaviour = call.callee === value ? undefined : unit.library.methodBehaviour(call.name);
  if (call.callee !== value && behaviour !== 'calls' && behaviour !== 'applies' && behaviour !== 'binds') return;
  if (behaviour === 'binds') {
    search.go(state, call.to, path);
  } else if (head?.kind === 'exit') {
    const mode = behaviour ? (behaviour === 'calls' ? 'shifted' : 'applied') : modeOf(unit, call, head.port.routine);
    resumeCall(search, state, call, mode, head.port, rest);
  } else if (head?.kind === 'instance') {
    search.go(search.step(state, call.at, 'is in the new object'), call.to, rest);
  } else if (!head) {
    search.go(search.step(state, call.at, 'is called'), call.to, path);
  } else if (fieldOf(path) && unit.library.table.callMethod) {
    const methods = search.program.relatives.membersIn(fieldOf(path)!.parent!, unit.library.table.callMethod);
    runMethods(search, state, { ...call, receiver: value }, methods);
  } else if (head.kind === 'member' && head.name === HIDDEN) {
    search.go(search.step(state, call.at, 'is called'), call.to, rest);
  }
}

/** An object that holds the value in a known field is of that field's class, whatever type its name has here. */
function ofOwnClass(search: Search, { path }: State, call: Call): GraphNode[] {
  return search.program.relatives.membersIn(fieldOf(path)!.parent!, call.name).filter(isCallable);
}

/** With several bases, `super` may lead to a class that only a subclass brings in. */
function nextInLine({ program }: Search, { unit }: State, call: Call): GraphNode[] {
  const type = call.form === 'super' ? unit.holderAt(call.at).parent : undefined;
  if (!type || !isClass(type)) return [];
  const line = new Set([type, ...superclassesOf(type).keys(), ...subclassesOf(type).keys()]);
  return program.relatives.membersIn(type, call.name).filter(({ parent }) => !line.has(parent!));
}

function runMethods(search: Search, state: State, call: Call, methods: readonly GraphNode[]): void {
  for (const routine of bodiesOf(search, methods))
    enterFunction(search, state, call, { kind: 'function', routine, context: search.root, mode: 'direct' });
}

function guessMethods(search: Search, state: State, call: Call, methods: readonly GraphNode[]): void {
  for (const method of methods) {
    const guess = search.guess(
      state,
      call.at,
      `\`${call.name}\` is called on something of unknown type, which may mean ${quoted(method)}`,
    );
    search.later(guess, () => {
      for (const routine of search.program.routinesOf(method))
        enterFunction(search, guess, call, { kind: 'function', routine, context: search.root, mode: 'direct' });
    });
  }
}

/** An object can fit an interface without saying so. */
function guessLookalikes(search: Search, state: State, call: Call, symbols: readonly GraphNode[]): void {
  const signature = symbols.find(({ parent }) => parent?.symbol.kind === 'interface');
  if (!signature) return;
  const isLookalike = (member: GraphNode): boolean =>
    !symbols.includes(member) && !member.outgoing.some(({ kind }) => kind === 'overrides');
  guessMethods(
    search,
    state,
    call,
    search.program.relatives.membersNamed(call.name, signature.file.language).filter(isLookalike),
  );
}

function throughUnknown(search: Search, state: State, call: Call, names: string[], isOutside: boolean): void {
  const { unit, value, path } = state;
  const isArgument = call.args.some((argument) => argument.value === value);
  if (call.form === 'eval')
    return search.gapAt(
      state,
      'eval',
      call.at,
      `\`${call.name}\` can reach it by code or names that are made at run time`,
    );
  if (!isArgument && path === PLAIN) return throughExternal(search, state, call, names);
  const members =
    call.receiver === INERT ? [] : search.program.relatives.membersNamed(call.name, unit.nodes[0]!.file.language);
  const isMethod = call.receiver !== INERT && call.name !== '';
  const isFamiliar = isMethod && unit.library.methodBehaviour(call.name) !== undefined;
  const isSink = names.some((name) => unit.library.sinksOf(name).length);
  const reason = !call.name
    ? 'it is passed to a callee that is computed'
    : isMethod
      ? `it is passed to \`${call.name}\` of something of unknown type`
      : `it is passed to \`${call.name}\`, and what that holds is not known`;
  if (!isFamiliar && (isArgument || !isMethod) && !(isSink && !members.length))
    search.gapAt(state, 'call', call.at, reason);
  guessMethods(search, state, call, members.filter(isCallable));
  const isLikelyOutside = isOutside || isFamiliar || isSink || (isMethod && !members.length);
  throughExternal(search, isLikelyOutside ? state : search.guess(state, call.at, reason), call, names);
}

/** An operator, a subscript, a loop or a `with`, which runs a method only if the receiver's class has one. */
function throughProtocol(search: Search, state: State, call: Call, isArgument: boolean): void {
  const { program } = search;
  const { unit, path } = state;
  const namesakes = program.relatives.membersNamed(call.name, unit.nodes[0]!.file.language);
  if (!namesakes.length) return;
  if (!isArgument && fieldOf(path)) return runMethods(search, state, call, ofOwnClass(search, state, call));
  if (!isArgument && (path === PLAIN || (path.head && path.head.kind !== 'member'))) return;
  const makers = unit.makersOf(call.receiver);
  const named = makers.find(({ kind }) => kind === 'name' || kind === 'load' || kind === 'call');
  if (!named || !('at' in named)) return;
  const { symbols, isOpen } = program.meanings.memberOf(unit.path, named.at!, call.name);
  runMethods(search, state, call, symbols);
  if (isOpen && isArgument) guessMethods(search, state, call, namesakes);
}
