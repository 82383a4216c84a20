// Tracing through calls: what a call runs, what it returns, and what a parameter receives.
import { INERT, type Call } from '../../../../facts/flow/ir';
import type { Behaviour } from '../../../../facts/flow/language';
import type { GraphNode } from '../../../../graph/graph';
import { isCallable } from '../../../symbols/symbols';
import type { Port, Unit } from '../../program/unit';
import { bindingsOf } from '../calls/binding';
import { resumeCall } from '../calls/exits';
import type { Search } from '../search';
import { contextIn, type Caller, type Context } from '../state';
import { knownCallers } from './callers';
import { addSymbol } from './of-names';
import { DATA, extended, HANDED_BACK, only, TOO_MANY, UNKNOWN, withMode, type Origin, type OriginOf } from './origins';
import type { Trace } from './trace';

/** Past this depth of calls, a call's result is unknown. */
const MAX_CALLS_DEEP = 3;
const MAY_NAME_FUNCTION = new Set<Origin['kind']>(['text', 'data', 'literal', 'outside']);

export function addCallees(trace: Trace, unit: Unit, call: Call, context: Context): void {
  if (call.form === 'eval') return trace.add(UNKNOWN);
  const behaviour = call.receiver === INERT ? undefined : unit.library.methodBehaviour(call.name);
  const isInvoker = behaviour === 'calls' || behaviour === 'applies' || behaviour === 'binds';
  if (isInvoker && !unit.targetsAt(call.at).length) {
    for (const origin of trace.originsOf(unit, call.receiver, context))
      trace.add(withMode(origin, behaviour === 'applies' ? 'applied' : 'shifted'));
    return;
  }
  if (mayRunFunction(trace.search, unit, call) && addFunctions(trace, unit, call, context)) return;
  // Most calls of `get` or `push` are on built-in collections, and looking far for the receiver is not worth it.
  const isDeep = trace.isDeep && !(behaviour && !unit.isLinkedAt(call.at));
  const { callMethod, callsByName } = unit.library.table;
  for (const origin of trace.originsOf(unit, call.callee, context, isDeep)) {
    if (origin.kind !== 'instance') {
      trace.add(callsByName && !call.name && MAY_NAME_FUNCTION.has(origin.kind) ? UNKNOWN : origin);
      continue;
    }
    const methods = callMethod ? trace.search.program.relatives.membersIn(origin.symbol, callMethod) : [];
    for (const method of methods) addSymbol(trace, method);
    if (!methods.length) trace.add(UNKNOWN);
  }
}

/** Whether the call may be of the one method by which a function is called, in a language where functions are objects. */
export function mayRunFunction({ program }: Search, unit: Unit, { at, name, receiver }: Call): boolean {
  if (!unit.library.invokers.size || receiver === INERT) return false;
  const isAbstract = (member: GraphNode): boolean => isCallable(member) && !program.routinesOf(member).length;
  const isOnlyMethod = ({ parent }: GraphNode): boolean =>
    parent?.symbol.kind === 'interface' && parent.children.filter(isAbstract).length <= 1;
  const targets = unit.targetsAt(at);
  return targets.length
    ? !!unit.library.table.lambdasImplement && targets.some(isOnlyMethod)
    : unit.library.invokers.has(name);
}

/** Adds the functions that the receiver may be. Returns whether it can be nothing else. */
function addFunctions(trace: Trace, unit: Unit, call: Call, context: Context): boolean {
  const origins = trace.originsOf(unit, call.receiver, context);
  const functions = only(origins, 'function');
  for (const each of functions) trace.add(each);
  const isOpen = origins.some(
    (each) => each.kind === 'unknown' || each.kind === 'supplied' || (each.kind === 'outside' && each.mayBeOurs),
  );
  if (isOpen && !unit.library.methodBehaviour(call.name)) trace.add(UNKNOWN);
  return functions.length > 0 && !isOpen && !only(origins, 'instance').length;
}

export function addResult(trace: Trace, unit: Unit, call: Call, context: Context): void {
  if (call.form !== 'decorator') return addReturned(trace, unit, call, context);
  const inner = trace.inner();
  addReturned(inner, unit, call, context);
  const gets = unit.library.table.hooks?.gets ?? '';
  for (const origin of inner.finish()) {
    const isDescriptor =
      origin.kind === 'instance' && trace.search.program.relatives.membersIn(origin.symbol, gets).length;
    if (origin.kind === 'function' || isDescriptor) trace.add(origin);
  }
}

function addReturned(trace: Trace, unit: Unit, call: Call, context: Context): void {
  const callees = trace.calleesOf(unit, call, context);
  const behaviour = call.receiver === INERT ? undefined : unit.library.methodBehaviour(call.name);
  if (behaviour === 'binds' && !unit.targetsAt(call.at).length) {
    for (const callee of callees) trace.add(withMode(callee, call.args.length > 1 ? 'loose' : 'direct'));
    return;
  }
  let given: readonly Origin[] | undefined;
  for (const callee of callees) {
    if (callee.kind === 'class') {
      trace.add({ kind: 'instance', symbol: callee.symbol });
    } else if (callee.kind === 'outside') {
      const known = unit.library.functionBehaviour(callee.name) ?? behaviour;
      // What comes out of a collection may be anything that went in.
      const isElement = (known === 'takes' || known === 'takesByKey') && isCollection(unit, callee.name);
      if (known && !isInert(known) && (!callee.name || isElement)) trace.add(UNKNOWN);
      if (unit.library.isWrapper(callee.name) && call.args[0])
        for (const wrapped of only(trace.originsOf(unit, call.args[0].value, context), 'outside')) trace.add(wrapped);
      if (unit.library.isStream(callee.name))
        for (const each of argumentsOf(trace, unit, call, context, trace.isDeep)) addStream(trace, each);
      const inputs = isInert(known) ? [] : (given ??= argumentsOf(trace, unit, call, context));
      if (!isElement) trace.add(extended(unit, callee, '()', inputs.some(mayBeObject)));
      // Outside code that is given a function often returns a wrapper of it.
      for (const input of trace.isDeep ? inputs : [])
        if (input.kind === 'function') trace.add(withMode(input, 'loose'));
    } else if (callee.kind === 'supplied' && trace.isFromLibrary(callee)) {
      trace.add(HANDED_BACK);
    } else if (callee.kind !== 'function') {
      if (callee.kind !== 'symbol') trace.add(behaviour === 'computes' ? DATA : UNKNOWN);
    } else if (call.form === 'new' || !trace.isDeep || context.depth >= MAX_CALLS_DEEP) {
      trace.add(UNKNOWN);
    } else {
      trace.follow(callee.routine.unit, callee.routine.result, calledAt(trace.search, unit, call, context, callee));
    }
  }
}

/** What writes to an outside object goes by that object's name. Which methods of any other it runs is not known. */
function addStream(trace: Trace, target: Origin): void {
  if (target.kind === 'outside') trace.add(target);
  else if (mayBeObject(target)) trace.add(UNKNOWN);
}

function argumentsOf(trace: Trace, unit: Unit, call: Call, context: Context, isDeep = false): Origin[] {
  const inner = trace.inner(isDeep);
  for (const { value } of call.args) inner.follow(unit, value, context);
  return inner.finish();
}

/** Whether a method belongs to a collection that can hold objects. The environment holds only text. */
const isCollection = ({ library }: Unit, method: string): boolean =>
  library.isSelfContained(method) && !library.isEnvironment(method.replace(/\.\w+$/, ''));

const isInert = (behaviour: Behaviour | undefined): boolean => behaviour === 'computes' || behaviour === 'tests';

const mayBeObject = ({ kind }: Origin): boolean =>
  kind !== 'text' && kind !== 'data' && kind !== 'outside' && kind !== 'symbol';

/** The context of a function as exactly one call runs it. */
export function calledAt(
  search: Search,
  unit: Unit,
  call: Call,
  context: Context,
  callee: OriginOf<'function'>,
): Context {
  const { routine, mode } = callee;
  const outer = contextIn(callee.context, routine.parent);
  const called = search.contexts.ofCall(unit.base + call.to, context, routine, outer);
  if (!called.callers.length) {
    const resume: Caller['resume'] = (from, port, path) => resumeCall(search, from, call, mode, port, path);
    called.callers.push({ unit, call, context, mode, state: undefined, resume });
  }
  return called;
}

export function addParameter(trace: Trace, { routine, index }: Port, inside: Context): void {
  const { kind } = routine.parameters[index]!;
  if (!trace.isDeep || (kind !== 'plain' && kind !== 'keywordOnly')) return trace.add(UNKNOWN);
  const { callers, isComplete } =
    inside.routine === routine ? trace.search.summaries.callersOf(inside) : knownCallers(trace.search, routine, inside);
  if (!isComplete) trace.add(inside.routine === routine ? TOO_MANY : UNKNOWN);
  for (const caller of callers) {
    const { unit, call, context, mode } = caller;
    if (mode === 'callback') {
      trace.add({ kind: 'supplied', unit, call, context, index });
      continue;
    }
    for (const binding of (caller.bindings ??= bindingsOf(call, mode, routine))) {
      if (binding.index !== index) continue;
      if (binding.taken) trace.add(UNKNOWN);
      else trace.follow(unit, binding.argument.value, context);
    }
  }
}
