// Values that are held by a symbol, and so are wherever the graph says that the symbol is used.
import type { GraphNode } from '../../../graph/graph';
import type { Spot } from '../../gaps/blind-spots';
import { directImporters } from '../../walk/imports';
import { isImplicit, subclassesOf } from '../../symbols/relations';
import { compareNodes, isCallable, isMember } from '../../symbols/symbols';
import { INERT, type Load, type Operation, type Store, type Value } from '../../../facts/flow/ir';
import { isAccessor, isClass, isField, isHook, isInstanceField } from '../program/relatives';
import type { Unit } from '../program/unit';
import { accessorCall } from './calls/binding';
import { guessOutsideReads } from './outside/by-name';
import { escapeBySymbol, isConversion } from './outside/escapes';
import { resumeCall } from './calls/exits';
import { descriptorOf } from './interceptors';
import { fieldOf, flattened, isChanged, WHOLE, type Path } from './paths';
import { distantSpotsFor, readsAt, spotsFor } from './reflection';
import type { Search } from './search';
import type { Caller, State } from './state';
import { quoted } from './wording';
import { notePatchesOf, noteTrap } from './calls/wrappers';
import { mayUseByName } from '../../symbols/related-folders';
import { isResponse } from './frameworks/routes';
import { isValidated, throughSettingsObjects } from './frameworks/settings-holders';
import { throughTemplateNames } from './frameworks/templates';
import { sharePlatform } from '../../../languages/registry';

/**
 * A symbol holds the value, so the search continues at each of its uses. `isAssignedHere` means that the IR already
 * joins the reads in the symbol's own file to the assignment.
 */
export function hold(search: Search, from: State, symbol: GraphNode, path: Path, isAssignedHere = false): void {
  const { program } = search;
  const key = `${symbol.slot} ${path.id} ${isAssignedHere}`;
  search.once(`hold ${key}`, from, () => {
    for (const [unit, offsets] of program.sitesOf(symbol)) {
      const skipsNames = isAssignedHere && unit.path === symbol.file.path && symbol.symbol.kind !== 'constructor';
      for (const read of offsets.flatMap((at) => unit.operationsAt(at)))
        if (read.kind !== 'name' || read.isOuter || !skipsNames) readAt(search, from, unit, read, symbol, path);
    }
    if (isClass(symbol.parent)) holdInMixins(search, from, symbol, path);
    if (symbol.symbol.kind === 'variable' && !symbol.parent?.parent) holdInModule(search, from, symbol, path);
    // The field alone shows that a method changes its receiver, so unseen calls of the method lose nothing.
    const { head, rest } = path;
    if (head?.kind === 'instance' || (head?.kind === 'exit' && head.port.kind === 'receiver' && fieldOf(rest))) return;
    expose(search, from, symbol, path);
    throughSettingsObjects(search, from, symbol, path);
    throughTemplateNames(search, from, symbol, path);
    const isServed = isResponse(search, path);
    const isChecked = isValidated(search, path);
    if (!isServed && !isChecked) escapeBySymbol(search, from, symbol, path);
    guessOutsideReads(search, from, symbol, path, (guess, unit, load) =>
      readAt(search, guess, unit, load, symbol, path),
    );
    // A validator that returns its own object adds nothing to it.
    if (!isServed && !(isChecked && fieldOf(rest)?.parent === symbol.parent))
      outOfUnusedMethod(search, from, symbol, path);

    const namesakes = program.graph.unresolvedNamed(symbol.symbol.name);
    if (namesakes.some((site) => mayUseByName(site.from.file.path, symbol))) guessSites(search, from, symbol, path);
  });
}

/**
 * A class can use, on its own receiver, a member that only its subclasses have. The linker leaves that use unresolved.
 */
function holdInMixins(search: Search, from: State, member: GraphNode, path: Path): void {
  const { program, tracer, root } = search;
  const { graph, relatives } = program;
  const hasMember = (type: GraphNode | undefined): boolean =>
    isClass(type) && relatives.family(type!).has(member.parent!);
  const uses = graph
    .unresolvedNamed(member.symbol.name)
    .filter((site) => site.use.isMember && hasMember(site.from.parent));
  for (const [unit, offsets] of program.sitesOfUnresolved(uses)) {
    for (const read of offsets.flatMap((at) => unit.operationsAt(at))) {
      if (read.kind !== 'load') continue;
      const objects = tracer.nearOrigins({ unit, value: read.from, context: root });
      if (objects.length && objects.every((each) => each.kind === 'instance' && hasMember(each.symbol)))
        readAt(search, from, unit, read, member, path);
    }
  }
}

/**
 * A method that the workspace never calls exists for outside code that is given its object, and may reveal its result.
 */
function outOfUnusedMethod(search: Search, from: State, method: GraphNode, { head, rest }: Path): void {
  const { file, line, kind } = method.symbol;
  if (head?.kind !== 'exit' || head.port.kind !== 'result' || !isClass(method.parent)) return;
  if (!(isHook(method) || kind === 'constructor') || !head.port.routine.unit.makersOf(head.port.routine.result).length)
    return;
  const reason = `${quoted(method)} returns it, and may be run by whatever is given its object`;
  hold(search, search.guessWith(from, { file, line, reason }), method.parent!, flattened(rest));
}

/** A module that is handed on whole carries its variables. */
function holdInModule(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const { program, paths, root } = search;
  const home = symbol.file.path;
  for (const importer of [...directImporters(program.graph, home)].sort()) {
    for (const at of program.meanings.moduleValuesIn(importer).get(home) ?? []) {
      const unit = program.unit(importer);
      const read = unit?.operationsAt(at).find((each) => each.kind === 'name');
      if (!unit || !read) continue;
      const next = search.step(search.after(from, unit, root), at, `is in the module \`${read.name}\``);
      search.go(next, read.to, paths.member(symbol.symbol.name, path));
    }
  }
}

function guessSites(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const reason = `\`${symbol.symbol.name}\` is used on something of unknown type, and may mean ${quoted(symbol)}`;
  const { graph, relatives } = search.program;
  const { name, file, line } = symbol.symbol;
  const penalty = search.penaltyFor(from, symbol, relatives.membersNamed(name, symbol.file.language).length + 1);
  search.later(search.guessWith(from, { file, line, reason }, penalty), () => {
    const uses = graph
      .unresolvedNamed(name)
      .filter((site) => mayUseByName(site.from.file.path, symbol))
      .filter((site) => sharePlatform(site.from.file, symbol.file) && (site.use.isMember || !isMember(symbol)));
    for (const [unit, offsets] of search.program.sitesOfUnresolved(uses)) {
      for (const at of offsets) {
        const guess = search.guess(from, at, reason, unit, penalty);
        for (const read of unit.operationsAt(at)) readAt(search, guess, unit, read, symbol, path);
      }
    }
  });
}

function readAt(search: Search, from: State, unit: Unit, read: Operation, symbol: GraphNode, path: Path): void {
  const here = search.after(from, unit, search.root);
  const { head, rest } = path;
  if ((read.kind === 'load' || read.kind === 'store') && isClass(symbol.parent))
    runHeldDescriptor(search, here, read, path);
  if (read.kind !== 'name' && read.kind !== 'load') return;
  if (head?.kind !== 'exit' && head?.kind !== 'instance') {
    search.go(search.step(here, read.at, `is read from ${quoted(symbol)}`), read.to, path);
  } else if (head.kind === 'instance' || (head.port.kind === 'receiver' && fieldOf(rest) && !isAccessor(symbol))) {
    const isCalled = unit.usersOf(read.to).some((user) => user.kind === 'call' && user.callee === read.to);
    if (isCalled) search.go(here, read.to, path);
  } else {
    const isProperty = read.kind === 'load' && isAccessor(symbol);
    if (!isProperty) search.go(here, read.to, path);
    if (read.kind !== 'load' || !(isProperty || descriptorOf(search, symbol))) return;
    const next = search.step(here, read.at, `comes back from ${quoted(symbol)}`);
    if (head.port.kind === 'receiver') search.go(next, read.from, rest, true);
    else if (head.port.kind !== 'argument') search.go(next, head.port.kind === 'result' ? read.to : read.handler, rest);
  }
}

/** A member of a class holds an object with the value in it. If that is a descriptor, using the member runs it. */
function runHeldDescriptor(search: Search, here: State, use: Load | Store, path: Path): void {
  const { program, root } = search;
  const { unit } = here;
  const [type, hooks] = [fieldOf(path)?.parent, unit.library.table.hooks];
  if (!type || !hooks) return;
  const call =
    use.kind === 'load'
      ? accessorCall(use.at, INERT, use.to, use.handler, [use.from])
      : accessorCall(use.at, INERT, INERT, unit.ownerOf(use.object).thrown, [use.object, use.from]);
  const resume: Caller['resume'] = (from, port, inner) => resumeCall(search, from, call, 'direct', port, inner);
  for (const method of program.relatives.membersIn(type, use.kind === 'load' ? hooks.gets : hooks.sets)) {
    for (const routine of program.routinesOf(method)) {
      const state = search.step(here, use.at, `is in the object on which ${routine.label} runs`);
      search.summaries.enter(
        { unit, call, context: root, mode: 'direct', state, resume },
        routine,
        root,
        routine.self,
        path,
      );
    }
  }
}

/** Handles the ways to reach a symbol without naming it: reflection, implicit calls and proxy traps. */
function expose(search: Search, from: State, symbol: GraphNode, path: Path): void {
  const { program } = search;
  const { file, line, name } = symbol.symbol;
  if (!from.firstGuess) search.findings.exposed.add(symbol);
  if (search.mayGuess(from)) guessSpots(search, from, symbol, path, spotsFor(program, symbol));
  if (path.head?.kind !== 'exit' || path.head.port.kind === 'receiver') return;
  if (path.head.port.kind === 'result' && !search.looseEnds.returners.has(symbol))
    search.looseEnds.returners.set(symbol, { state: from, path });
  const answersForModule = !symbol.parent?.parent && name === program.libraryOf(file)?.table.hooks?.readsMissing;
  const { conversions } = search.looseEnds;
  if (isConversion(path.head.port, path.rest)) {
    const gap = { file, line, reason: `${quoted(symbol)} returns it` };
    if (!conversions.has(symbol)) conversions.set(symbol, { state: from, gap });
  } else if (isImplicit(symbol) || answersForModule) {
    const reason = `${quoted(symbol)} hands it on, and the language calls that implicitly: check where its result goes`;
    search.gap(from, 'implicit', { file, line, reason });
  }
  noteTrap(search, from, symbol);
}

/** A function that returns the value may also be fetched by a computed name in a file that does not import it. */
export function guessDistantSpots(search: Search): void {
  for (const [symbol, returner] of search.looseEnds.returners) {
    if (search.looseEnds.widened.has(returner)) continue;
    search.looseEnds.widened.add(returner);
    guessSpots(search, returner.state, symbol, returner.path, distantSpotsFor(search.program, symbol));
  }
}

function guessSpots(search: Search, from: State, symbol: GraphNode, path: Path, spots: readonly Spot[]): void {
  const { program, tracer, root } = search;
  const { name } = symbol.symbol;
  for (const spot of spots) {
    const gap = {
      file: spot.from.file.path,
      line: spot.line,
      reason: `${spot.reason}, which may give ${quoted(symbol)}`,
    };
    const guess = search.guessWith(from, gap);
    search.later(guess, () => {
      const unit = program.unit(gap.file);
      const reads = unit ? readsAt(unit, spot) : [];
      if (!reads.length) search.gap(from, 'reflection', gap);
      for (const read of reads) {
        const keys = tracer.keys({ unit: unit!, value: read.key!, context: root });
        if (!keys || keys.includes(name)) readAt(search, guess, unit!, read, symbol, path);
      }
    });
  }
}

/** The value is assigned to a variable or member. */
export function assign(search: Search, from: State, symbol: GraphNode, path: Path, isAssignedHere: boolean): void {
  if (!path.isLatent && !isCallable(symbol)) search.arrive(from, symbol.symbol.id);
  hold(search, from, symbol, path, isAssignedHere);
  if (isInstanceField(symbol)) startInstancesWith(search, from, symbol, path);
  if (!isCallable(symbol)) notePatchesOf(search, from, symbol);
}

/** A class that is handed on whole, or looped over as an enumeration is, may show what its body assigned. */
export function holdInClass(search: Search, from: State, assigned: Value, field: GraphNode, path: Path): void {
  const { file, line, name } = field.symbol;
  if (path.isLatent || !isField(field) || !isClass(field.parent) || !search.mayGuess(from)) return;
  // An initializer that has a receiver runs for each instance.
  if (isInstanceField(field) && from.unit.ownerOf(assigned).self !== INERT) return;
  const guess = search.guessWith(from, {
    file,
    line,
    reason: `it is in ${quoted(field.parent!)}, which may be used whole`,
  });
  hold(search, guess, field.parent!, search.paths.member(name, path));
}

/** The field has the value from the start, so an object that is handed on whole carries it. */
export function startInstancesWith(search: Search, from: State, field: GraphNode, path: Path): void {
  if (path.isLatent) return;
  const inObject = search.paths.member(field.symbol.name, path, field);
  const inClass = search.paths.prefix({ kind: 'instance' }, inObject);
  const types = [field.parent!, ...subclassesOf(field.parent!).keys()].sort(compareNodes);
  for (const type of types) hold(search, from, type, inClass);
  shareWithMethods(search, from, field.parent!, inObject);
}

/** Every instance has its fields. Where a framework makes the instances, only their written type shows them. */
export function startTypedWith(search: Search, from: State, field: GraphNode): void {
  const { program, paths, root } = search;
  for (const type of [field.parent!, ...subclassesOf(field.parent!).keys()].sort(compareNodes)) {
    const files = [...new Set(type.incoming.map((link) => link.from.file.path))].sort();
    program.require(files);
    for (const unit of files.flatMap((path) => program.unit(path) ?? [])) {
      for (const { at, to } of unit.ir.select(['typed'], (_kind, _name, at) => unit.targetsAt(at).includes(type))) {
        const next = search.step(search.after(from, unit, root), at, `is in each ${quoted(type)}`);
        search.go(next, to, paths.member(field.symbol.name, WHOLE, field));
      }
    }
  }
}

/**
 * An object was mutated that may be any instance of its class, so treat the field as holding the value in all of them.
 */
export function holdInAllInstances(search: Search, from: State, path: Path): void {
  const field = fieldOf(path);
  if (!field) return;
  const { file, line } = field.symbol;
  const reason = `a function that hands it on is kept in ${quoted(field)}`;
  const state = path.isLatent && !from.firstGuess ? search.guessWith(from, { file, line, reason }) : from;
  hold(search, state, field, path.rest);
  if (!isChanged(path)) return;
  search.once(`stored ${field.slot} ${path.id}`, state, () => {
    const units = search.program.sitesOf(field).map(([unit]) => unit);
    for (const unit of new Set([...units, search.program.unit(file)])) {
      for (const definition of unit?.definitionsOf(field) ?? [])
        search.go(search.after(state, unit!, search.root), definition.from, path.rest, true);
    }
  });
}

/** Enters every method of the class with this object as the receiver, since any call of them may be on it. */
export function shareWithMethods(search: Search, from: State, type: GraphNode | undefined, path: Path): void {
  if (!type || !isClass(type)) return;
  search.once(`share ${type.slot} ${path.id}`, from, () => {
    // The graph gives the uses of a declared field. A member without a symbol is looked for in the whole class family.
    const types = fieldOf(path) ? [type] : [...search.program.relatives.family(type)];
    search.program.requireFilesOf(types);
    for (const method of types.flatMap(({ children }) => children)) {
      for (const { unit, self } of search.program.routinesOf(method))
        if (self !== INERT) search.go(search.after(from, unit, search.root), self, path);
    }
  });
}

/** The object in a variable or static field was mutated. */
export function mutateSymbol(search: Search, from: State, symbol: GraphNode, path: Path): void {
  if (!path.isLatent && !isCallable(symbol) && !isClass(symbol)) search.arrive(from, symbol.symbol.id);
  if (isClass(symbol) && fieldOf(path)) return holdInAllInstances(search, from, path);
  search.once(`mutate ${symbol.slot} ${path.id}`, from, () => {
    const unit = search.program.unit(symbol.file.path);
    for (const definition of unit?.definitionsOf(symbol) ?? [])
      search.go(search.after(from, unit!, search.root), definition.from, path, true);
    hold(search, from, symbol, path);
  });
}
