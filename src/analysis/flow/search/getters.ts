// A function that looks a member up by its parameter, as a configuration service does: `get(key) { return this.all[key] }`.
// The value is under one name, so only the callers that ask for that name get it.
import type { Call, Load, Value } from '../../../facts/flow/ir';
import type { Routine, Unit } from '../program/unit';
import { modeOf } from './calls/exits';
import { isMember } from '../../symbols/symbols';
import { exposureOf } from '../../gaps/exposure';
import { isUsed } from './outside/escapes';
import { spotsFor } from './reflection';
import type { Search } from './search';
import type { State } from './state';
import { calledAt } from './trace/of-calls';
import type { Origin } from './trace/origins';
import { sharePlatform } from '../../../languages/registry';

/** The function whose parameter this value is, if it is nothing else. */
function parameterOwner(unit: Unit, start: Value): Routine | undefined {
  const seen = new Set<Value>();
  for (let value = start; !seen.has(value);) {
    seen.add(value);
    const port = unit.portOf(value);
    if (port) return port.kind === 'argument' ? port.routine : undefined;
    const [maker, ...others] = unit.makersOf(value).filter(({ kind }) => kind !== 'name');
    if (maker?.kind !== 'copy' || others.length) return undefined;
    value = maker.from;
  }
  return undefined;
}

/** Returns false if the load is not of this kind, and must be followed as any other. */
export function throughGetter(search: Search, state: State, load: Load, name: string): boolean {
  const { program, tracer, root } = search;
  const { unit, context, path } = state;
  const routine = load.key === undefined || context !== root ? undefined : parameterOwner(unit, load.key);
  const symbol = routine?.symbol;
  if (
    !symbol ||
    routine !== unit.ownerOf(load.to) ||
    routine.decorated !== undefined ||
    symbol.symbol.kind === 'constructor'
  )
    return false;
  const unresolved = program.graph
    .unresolvedNamed(routine.name)
    .filter(({ from, use }) => sharePlatform(from.file, unit.file) && (use.isMember || !isMember(symbol)));
  const known = callsOf(program.sitesOf(symbol));
  const possible = callsOf(program.sitesOfUnresolved(unresolved));
  if (!isUsed(search, symbol) || !known.calls.length || known.isPassedOn) return false;
  search.findings.exposed.add(symbol);
  const mayHaveOthers = possible.isPassedOn || exposureOf(program.snapshot, symbol) || spotsFor(program, symbol).length;
  if (mayHaveOthers || program.handlers.routesOf(routine).length) {
    const guess = search.guess(state, load.at, `a caller that was not found may ask ${routine.label} for \`${name}\``);
    search.go(guess, load.to, path.rest);
  }
  const read = (home: Unit, call: Call, isKnown: boolean): void => {
    if (search.isInTest(home.ownerOf(call.to))) return;
    const called = calledAt(search, home, call, root, {
      kind: 'function',
      routine,
      context: root,
      mode: modeOf(home, call, routine),
    });
    const key = { unit, value: load.key!, context: called };
    const keys = tracer.keys(key);
    if (keys ? !keys.includes(name) : isOnlyClass(tracer.origins(key))) return;
    const reason = `this call may ask ${routine.label} for \`${name}\``;
    const from = isKnown && keys ? state : search.guess(state, call.at, reason, home);
    search.go(search.step(search.after(from, unit, called), load.at, `is read as \`${name}\``), load.to, path.rest);
  };
  for (const [home, call] of known.calls) read(home, call, true);
  for (const [home, call] of possible.calls) read(home, call, false);
  return true;
}

/** A class names no member. Such a call is that of a container, as in `app.get(Mailer)`. */
const isOnlyClass = (origins: readonly Origin[]): boolean =>
  origins.some(({ kind }) => kind === 'class') && origins.every(({ kind }) => kind === 'class' || kind === 'symbol');

function callsOf(sites: readonly [Unit, number[]][]): { calls: [Unit, Call][]; isPassedOn: boolean } {
  const calls: [Unit, Call][] = [];
  let isPassedOn = false;
  for (const [unit, offsets] of sites) {
    for (const read of offsets.flatMap((at) => unit.operationsAt(at))) {
      if (read.kind !== 'name' && read.kind !== 'load') continue;
      for (const user of unit.usersOf(read.to)) {
        if (user.kind === 'call' && user.callee === read.to) calls.push([unit, user]);
        else isPassedOn = true;
      }
    }
  }
  return { calls, isPassedOn };
}
