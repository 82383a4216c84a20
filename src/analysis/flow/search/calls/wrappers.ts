// Proxies, and decorators that can put other code in place of what they decorate. Neither is followed: both are gaps.
import type { GraphNode } from '../../../../graph/graph';
import { directImporters } from '../../../walk/imports';
import { labelOf } from '../../../symbols/symbols';
import { INERT, type Call, type Value } from '../../../../facts/flow/ir';
import { isClass } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { isSupposed } from '../errors';
import { escape, isExplained } from '../outside/escapes';
import type { Search } from '../search';
import type { State } from '../state';
import { namesOf, only } from '../trace/origins';

export function noteProxy(search: Search, state: State, at: number, how: string): void {
  search.gapAt(state, 'wrapper', at, `it is ${how} a proxy, whose traps are not followed`);
}

/** Whether a value may be a proxy or a member of one, whatever type it is said to have. */
export function isProxy(search: Search, { unit, context }: State, start: Value): boolean {
  if (!unit.library.table.proxies) return false;
  for (let value = start; value !== INERT;) {
    if (namesOf(search.tracer.origins({ unit, value, context })).some(unit.library.isProxy)) return true;
    value = unit.makersOf(value).find((maker) => maker.kind === 'load')?.from ?? INERT;
  }
  return false;
}

/** Whether nothing but a declared type says what an object is, so that it could be a proxy. */
export function isUntraced({ tracer }: Search, { unit, context }: State, value: Value): boolean {
  if (!unit.library.table.proxies || value === INERT) return false;
  const origins = tracer.origins({ unit, value, context });
  return (
    origins.some(({ kind }) => kind === 'unknown') &&
    !unit.makersOf(value).some((each) => each.kind === 'name' && each.isOuter)
  );
}

/** A method hands the value on. Notes a gap if the method may be a trap of a proxy, which no code calls by name. */
export function noteTrap(search: Search, from: State, method: GraphNode): void {
  const { program, tracer, root } = search;
  const home = method.file.path;
  const library = program.libraryOf(home);
  if (!isClass(method.parent) || !library?.traps.has(method.symbol.name)) return;
  const family = program.relatives.family(method.parent!);
  const homes = new Set(Array.from(family, ({ file }) => file.path));
  const near = new Set([...homes].flatMap((path) => [path, ...directImporters(program.graph, path)]));
  const paths = [...near].filter((path) => library.mayMakeProxy(program.snapshot.text(path) ?? '')).sort();
  program.require(paths);
  for (const unit of paths.flatMap((path) => program.unit(path) ?? [])) {
    for (const { at, callee, args } of unit.ir.select(['call'], (_, name) => library.mayMakeProxy(name))) {
      if (!namesOf(tracer.nearOrigins({ unit, value: callee, context: root })).some(library.isProxyMaker)) continue;
      const handlers = tracer.origins({ unit, value: args[1]?.value ?? INERT, context: root });
      const isOurs = only(handlers, 'instance').some(({ symbol }) => family.has(symbol));
      if (!isOurs && !only(handlers, 'unknown').length) continue;
      const reason = `\`${labelOf(method)}\` hands it on, and may be a trap of this proxy`;
      search.gap(from, 'wrapper', { file: unit.path, line: unit.lineOf(at), reason });
    }
  }
}

/** A decorator can reach the value. An outside decorator is treated like any outside code that gets the value. */
export function notePatch(search: Search, state: State, unit: Unit, patch: Call): void {
  const origins = search.tracer.origins({ unit, value: patch.callee, context: search.root });
  const isOutside = origins.every(
    (each) => each.kind === 'outside' || each.kind === 'symbol' || (each.kind === 'function' && each.mode === 'loose'),
  );
  const site = { file: unit.path, line: unit.lineOf(patch.at) };
  if (isOutside && namesOf(origins).length) {
    const symbol = unit.declaredAt(patch.at, '');
    const name = namesOf(origins).find(
      (each) => !unit.library.isSelfContained(each) && !isExplained(search, unit, symbol, each),
    );
    const reason = `it is in reach of the outside decorator \`${patch.name}\`: check what that does with it`;
    return name === undefined || isSupposed(state.path) ? undefined : escape(search, state, name, { ...site, reason });
  }
  const reason = `it is in reach of the decorator \`${patch.name}\`, which is not followed`;
  search.gap(state, 'wrapper', { ...site, reason });
}

/** The value is put into a member, which a decorator of it or of its class may watch. */
export function notePatchesOf(search: Search, state: State, member: GraphNode): void {
  if (!isClass(member.parent) || !search.program.libraryOf(member.file.path)?.table.hasPatches) return;
  const unit = search.program.unit(member.file.path);
  for (const { symbol } of unit ? [member, member.parent!] : []) {
    for (const operation of unit!.operationsAt(unit!.offsetOf(symbol)))
      if (operation.kind === 'call') notePatch(search, state, unit!, operation);
  }
}
