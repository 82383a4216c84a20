// Reading and writing members.
import type { GraphNode } from '../../graph/graph';
import { isCallable } from '../../impact/symbols';
import { ANY, INERT, type Call, type Load, type Store, type Value } from '../form';
import { isInstanceField } from '../program/relatives';
import type { Routine } from '../program/unit';
import { enterFunction } from './enter';
import { nameOf, resumeCall } from './exits';
import { fieldOf, HIDDEN, inMember } from './paths';
import type { Search } from './search';
import type { Caller, State } from './state';
import { assign, hold, quoted, spill } from './symbols';
import { Tracer } from './tracer';

/** The names that a member may have. `ANY` alone if they are not known. */
export function namesAt(search: Search, { unit, context }: State, name: string, key: Value | undefined): string[] {
  return (key !== undefined && new Tracer(search).keys({ unit, value: key, context })) || [name];
}

/** The call that reading or writing an accessor is. */
export function accessorCall(at: number, receiver: Value, to: Value, handler: Value, values: Value[] = []): Call {
  return { kind: 'call', at, name: '', callee: INERT, receiver, args: values.map((value) => ({ value })), to, handler };
}

/** The bodies of these members and of their overrides. */
export function bodiesOf({ program }: Search, members: readonly GraphNode[]): Routine[] {
  const all = new Set(
    members.filter(isCallable).flatMap((member) => [member, ...program.relatives.overridesOf(member)]),
  );
  program.require(Array.from(all, ({ file }) => file.path));
  return [...all].flatMap((member) => program.routinesOf(member));
}

export function throughLoad(search: Search, state: State, load: Load): void {
  const { unit, path } = state;
  const { head } = path;
  const { at, name, to } = load;
  if (head && head.kind !== 'member') return;
  const targets = name === ANY ? [] : unit.targetsAt(at);
  const field = fieldOf(path);
  const members = field && name !== ANY ? search.program.relatives.membersIn(field.parent!, name) : targets;
  if (load.isCallee) {
    // The call itself deals with its receiver.
    const isHeld = head && (head.name === name || (path.rest.isLatent && inMember(path, name)));
    if (isHeld) search.go(state, to, path.rest);
  } else if (!(head?.name === HIDDEN && targets.length)) {
    const isComputed = head !== undefined && head.name !== ANY;
    const names = isComputed ? namesAt(search, state, name, load.key) : [name];
    const inner = names.map((each) => inMember(path, each)).find(Boolean);
    const how = name === ANY || /^\d/.test(name) ? 'is taken out of a collection' : `is read as \`${name}\``;
    if (inner) search.go(inner.isLatent ? state : search.step(state, at, how), to, inner);
  }
  for (const routine of bodiesOf(search, members)) {
    const isGetter = routine.symbol!.symbol.kind === 'property';
    if (isGetter ? !routine.parameters.length : !load.isCallee) enterFromLoad(search, state, load, routine, isGetter);
  }
  if (field && name === ANY)
    spill(
      search,
      search.guess(state, at, 'a member of an object is read by a computed name, which may run its methods'),
      path,
    );
}

/** A getter runs now. A method that is only read runs later, on this object. */
function enterFromLoad(search: Search, state: State, load: Load, routine: Routine, isGetter: boolean): void {
  const { unit, context, path } = state;
  if (routine.self === INERT) return;
  const call = accessorCall(load.at, load.from, load.to, load.handler);
  const resume: Caller['resume'] = (from, port, inner) => {
    if (isGetter || port.kind === 'receiver') resumeCall(search, from, call, 'direct', port, inner);
    else search.go(from, load.to, search.paths.prefix({ kind: 'exit', port }, inner));
  };
  const entering = search.step(state, load.at, `is in the object on which ${nameOf(routine)} runs`);
  search.enter(
    { unit, call, context, mode: isGetter ? 'direct' : 'loose', state: entering, resume },
    routine,
    search.root,
    routine.self,
    path,
  );
}

export function throughStore(search: Search, state: State, store: Store): void {
  const { unit, path } = state;
  const { paths, program } = search;
  const { at, name, object, isFresh } = store;
  const targets = name === ANY ? [] : unit.assignedBy(store);
  const how = name === ANY || /^\d/.test(name) ? 'is put into a collection' : `is stored as \`${name}\``;
  const next = path.isLatent ? state : search.step(state, at, how);
  const setters = targets.filter(({ symbol }) => symbol.kind === 'property');
  const runSetters = (from: State, members: readonly GraphNode[]): void => {
    const call = accessorCall(at, object, INERT, unit.ownerOf(object).thrown, [store.from]);
    for (const routine of bodiesOf(search, members).filter(({ parameters }) => parameters.length))
      enterFunction(search, from, call, { kind: 'function', routine, context: search.root, mode: 'direct' });
  };
  if (!isFresh) runSetters(state, setters);

  const field = targets.find(isInstanceField);
  for (const symbol of targets) {
    if (isInstanceField(symbol) || symbol.parent?.symbol.kind === 'interface') {
      if (!path.isLatent) search.arrive(next, symbol.symbol.id);
    } else if (!isFresh || !unit.ownerOf(object).parent) {
      if (!setters.includes(symbol) || isFresh) assign(search, next, symbol, path, false);
    }
  }
  for (const each of namesAt(search, state, name, store.key))
    search.go(next, object, paths.member(each, path, field), !isFresh);

  const isOpen = isFresh ? !targets.length : unit.isUnresolvedAt(at);
  if (name === ANY || !isOpen) return;
  for (const member of program.relatives.membersNamed(name, unit.nodes[0]!.file.language)) {
    if (isFresh && member.parent?.symbol.kind === 'class') continue;
    const guess = search.guess(
      next,
      at,
      `\`${name}\` is set on something of unknown type, and may mean ${quoted(member)}`,
    );
    if (member.symbol.kind === 'property') search.later(guess, () => runSetters(guess, [member]));
    if (member.symbol.kind !== 'field') continue;
    if (!path.isLatent) search.arrive(guess, member.symbol.id);
    if (!isFresh) hold(search, guess, member, path);
  }
}
