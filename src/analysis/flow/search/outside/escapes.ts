// Escapes: the places where code that we cannot read gets the value, or may fetch it.
import { wordsOf } from '../../../../common/words';
import type { GraphNode, Link } from '../../../../graph/graph';
import { SymbolFlag, type Gap } from '../../../../graph/model';
import { unexplainedExposures } from '../../../gaps/exposure';
import { compareNodes, hasFlag, isTestCode } from '../../../symbols/symbols';
import { INERT } from '../../../../facts/flow/ir';
import { packageOf } from '../../../../facts/api-patterns';
import { isClass } from '../../program/relatives';
import type { Port, Routine, Unit } from '../../program/unit';
import { noteHazard } from '../hazards';
import { isSupposed, noteUncaught } from '../errors';
import type { OutsideCall } from '../calls/outside-call';
import { activeBaseOf, decoratorsOf, originsOfBases, undescribedCallee } from './names';
import type { Path } from '../paths';
import type { FlowGap } from '../findings';
import type { Search } from '../search';
import type { State } from '../state';
import { quoted } from '../wording';
import { namesOf, only } from '../trace/origins';
import { isLeftForView } from '../frameworks/views';
import { isCalledInString, passesVariableOn, useInExpression } from './expressions';
import { followInstances } from './handed';

const HANDING: Record<Port['kind'], string> = {
  result: 'returns it',
  raises: 'throws it',
  argument: 'leaves it in an argument',
  receiver: 'leaves it in its object',
};

export const siteOf = ({ unit }: State, at: number): Omit<Gap, 'reason'> => ({
  file: unit.path,
  line: unit.lineOf(at),
});

export const outsideLabel = (name: string): string =>
  name ? `\`${name.replace(/\(\)$/, '')}\`` : 'an outside object that could not be identified';

/**
 * Records that the outside code with this name has the value. That is a gap if the sink is in the outside world.
 * Whatever the sink, the code may hand the value back elsewhere, which reentry.ts looks into.
 */
export function escape(search: Search, state: State, name: string, gap: FlowGap): void {
  if (search.isRuledOut(state) || search.checked.has(state.firstGuess ?? gap)) return;
  const key = packageOf(name);
  if (!search.looseEnds.escapes.has(key)) search.looseEnds.escapes.set(key, { state, gap });
  if (search.asksAboutOutside) search.gap(state, 'outside', { ...gap, outside: name.replace(/\(\)$/, '') });
}

/** Returns whether the callee is outside code that no table describes. */
export function escapeByCall(search: Search, state: State, outsideCall: OutsideCall): boolean {
  const { unit, value, path } = state;
  const { call, names } = outsideCall;
  const isArgument = call.args.some((argument) => argument.value === value);
  // Calling a method on the traced value itself gives outside code nothing new.
  if ((!isArgument && (!path.head || path.isLatent)) || isSupposed(path)) return false;
  const site = siteOf(state, call.at);
  const relay = names.find(unit.library.isRelay);
  if (relay && isArgument && !search.looseEnds.escapes.has(packageOf(relay)))
    search.looseEnds.escapes.set(packageOf(relay), { state, gap: { ...site, reason: `it is passed to \`${relay}\`` } });
  const sinkName = path.isLatent && isArgument ? names.find((name) => unit.library.sinksOf(name).length) : undefined;
  if (sinkName) {
    const guess = search.guess(
      state,
      call.at,
      `\`${call.name}\` is given a function that hands it on, and may run that`,
    );
    for (const io of unit.library.sinksOf(sinkName)) search.arrive(guess, io);
  }
  const name = undescribedCallee(search, state, outsideCall);
  if (name === undefined) return false;
  const callee = name ? outsideLabel(name) : `\`${call.name}\` of ${outsideLabel(name)}`;
  const reason = path.isLatent
    ? `a function that hands it on is given to ${callee}: check what that does with the result`
    : `it is ${isArgument ? 'passed to' : 'in the object of'} ${callee}: check whether that sends, stores or logs it`;
  escape(search, state, name, { ...site, reason, isCallee: isArgument && !path.isLatent && names.includes(name) });
  return true;
}

/** The value was put into an object that outside code made, and that this code may still read. */
export function escapeByMutation(search: Search, state: State, at: number, name: string | undefined): void {
  if (name === undefined) return;
  const reason = `it is put into ${name && 'an object of '}${outsideLabel(name)}: check what that does with it`;
  escape(search, state, name, { ...siteOf(state, at), reason });
}

/** Whether a framework's rule accounts for this decorator of a handler. One that is a sink, as a cache is, does more. */
export function isExplained(
  { program }: Search,
  { library }: Unit,
  symbol: GraphNode | undefined,
  name: string,
): boolean {
  return !!symbol && !library.sinksOf(name).length && program.handlers.hasExplainedDecorators(symbol);
}

/** The value enters or leaves a function, which a decorator or a metaclass may have wrapped. */
export function noteWrappers(search: Search, state: State, { routine }: Port): void {
  if (isSupposed(state.path)) return;
  const { unit, at, label, symbol } = routine;
  for (const name of decoratorsOf(search, routine)) {
    if (unit.library.isSelfContained(name) || isExplained(search, unit, symbol, name)) continue;
    const reason = `it enters or leaves ${label}, which ${outsideLabel(name)} decorates: check what that does with it`;
    escape(search, state, name, { file: unit.path, line: unit.lineOf(at), reason });
  }
  if (symbol?.symbol.kind === 'method') noteHazard(search, state, 'advised');
  noteAnnotations(search, state, routine);
  if (symbol?.parent) noteMetaclass(search, state, symbol.parent);
}

/** An annotation is no call, but a framework may wrap the method for it: to cache it, or to run an expression on its arguments. */
function noteAnnotations(search: Search, state: State, routine: Routine): void {
  const { unit, at, label, symbol } = routine;
  if (!symbol || !unit.library.table.modelEntries || !hasFlag(symbol, SymbolFlag.Annotated)) return;
  for (const name of symbol.symbol.outsideUsers?.annotations ?? []) {
    const reason = `it enters or leaves ${label}, for which ${outsideLabel(name)} may keep it`;
    for (const io of unit.library.sinksOf(name)) search.arrive(search.guess(state, at, reason, unit), io);
  }
  if (!passesVariableOn(search.program, symbol)) return;
  const reason = `it enters or leaves ${label}, and an annotation's expression may pass it on: check to what`;
  search.gap(state, 'wrapper', { file: unit.path, line: unit.lineOf(at), reason });
}

/**
 * A metaclass sees the body of its classes, and the arguments from which their instances are made. With
 * `hasAnyHook`, outside code has the value beside the class, and may call any method of the metaclass.
 */
export function noteMetaclass(search: Search, state: State, type: GraphNode, hasAnyHook = false): void {
  const library = isClass(type) ? search.program.libraryOf(type.file.path) : undefined;
  if (!library?.metaclassHooks.length) return;
  const origins = originsOfBases(search, type, 'metaclass');
  const { file, line } = type.symbol;
  for (const { symbol } of only(origins, 'class')) {
    const { relatives } = search.program;
    const [hook] = hasAnyHook
      ? relatives.hooksOf(symbol)
      : library.metaclassHooks.flatMap((name) => relatives.membersIn(symbol, name));
    if (!hook) continue;
    const reason = `it is in reach of the metaclass of ${quoted(type)}: check what ${quoted(hook)} does with it`;
    search.gap(state, 'wrapper', { file, line, reason });
  }
  for (const name of namesOf(origins).filter((each) => !library.isSelfContained(each)))
    escape(search, state, name, { file, line, reason: `it is in reach of the metaclass ${outsideLabel(name)}` });
}

/** The value is assigned to an attribute that its class fills with an outside object, which may be a descriptor. */
export function escapeByDescriptor(search: Search, state: State, at: number, member: GraphNode): void {
  const { program, tracer, root } = search;
  const unit = isClass(member.parent) && state.unit.library.table.hooks ? program.unit(member.file.path) : undefined;
  for (const { kind, from } of unit?.definitionsOf(member) ?? []) {
    if (kind !== 'define' || from === INERT) continue;
    const names = namesOf(tracer.nearOrigins({ unit: unit!, value: from, context: root }));
    escapeByMutation(
      search,
      state,
      at,
      names.find((name) => !unit!.library.isSelfContained(name)),
    );
  }
}

/** Whether code of the workspace uses the symbol. A use in a test says nothing about who uses product code. */
export function isUsed({ program }: Search, symbol: GraphNode): boolean {
  const owners = symbol.symbol.kind === 'constructor' ? [symbol, symbol.parent!] : program.relatives.aliasesOf(symbol);
  return owners.some(({ incoming }) =>
    incoming.some(
      ({ kind, from }) =>
        (kind === 'calls' || kind === 'references') && from !== symbol && (isTestCode(symbol) || !isTestCode(from)),
    ),
  );
}

/**
 * Where a class itself is passed to outside code. A self-contained decorator does not count, and neither does a
 * registration that a framework's rule explains.
 */
function handoverOf({ program, tracer, root }: Search, type: GraphNode): Omit<Gap, 'reason'> | undefined {
  const { snapshot } = program;
  const exposure = unexplainedExposures(snapshot).of(type);
  if (exposure?.kind === 'handed') return { file: exposure.file, line: exposure.line };
  const unit = type.symbol.startLine < type.symbol.line ? program.unit(type.file.path) : undefined;
  const made = unit?.ir.select(['class'], (_kind, _name, at) => at === unit.offsetOf(type.symbol)) ?? [];
  const values = made.map(({ to }) => to);
  for (const value of values) {
    for (const user of unit!.usersOf(value)) {
      if (user.kind === 'copy' && !user.name) values.push(user.to);
      if (user.kind !== 'call' || user.form !== 'decorator') continue;
      const isActive = namesOf(tracer.callees(unit!, user, root)).some((name) => !unit!.library.isSelfContained(name));
      if (isActive) return { file: unit!.path, line: type.symbol.line };
    }
  }
  return undefined;
}

/** The first string outside the tests that names the symbol or its file. */
function namingOf(search: Search, symbol: GraphNode): Link | undefined {
  const { program } = search;
  // Strings hold paths for many purposes, so a path counts only for a symbol that nothing else uses.
  const byPath = symbol.parent && !symbol.parent.parent && !isUsed(search, symbol) ? symbol.parent.incoming : [];
  const handed = [...symbol.incoming, ...byPath].filter(({ isHanded, from }) => isHanded && !isTestCode(from));
  return handed.sort((a, b) => compareNodes(a.from, b.from)).find((link) => !program.isReadAt(link));
}

/** Whether it is the text of an object, in a language where the written types show which values may be such objects. */
export function isConversion({ kind, routine: { symbol, name, unit } }: Port, path: Path): boolean {
  const { table, conversions } = unit.library;
  return (
    (kind === 'result' || isSupposed(path)) &&
    !!table.declaresOverrides &&
    conversions.has(name) &&
    isClass(symbol?.parent)
  );
}

/**
 * Whether nothing runs a method that has no caller. A library's methods are for its users, so this holds only in an
 * application. A method without parameters may be a getter, which frameworks find by its name.
 */
function isDead({ program }: Search, { symbol, parameters, unit }: Routine): boolean {
  return (
    !!unit.library.table.declaresOverrides &&
    parameters.length > 0 &&
    symbol?.symbol.kind === 'method' &&
    !hasFlag(symbol, SymbolFlag.Annotated | SymbolFlag.ForLibrary) &&
    !symbol.outgoing.some(({ kind }) => kind === 'overrides') &&
    program.handlers.isInApplication(unit.path) &&
    !mayBeInContainer(program, unit, symbol.parent!) &&
    !isCalledInString(program, symbol)
  );
}

/** Whether a framework may find a class by an annotation, and so offer all its methods to expressions and callers elsewhere. */
function mayBeInContainer({ snapshot }: Search['program'], { library }: Unit, type: GraphNode): boolean {
  const exposure = unexplainedExposures(snapshot).of(type);
  if (exposure?.kind !== 'annotated') return false;
  const entities = wordsOf(library.table.entityAnnotations ?? '');
  return !exposure.users?.some((path) => entities.includes(path.slice(path.lastIndexOf('.') + 1)));
}

/** A symbol holds the value or hands it on, and outside code may be what reads or runs it. */
export function escapeBySymbol(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const { head, rest } = path;
  const port = head?.kind === 'exit' ? head.port : undefined;
  if (port && (isSupposed(rest) || port.kind === 'receiver')) return;
  // A function that is named as the source stands for its result even if it has none.
  if (port?.kind === 'result' && !port.routine.unit.makersOf(port.routine.result).length) return;
  const { file, line } = symbol.symbol;
  const does = `${quoted(symbol)} ${port ? HANDING[port.kind] : 'holds it'}`;
  const expression = useInExpression(search.program, symbol);
  if (expression) {
    const reason = `${does}, and an annotation's expression uses that here: check where its result goes`;
    search.gap(from, 'outside', { ...expression, reason });
  }
  const base = isClass(symbol.parent) ? activeBaseOf(search, symbol.parent!) : undefined;
  if (base !== undefined) {
    const reason = `${does}, and its class extends ${outsideLabel(base)}: check whether that base uses it`;
    return escape(search, from, base, { file, line, reason });
  }
  if (!port && isClass(symbol.parent)) noteMetaclass(search, from, symbol.parent!);
  const handover =
    isClass(symbol.parent) &&
    (port || !hasFlag(symbol, SymbolFlag.Assigned)) &&
    (followInstances(search, from, symbol.parent!, path, does) ?? handoverOf(search, symbol.parent!));
  if (handover) {
    const reason = `${does}, and outside code is given its class or an instance here: check whether that code uses it`;
    escape(search, from, '', { ...handover, reason });
  }
  const naming = search.asksAboutOutside ? namingOf(search, symbol) : undefined;
  if (naming) {
    const reason = `a string names ${quoted(symbol)} or its file, and ${does}: check what the code that loads it does`;
    search.gap(from, 'outside', { file: naming.from.file.path, line: naming.sites[0], reason });
  }
  if (!port || isUsed(search, symbol) || isConversion(port, rest) || isLeftForView(search, port, rest)) return;
  const reason = `${does}, and no caller of it was found: check what runs it, such as a framework`;
  if (port.kind === 'raises' || rest.head?.kind === 'thrown') return noteUncaught(search, from, { file, line, reason });
  if (search.asksAboutOutside && !isDead(search, port.routine)) search.gap(from, 'outside', { file, line, reason });
  if (port.kind === 'argument' && !search.looseEnds.leftInArguments.has(rest))
    search.looseEnds.leftInArguments.set(rest, { state: from, gap: { file, line, reason } });
}
