// The value is the callee, the receiver or an argument of a call.
import type { GraphNode } from '../../../../graph/graph';
import { superclassesOf, subclassesOf } from '../../../symbols/relations';
import { compareNodes, isCallable, isMember } from '../../../symbols/symbols';
import { INERT, QUERY_CONDITION, type Call } from '../../../../facts/flow/ir';
import { isClass } from '../../program/relatives';
import { callWith } from './binding';
import { intoSupplied, settles } from './callbacks';
import { enterClass, enterFunction } from './enter';
import { intoError } from '../errors';
import { modeOf, resumeCall } from './exits';
import { throughOutsideCall } from './through-outside';
import { noteHazard } from '../hazards';
import { invocationsOf, membersOf, possibleMembersOf } from '../interceptors';
import { mayRunFunction } from '../trace/of-calls';
import { namesOf, only, writtenName } from '../trace/origins';
import { intoManager } from '../outside/objects';
import { fieldOf, HIDDEN, PLAIN } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';
import { quoted } from '../wording';
import { isProxy, isUntraced, notePatch, noteProxy } from './wrappers';
import { throughTriggers } from '../frameworks/triggers';
import type { Unit } from '../../program/unit';

export function throughCall(search: Search, state: State, call: Call): void {
  const { unit, value, path, context } = state;
  const isArgument = call.args.some((argument) => argument.value === value);
  if (call.form === 'base') return;
  if (call.form === 'patch') return isArgument ? notePatch(search, state, unit, call) : undefined;
  if (call.form === 'protocol') return throughProtocol(search, state, call, isArgument);
  if (call.callee === value || call.receiver === value) callHeld(search, state, call);
  if (!isArgument && (call.receiver !== value || path.head?.kind === 'exit' || path.head?.kind === 'instance')) return;

  if (call.name && !search.looseEnds.usedNames.has(call.name)) search.looseEnds.usedNames.set(call.name, state);
  if (unit.library.matchers.has(call.name) && !path.isLatent) noteHazard(search, state, 'matched');
  const { tracer } = search;
  const known = !isArgument && fieldOf(path) && call.form !== 'super' ? ofOwnClass(search, state, call) : [];
  const callees = known.length
    ? known.flatMap((member) => tracer.ofSymbol(member))
    : [
        ...tracer.callees(unit, call, context),
        ...siblingBaseMembers(search, state, call).flatMap((each) => tracer.ofSymbol(each)),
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

  const hasListener = throughTriggers(search, state, call);
  if (isArgument && call.form !== 'decorator') noteInterception(search, state, call, names, symbols.length > 0);
  for (const callee of functions) enterFunction(search, state, call, callee);
  for (const { symbol } of isArgument ? only(callees, 'class') : []) enterClass(search, state, call, symbol);
  if (call.form === 'decorator') return;
  if (isArgument && symbols.length) guessMistyped(search, state, call, symbols);
  for (const supplied of isArgument ? only(callees, 'supplied') : []) intoSupplied(search, state, call, supplied);
  if (callees.length && callees.every((each) => settles(search, each))) return;
  const isUnknown = callees.some(({ kind }) => kind === 'unknown') || !callees.length;
  const isOutside = callees.some(({ kind }) => kind === 'outside' || kind === 'data' || kind === 'supplied');
  const mayBeOurs = callees.some((each) => each.kind === 'outside' && each.mayBeOurs);
  // A rule has recognised the call, so it is the framework's.
  if (isUnknown && hasListener) return throughOutsideCall(search, state, call, names);
  if (isUnknown) return throughUnknown(search, state, call, names, isOutside && !mayBeOurs);
  if (!isOutside) return isArgument ? guessLookalikes(search, state, call, symbols) : undefined;
  throughOutsideCall(search, state, call, names);
  if (!mayBeOurs || !isArgument || call.receiver === INERT) return;
  const namesakes = search.program.relatives.membersNamed(call.name, unit.file.language).filter(isCallable);
  if (!names.some((name) => unit.library.sinksOf(name).length)) guessMethods(search, state, call, namesakes);
}

/** Notes a gap if a proxy, or a method such as `__getattr__`, may supply the callee. */
function noteInterception(
  search: Search,
  state: State,
  call: Call,
  names: readonly string[],
  isDeclared: boolean,
): void {
  const { unit } = state;
  if (names.some(unit.library.isProxy) || isProxy(search, state, call.receiver))
    noteProxy(search, state, call.at, 'passed to');
  else if (isDeclared && isUntraced(search, state, call.receiver)) noteHazard(search, state, 'proxied');
  const { hooks } = unit.library.table;
  if (!hooks || call.receiver === INERT || isDeclared) return;
  const [hook] = [hooks.readsMissing, hooks.readsAny].flatMap(
    (name) => membersOf(search, state, call.receiver, name, call.at).members,
  );
  if (hook) search.gapAt(state, 'call', call.at, `it is passed to \`${call.name}\`, which ${quoted(hook)} supplies`);
}

/**
 * The state's value is called. It may be a function that hands the traced value back, or a class whose instances hold
 * it.
 */
function callHeld(search: Search, state: State, call: Call): void {
  const { unit, value, path } = state;
  const { head, rest } = path;
  const behaviour = call.callee === value ? undefined : unit.library.methodBehaviour(call.name);
  if (call.callee !== value && head?.kind === 'exit' && mayRunFunction(search, unit, call))
    return resumeCall(search, state, call, 'direct', head.port, rest);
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
    runMethods(search, state, callWith(call, { receiver: value }), methods);
  } else if (head.kind === 'member' && head.name === HIDDEN) {
    search.go(search.step(state, call.at, 'is called'), call.to, rest);
  }
}

/**
 * The methods that a call runs on an object that holds the value in a known field. The field tells the object's class,
 * whatever type is declared here.
 */
function ofOwnClass(search: Search, { path }: State, call: Call): GraphNode[] {
  return search.program.relatives.membersIn(fieldOf(path)!.parent!, call.name).filter(isCallable);
}

/** With several bases, `super` may lead to a class that only a subclass brings in. */
function siblingBaseMembers({ program }: Search, { unit }: State, call: Call): GraphNode[] {
  const type = call.form === 'super' ? unit.holderAt(call.at).parent : undefined;
  if (!type || !isClass(type)) return [];
  const line = new Set([type, ...superclassesOf(type).keys(), ...subclassesOf(type).keys()]);
  return program.relatives.membersIn(type, call.name).filter(({ parent }) => !line.has(parent!));
}

/** Enters methods that the language calls implicitly. */
function runMethods(search: Search, state: State, call: Call, methods: readonly GraphNode[]): void {
  if (!methods.length) return;
  search.program.requireFilesOf(methods);
  for (const method of methods) {
    const invocations = invocationsOf(search, call, method);
    for (const each of invocations) enterFunction(search, state, each.call, each.callee);
    if (!invocations.length && !isCallable(method))
      search.gapAt(state, 'call', call.at, `${quoted(method)} runs here, and what that holds is not known`);
  }
}

function guessMethods(search: Search, state: State, call: Call, methods: readonly GraphNode[]): void {
  for (const method of methods) {
    const penalty = search.penaltyFor(state, method, methods.length);
    if (!search.mayGuess(state, penalty)) continue;
    const reason = `\`${call.name}\` is called on something of unknown type, which may mean ${quoted(method)}`;
    const guess = search.guess(state, call.at, reason, state.unit, penalty);
    search.later(guess, () => {
      if (!isCallable(method))
        for (const each of invocationsOf(search, call, method)) enterFunction(search, guess, each.call, each.callee);
      for (const routine of search.program.routinesOf(method))
        enterFunction(search, guess, call, { kind: 'function', routine, context: search.root, mode: 'direct' });
    });
  }
}

/** A cast or a wrong annotation can hide the class of the receiver, so its origins count beside its written type. */
function guessMistyped(search: Search, state: State, call: Call, symbols: readonly GraphNode[]): void {
  const { unit, context } = state;
  const { relatives } = search.program;
  if (call.receiver === INERT || call.form === 'super' || !symbols.some(isMember)) return;
  const others = relatives.membersNamed(call.name, unit.file.language).filter((each) => !symbols.includes(each));
  if (!others.length) return;
  const reason = `the object on which \`${call.name}\` is called may not be of its written type`;
  search.suppose(state, call.at, reason, (guess) => {
    const types = only(search.tracer.origins({ unit, value: call.receiver, context }), 'instance');
    const isUnrelated = (type: GraphNode): boolean =>
      !symbols.some(({ parent }) => relatives.family(type).has(parent!));
    const methods = types.flatMap(({ symbol }) => (isUnrelated(symbol) ? relatives.membersIn(symbol, call.name) : []));
    guessMethods(search, guess, call, methods);
  });
}

/** An object can implement an interface without declaring it, so guess the other methods of the same name. */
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
  if (!isArgument && path === PLAIN) return throughOutsideCall(search, state, call, names);
  const members = call.receiver === INERT ? [] : search.program.relatives.membersNamed(call.name, unit.file.language);
  const isMethod = call.receiver !== INERT && call.name !== '';
  const isFamiliar = isMethod && unit.library.methodBehaviour(call.name) !== undefined;
  const isSink = names.some((name) => unit.library.sinksOf(name).length);
  const reason = !call.name
    ? 'it is passed to a function that is chosen at run time: check which ones it can be'
    : isMethod
      ? `it is passed to \`${call.name}\` of something of unknown type: check which method that is`
      : `it is passed to \`${call.name}\`, and which function that is could not be traced`;
  if (!isFamiliar && (isArgument || !isMethod) && !(isSink && !members.length))
    search.gapAt(state, 'call', call.at, reason);
  guessMethods(search, state, call, members.filter(isCallable));
  if (isArgument) guessMethods(search, state, call, joinedCallbacks(unit, call));
  const isLikelyOutside = isOutside || isFamiliar || isSink || (isMethod && !members.length);
  if (isLikelyOutside) throughOutsideCall(search, state, call, names);
  else search.suppose(state, call.at, reason, (guess) => throughOutsideCall(search, guess, call, names));
}

/** The functions that the join of callbacks found for a call of a parameter. It follows more callers than a trace does. */
function joinedCallbacks(unit: Unit, { at }: Call): GraphNode[] {
  const links = unit
    .holderAt(at)
    .indirectOutgoing.filter((link) => link.channel === 'callback' && unit.offsetsOf(link).includes(at));
  return links.map(({ to }) => to).sort(compareNodes);
}

/** A subscript on a class runs a method of its own. */
function throughClassItem(search: Search, state: State, call: Call): void {
  const { unit } = state;
  const name = unit.library.table.hooks?.readsClassItem;
  if (name && unit.namesClass(call.receiver))
    guessMethods(search, state, call, search.program.relatives.membersNamed(name, unit.file.language));
}

/** An operator, a subscript, an assignment, a loop or a `with`, which runs a method only if the receiver's class has one. */
function throughProtocol(search: Search, state: State, call: Call, isArgument: boolean): void {
  const { path } = state;
  if (call.name === QUERY_CONDITION) {
    const reason = 'it is compared in what may be the condition of a query, which an ORM sends to the database';
    return path.head ? undefined : search.arrive(search.guess(state, call.at, reason), 'io:database');
  }
  if (!isArgument && (path === PLAIN || (path.head && path.head.kind !== 'member'))) return;
  const { members, isOpen } = membersOf(search, state, call.receiver, call.name, call.at);
  runMethods(search, state, call, members);
  if (isArgument) throughClassItem(search, state, call);
  if (isArgument && (isOpen || !members.length)) {
    const { library } = state.unit;
    if (library.quoting.has(call.name))
      intoError(search, state, call, 'a lookup that fails', library.failureOf([call.name]));
    if (library.closers.has(call.name)) intoManager(search, state, call);
  }
  // Nearly every value is compared with something of unknown type, so guesses there would leave nothing certain.
  if (!isOpen || state.unit.library.comparisons.has(call.name)) return;
  search.suppose(state, call.at, `\`${call.name}\` may run here, on something of unknown type`, (guess) =>
    guessMethods(search, guess, call, possibleMembersOf(search, state, call.receiver, call.name)),
  );
}
