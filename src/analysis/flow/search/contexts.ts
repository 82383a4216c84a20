// The calling contexts of a search, with their callers and the states that were visited in each. summaries.ts says what a
// context is for.
import { append, groupBy } from '../../../common/collections';
import type { Routine } from '../program/unit';
import type { Path } from './paths';
import type { Caller, Context, State } from './state';

/** The contexts of one search. Equal contexts are the same object. */
export class Contexts {
  readonly root = newContext(undefined, undefined, undefined);
  private readonly entered = new Map<Path, Map<number, Context[]>>();
  private readonly called = new Map<Context, Map<number, Context[]>>();

  /** The context of a function with the traced value at `path` in a port. `outer` is where the function was created. */
  ofEntry(port: number, path: Path, routine: Routine, outer: Context): Context {
    return among(this.entered, path, port, routine, outer, undefined);
  }

  /** The context of a function as a single call runs it, for a trace. `site` is the call's result. */
  ofCall(site: number, caller: Context, routine: Routine, outer: Context): Context {
    return among(this.called, caller, site, routine, outer, caller);
  }
}

function among<Key>(
  groups: Map<Key, Map<number, Context[]>>,
  key: Key,
  value: number,
  routine: Routine,
  outer: Context,
  caller: Context | undefined,
): Context {
  let group = groups.get(key);
  if (!group) groups.set(key, (group = new Map<number, Context[]>()));
  const known = group.get(value);
  if (known) for (const each of known) if (each.routine === routine && each.outer === outer) return each;
  const context = newContext(routine, outer, caller);
  if (known) known.push(context);
  else group.set(value, [context]);
  return context;
}

function newContext(routine: Routine | undefined, outer: Context | undefined, caller: Context | undefined): Context {
  const depth = caller ? caller.depth + 1 : 0;
  return {
    routine,
    outer,
    depth,
    entry: undefined,
    callers: [],
    callersBySite: undefined,
    exits: [],
    dependents: undefined,
    visited: undefined,
    traced: undefined,
  };
}

/** Whether the search has been in this state. `key` is `unit.base + value`. A mutation subsumes a plain visit. */
export function isVisited(context: Context, key: number, path: Path, isMutation: boolean): boolean {
  const known = context.visited?.get(path)?.get(key);
  return known === true || known === isMutation;
}

export function markVisited({ unit, value, context, path, isMutation }: State): void {
  let values = (context.visited ??= new Map<Path, Map<number, boolean>>()).get(path);
  if (!values) context.visited.set(path, (values = new Map<number, boolean>()));
  values.set(unit.base + value, isMutation);
}

/** Up to this many callers are searched linearly. More are indexed by site. */
const FEW_CALLERS = 8;

const siteOf = ({ unit, call }: Caller): number => unit.base + call.at;

export function addCaller(context: Context, caller: Caller): void {
  context.callers.push(caller);
  if (context.callersBySite) append(context.callersBySite, siteOf(caller), caller);
  else if (context.callers.length > FEW_CALLERS) context.callersBySite = groupBy(context.callers, siteOf);
}

export function isCalledBy({ callers, callersBySite }: Context, caller: Caller): boolean {
  const { unit, call, context, mode } = caller;
  const alike = callersBySite ? callersBySite.get(siteOf(caller)) : callers;
  if (!alike) return false;
  for (const each of alike) {
    const isSameSite = each.unit === unit && each.call.at === call.at && each.call.to === call.to;
    if (isSameSite && each.context === context && each.mode === mode) return true;
  }
  return false;
}
