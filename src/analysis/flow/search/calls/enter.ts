// Passing the value into a function or a constructor of the workspace.
import { writtenBasesOf } from '../../../symbols/written-bases';
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag } from '../../../../graph/model';
import { hasFlag } from '../../../symbols/symbols';
import { ANY, INERT, RESULTS, type Call } from '../../../../facts/flow/ir';
import { isInstanceField } from '../../program/relatives';
import type { Routine, Unit } from '../../program/unit';
import { bindingsOf, intoParameter, positional, receiverOf, callWith } from './binding';
import { intoError } from '../errors';
import { noteMetaclass } from '../outside/escapes';
import { constructs, passesReceiver, resumeCall } from './exits';
import { namesOf, type OriginOf } from '../trace/origins';
import { descriptorOf } from '../interceptors';
import { originsOfBases } from '../outside/names';
import { HIDDEN, inMember, type Path } from '../paths';
import type { Search } from '../search';
import type { Caller, State } from '../state';
import { shareWithMethods } from '../symbols';
import { quoted } from '../wording';

/** `onReceiver` is called for a mutation of the callee's receiver, if that receiver is not a value of the caller. */
export function enterFunction(
  search: Search,
  state: State,
  call: Call,
  callee: OriginOf<'function'>,
  onReceiver?: (from: State, path: Path) => void,
): void {
  const { unit, context, value, path } = state;
  const { routine } = callee;
  const mode = callee.mode === 'direct' && passesReceiver(unit, routine) ? 'shifted' : callee.mode;
  const resume: Caller['resume'] = (from, port, inner) => {
    if (onReceiver && port.kind === 'receiver' && call.receiver === INERT) onReceiver(from, inner);
    else resumeCall(search, from, call, mode, port, inner);
  };
  const isReceiver = value === receiverOf(call, mode) && routine.self !== INERT && !constructs(call, routine);
  if (isReceiver && (!path.head || path.head.kind === 'member')) {
    const next = search.step(state, call.at, `is in the object on which ${routine.label} runs`);
    // A static method has a receiver only where that is its first parameter.
    if (
      routine.symbol &&
      !path.isLatent &&
      hasFlag(routine.symbol, SymbolFlag.Static | SymbolFlag.Extension) &&
      routine.hasExplicitSelf
    )
      search.arrive(next, routine.symbol.symbol.id);
    search.summaries.enter(
      { unit, call, context, mode, state: next, resume },
      routine,
      callee.context,
      routine.self,
      path,
    );
  }
  for (const binding of bindingsOf(call, mode, routine, value)) {
    const inner = intoParameter(search.paths, binding, path);
    if (!inner) continue;
    const { name, value: parameter } = binding.parameter;
    const next = search.step(state, call.at, `is passed to ${routine.label}${name && ` as \`${name}\``}`);
    if (routine.symbol && !inner.isLatent) search.arrive(next, routine.symbol.symbol.id);
    search.summaries.enter(
      { unit, call, context, mode, state: next, resume },
      routine,
      callee.context,
      parameter,
      inner,
    );
  }
}

/** Where constructors are overloaded, the linker has chosen one. A class may also be its own constructor. */
export function constructorsRunBy({ program }: Search, unit: Unit, call: Call, type: GraphNode): Routine[] {
  const linked = unit.targetsAt(call.at).filter(({ symbol }) => symbol.kind === 'constructor');
  const others = !unit.library.table.structs ? program.relatives.constructorsOf(type) : linked.length ? [] : [type];
  return [...new Set([...others, ...linked])].flatMap((each) => program.routinesOf(each));
}

export function enterClass(search: Search, state: State, call: Call, type: GraphNode): void {
  const { root } = search;
  if (state.unit.library.table.structs?.callsConvert && call.form !== 'new')
    return void search.go(state, call.to, state.path);
  const routines = constructorsRunBy(search, state.unit, call, type);
  noteMetaclass(search, state, type);
  // The receiver of `module.Class()` is not the new object.
  const made: Call = call.form === 'super' ? call : callWith(call, { form: 'new' });
  for (const routine of routines)
    enterFunction(search, state, made, { kind: 'function', routine, context: root, mode: 'direct' });
  if (!routines.length) fillFields(search, state, call, type);
}

/** A class without a constructor of the workspace is taken to keep its arguments, as a data class or an error does. */
function fillFields(search: Search, state: State, call: Call, type: GraphNode): void {
  const { paths, program } = search;
  const { value, path, unit, context } = state;
  const family = program.relatives.family(type);
  const hasBases = type.outgoing.some(({ kind }) => kind === 'extends');
  const own = type.children.filter(isInstanceField);
  const { structs, afterConstruction } = unit.library.table;
  const takesFields = structs !== undefined || afterConstruction !== undefined;
  const isPositional = !hasBases && takesFields && (!structs || call.args.length === own.length);
  call.args.forEach(({ value: given, label }, position) => {
    const inner = label === '*' || label === '**' ? inMember(path, ANY) : path;
    if (given !== value || !inner) return;
    const isKeyword = label !== undefined && !label.startsWith('*');
    const all = [...family].flatMap(({ children }) => children.filter(isInstanceField));
    const isExact = isPositional && call.args.slice(0, position + 1).every((each) => !each.label);
    const fields = isKeyword
      ? all.filter(({ symbol }) => symbol.name === label)
      : isExact
        ? own.slice(position, position + 1)
        : takesFields
          ? all
          : [];
    const next = search.step(state, call.at, `is put into a new ${quoted(type)}`);
    const { hooks } = unit.library.table;
    const setters = hooks && fields.length ? program.relatives.membersIn(type, hooks.writes) : [];
    for (const each of [...setters, ...fields.filter((field) => descriptorOf(search, field))])
      search.gapAt(state, 'call', call.at, `a generated or outside constructor sets it through ${quoted(each)}`);
    const inObject = fields.map((field) => paths.member(field.symbol.name, inner, field));
    if (!fields.length || !(isKeyword || isExact))
      inObject.push(paths.member(isKeyword && !structs ? label : HIDDEN, inner));
    if (structs?.areEmbedded && (hasBases || !own.length) && !(isKeyword && fields.length)) inObject.push(inner);
    const { tupleBase } = unit.library.table;
    if (tupleBase && writtenBasesOf(program.snapshot, type).some((base) => base.endsWith(tupleBase)))
      for (const field of fields) inObject.push(paths.member(`${own.indexOf(field)}`, inner));
    if (!inner.isLatent) for (const each of [type, ...fields]) search.arrive(next, each.symbol.id);
    const object = call.form === 'super' ? call.receiver : call.to;
    const finishers = program.relatives.membersIn(type, unit.library.table.afterConstruction ?? '');
    const bases = namesOf(originsOfBases(search, type, 'base'));
    const failure = unit.library.failureOf(bases);
    if (failure) intoError(search, next, call, quoted(type), failure);
    // A generated or outside constructor may pass its arguments to these methods.
    if (!inner.isLatent)
      passToMethods(search, next, call, bases.length ? [...finishers, ...program.relatives.hooksOf(type)] : finishers);
    for (const field of isKeyword && !fields.length && !structs ? all : []) {
      const guess = search.guess(next, call.at, `\`${label}\` may be another name for ${quoted(field)}`);
      if (!inner.isLatent) search.arrive(guess, field.symbol.id);
      search.go(guess, object, paths.member(field.symbol.name, inner, field), call.form === 'super');
    }
    for (const each of inObject) {
      search.go(next, object, each, call.form === 'super');
      if (bases.length && program.relatives.hooksOf(type).length && !inner.isLatent) {
        const reason = `the base of ${quoted(type)} may run its methods on the new object`;
        shareWithMethods(search, search.guess(next, call.at, reason), type, each);
      }
      for (const routine of finishers.flatMap((finisher) => program.routinesOf(finisher))) {
        const resume: Caller['resume'] = (from, port, left) =>
          resumeCall(search, from, callWith(call, { form: 'new' }), 'direct', port, left);
        search.summaries.enter(
          { unit, call, context, mode: 'direct', state: next, resume },
          routine,
          search.root,
          routine.self,
          each,
        );
      }
    }
  });
}

/** Guesses that outside code calls these methods with the value as any argument. */
export function passToMethods(search: Search, state: State, call: Call, methods: readonly GraphNode[]): void {
  const { program, root } = search;
  const keywords = call.args.filter(
    ({ value, label }) => value === state.value && label && label !== '*' && label !== RESULTS,
  );
  const passing = callWith(call, { receiver: INERT, args: [positional(state.value), ...keywords] });
  for (const method of methods) {
    search.suppose(state, call.at, `\`${call.name}\` may pass it to ${quoted(method)}`, (guess) => {
      for (const routine of program.routinesOf(method))
        enterFunction(search, guess, passing, { kind: 'function', routine, context: root, mode: 'loose' });
    });
  }
}
