// Values that are held by a symbol, and so are wherever the graph says that the symbol is used.
import type { GraphNode } from '../../graph/graph';
import { boundedSpotsFor } from '../../impact/blind-spots';
import { directImporters } from '../../impact/radius';
import { isImplicit, subclassesOf } from '../../impact/relations';
import { compareNodes, isCallable, isMember, labelOf } from '../../impact/symbols';
import { INERT, type Operation } from '../form';
import { isClass, isInstanceField } from '../program/relatives';
import type { Unit } from '../program/unit';
import { fieldOf, isChanged, type Path } from './paths';
import type { Search } from './search';
import type { State } from './state';

export const quoted = (symbol: GraphNode): string => `\`${labelOf(symbol)}\``;

/** With `isAssignedHere`, the reads of the name in its own file have already been joined to the assignment. */
export function hold(search: Search, from: State, symbol: GraphNode, path: Path, isAssignedHere = false): void {
  const { program } = search;
  const key = `${symbol.slot} ${path.id} ${isAssignedHere}`;
  search.once(`hold ${key}`, from, () => {
    for (const [unit, offsets] of program.sitesOf(program.relatives.aliasesOf(symbol))) {
      const skipsNames = isAssignedHere && unit.path === symbol.file.path && symbol.symbol.kind !== 'constructor';
      for (const read of offsets.flatMap((at) => unit.operationsAt(at)))
        if (read.kind !== 'name' || read.isOuter || !skipsNames) readAt(search, from, unit, read, symbol, path);
    }
    if (symbol.symbol.kind === 'variable' && !symbol.parent?.parent) holdInModule(search, from, symbol, path);
    // That a method changes its receiver is known from the field alone, so unseen calls of it lose nothing.
    const { head, rest } = path;
    if (head?.kind === 'instance' || (head?.kind === 'exit' && head.port.kind === 'receiver' && fieldOf(rest))) return;
    expose(search, from, symbol, path);

    if (program.graph.unresolvedNamed(symbol.symbol.name).length) guessSites(search, from, symbol, path);
  });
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
  const waiting = { ...from, doubt: from.doubt ?? { file: symbol.file.path, line: symbol.symbol.line, reason } };
  search.later(waiting, () => {
    for (const [unit, offsets] of search.program.possibleSitesOf(symbol, isMember(symbol))) {
      for (const at of offsets) {
        const guess = search.guess(from, at, reason, unit);
        for (const read of unit.operationsAt(at)) readAt(search, guess, unit, read, symbol, path);
      }
    }
  });
}

function readAt(search: Search, from: State, unit: Unit, read: Operation, symbol: GraphNode, path: Path): void {
  if (read.kind !== 'name' && read.kind !== 'load') return;
  const here = search.after(from, unit, search.root);
  const { head, rest } = path;
  if (head?.kind !== 'exit' && head?.kind !== 'instance') {
    search.go(search.step(here, read.at, `is read from ${quoted(symbol)}`), read.to, path);
  } else if (
    head.kind === 'instance' ||
    (head.port.kind === 'receiver' && fieldOf(rest) && symbol.symbol.kind !== 'property')
  ) {
    const isCalled = unit.usersOf(read.to).some((user) => user.kind === 'call' && user.callee === read.to);
    if (isCalled) search.go(here, read.to, path);
  } else if (symbol.symbol.kind !== 'property' || read.kind !== 'load') {
    search.go(here, read.to, path);
  } else {
    const next = search.step(here, read.at, `comes back from ${quoted(symbol)}`);
    if (head.port.kind === 'receiver') search.go(next, read.from, rest, true);
    else if (head.port.kind !== 'argument') search.go(next, head.port.kind === 'result' ? read.to : read.handler, rest);
  }
}

/** The ways to a symbol that name nothing, and so are no sites. */
function expose(search: Search, from: State, symbol: GraphNode, { head }: Path): void {
  const { file, line } = symbol.symbol;
  if (!from.doubt) search.exposed.add(symbol);
  const spots = boundedSpotsFor(search.program.graph, symbol);
  for (const spot of spots.toSorted((a, b) => compareNodes(a.from, b.from) || a.line - b.line)) {
    const reason = `${spot.reason}, which may be ${quoted(symbol)}`;
    search.gap(from, 'reflection', { file: spot.from.file.path, line: spot.line, reason });
  }
  if (isImplicit(symbol) && head?.kind === 'exit' && head.port.kind !== 'receiver')
    search.gap(from, 'implicit', { file, line, reason: `${quoted(symbol)} hands it on, and runs without being named` });
}

/** The value is assigned to a variable or member. */
export function assign(search: Search, from: State, symbol: GraphNode, path: Path, isAssignedHere: boolean): void {
  if (!path.isLatent && !isCallable(symbol)) search.arrive(from, symbol.symbol.id);
  hold(search, from, symbol, path, isAssignedHere);
  if (isInstanceField(symbol)) startInstancesWith(search, from, symbol, path);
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

/** An object was changed that may be any of its class, so the field holds the value for all of them. */
export function spill(search: Search, from: State, path: Path): void {
  const field = fieldOf(path);
  if (!field) return;
  const { file, line } = field.symbol;
  const reason = `a function that hands it on is kept in ${quoted(field)}`;
  const state = path.isLatent && !from.doubt ? { ...from, doubt: { file, line, reason } } : from;
  hold(search, state, field, path.rest);
  if (!isChanged(path)) return;
  search.once(`stored ${field.slot} ${path.id}`, state, () => {
    const units = search.program.sitesOf([field]).map(([unit]) => unit);
    for (const unit of new Set([...units, search.program.unit(file)])) {
      for (const definition of unit?.definitionsOf(field) ?? [])
        search.go(search.after(state, unit!, search.root), definition.from, path.rest, true);
    }
  });
}

/** Whoever calls the methods of the class, their receiver may be this object. */
export function shareWithMethods(search: Search, from: State, type: GraphNode | undefined, path: Path): void {
  if (!type || !isClass(type)) return;
  search.once(`share ${type.slot} ${path.id}`, from, () => {
    // A field's own uses are found through the graph. What has no symbol is looked for in the whole family.
    const types = fieldOf(path) ? [type] : [...search.program.relatives.family(type)];
    search.program.require(types.map(({ file }) => file.path));
    for (const method of types.flatMap(({ children }) => children)) {
      for (const { unit, self } of search.program.routinesOf(method))
        if (self !== INERT) search.go(search.after(from, unit, search.root), self, path);
    }
  });
}

/** What a variable or static field holds was changed. */
export function mutateSymbol(search: Search, from: State, symbol: GraphNode, path: Path): void {
  if (!path.isLatent && !isCallable(symbol) && !isClass(symbol)) search.arrive(from, symbol.symbol.id);
  if (isClass(symbol) && fieldOf(path)) return spill(search, from, path);
  search.once(`mutate ${symbol.slot} ${path.id}`, from, () => {
    const unit = search.program.unit(symbol.file.path);
    for (const definition of unit?.definitionsOf(symbol) ?? [])
      search.go(search.after(from, unit!, search.root), definition.from, path, true);
    hold(search, from, symbol, path);
  });
}
