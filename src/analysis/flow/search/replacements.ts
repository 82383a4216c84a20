// Members that the workspace replaces with code of its own: `sys.stdout = Recorder()`, a patched prototype, a mock.
import { wordsOf } from '../../../common/words';
import { languageOf } from '../../../languages/registry';
import { isCallable } from '../../symbols/symbols';
import { INERT, type Call, type Store, type Value } from '../../../facts/flow/ir';
import type { Unit } from '../program/unit';
import type { Search } from './search';
import type { State } from './state';
import { extended, namesOf, only } from './trace/origins';

/** `a.b.c` gives `a.b` and `a.b.c`. The list stops at a call, since a call's result is not a member of the library. */
function membersOnTheWay(name: string): string[] {
  const parts = name.replace(/[([].*/, '').split('.');
  return parts.slice(1).map((_, index) => parts.slice(0, index + 2).join('.'));
}

/** Where a method cannot be replaced, a variable that holds a function is traced like any other. */
const mayPatch = (path: string): boolean => languageOf(path)?.traits.allowsPatching ?? false;

const lastWordOf = (name: string): string => /\w*$/.exec(name)![0];

/**
 * Notes a gap where a function that was given the value, or a member in which it was stored, may have been replaced.
 * This searches the text of every file, so it is left until nothing else stands between a search and NO_FLOW.
 */
export function noteReplacements(search: Search): void {
  const { program } = search;
  const callers = new Map<string, State>();
  for (const [name, state] of search.looseEnds.outsideCalls)
    for (const member of name.includes('.') ? membersOnTheWay(name) : [name]) callers.set(member, state);
  const users = new Map([...callers, ...search.looseEnds.usedNames].map(([name, state]) => [lastWordOf(name), state]));
  users.delete('');
  if (!users.size) return;

  const words = [...users.keys()].join('|');
  const patchers = program.libraries.flatMap((library) => [...library.patchers]).join('|');
  const isAssigned = new RegExp(`[.$](?:${words})\\s*[?|]{0,2}=(?!=)`);
  // A setter may be defined under a computed name.
  const definers = program.libraries.flatMap(({ table }) => wordsOf(table.traits?.definesMember ?? ''));
  const isPatching = new RegExp(`\\b(?:${patchers})\\(`);
  const isNamed = new RegExp(`\\b(?:${[words, ...definers].join('|')})\\b`);
  const mayReplace = (text = ''): boolean => isAssigned.test(text) || (isPatching.test(text) && isNamed.test(text));
  // A test's mock keeps the value from the outside world, and never sends it there.
  const skipsTests = !search.isAboutTests || (search.asksAboutOutside && search.sinks.size > 0);
  const paths = program.snapshot
    .files()
    .filter(({ path, isTest }) => program.libraryOf(path) && mayPatch(path) && !(isTest && skipsTests))
    .map(({ path }) => path)
    .filter((path) => mayReplace(program.snapshot.text(path)));
  program.require(paths);
  for (const unit of paths.flatMap((path) => program.unit(path) ?? [])) {
    const note = (state: State, at: number, name: string): void => {
      const reason = `\`${name}\` is replaced here, and the value meets something of that name: check the replacement`;
      if (state.unit.library === unit.library)
        search.gap(state, 'call', { file: unit.path, line: unit.lineOf(at), reason });
    };
    for (const store of unit.ir.select(['store'], (_, name) => users.has(lastWordOf(name)))) {
      const outside = replacedBy(search, unit, store).find((each) => callers.has(each));
      if ((outside || isPatch(unit, store)) && mayBeOurCode(search, unit, store.from, outside !== undefined))
        note(outside ? callers.get(outside)! : users.get(lastWordOf(store.name))!, store.at, outside ?? store.name);
    }
    for (const call of unit.ir.select(['call'], (_, name) => unit.library.patchers.has(name))) {
      const name = patchedBy(search, unit, call, [...users.keys()]).find((each) => users.has(each));
      if (name) note(users.get(name)!, call.at, name);
    }
  }
}

function replacedBy({ tracer, root }: Search, unit: Unit, { object, name, isFresh }: Store): string[] {
  const objects = isFresh ? [] : only(tracer.nearOrigins({ unit, value: object, context: root }), 'outside');
  return namesOf(objects.map((each) => extended(unit, each, `.${name}`)));
}

const isPrototype = (unit: Unit, value: Value): boolean =>
  unit.makersOf(value).some((maker) => maker.kind === 'load' && unit.library.classMembers.has(maker.name));

/** Whether the store replaces a function that is declared elsewhere, or adds one to a prototype. */
function isPatch(unit: Unit, store: Store): boolean {
  if (store.isFresh) return false;
  const targets = unit.assignedBy(store);
  if (!targets.length) return isPrototype(unit, store.object) || unit.namesClass(store.object);
  return targets.some(
    (each) =>
      isCallable(each) &&
      each.symbol.kind !== 'property' &&
      (each.file !== unit.file || unit.offsetOf(each.symbol) !== store.at),
  );
}

/** The names of the members that a call such as `mock.patch` or `Object.defineProperty` may replace. */
function patchedBy(search: Search, unit: Unit, call: Call, anyName: string[]): string[] {
  const { tracer, root } = search;
  const { library } = unit;
  const [first, second, third] = call.args.map(({ value }) => value);
  const callees = tracer.nearOrigins({ unit, value: call.callee, context: root });
  if (first === undefined || only(callees, 'function').length) return [];
  // Text has a `replace` too, and an HTTP client or a router a `patch`.
  if (search.program.handlers.registersRoute(unit, call)) return [];
  if (namesOf(callees).some((name) => unit.library.sinksOf(name).length)) return [];
  const keysOf = (value: Value = INERT): string[] | undefined => tracer.keys({ unit, value, context: root }, false);
  const membersOf = (value: Value = INERT): Store[] =>
    only(tracer.nearOrigins({ unit, value, context: root }), 'literal').flatMap(({ valueRef }) =>
      valueRef.unit === unit ? unit.storesInto(valueRef.value) : [],
    );
  const hasCode = (value?: Value): boolean =>
    membersOf(value).some(({ from }) => mayBeOurCode(search, unit, from, false));
  if (library.has('copiesMembers', call.name))
    return isPrototype(unit, first) ? membersOf(second).map(({ name }) => name) : [];
  if (library.has('definesMembers', call.name))
    return membersOf(second).flatMap(({ name, from }) => (hasCode(from) ? name : []));
  if (library.has('definesMember', call.name)) {
    const isSetter = membersOf(third).some(({ name }) => name === library.table.setterMember);
    return hasCode(third) ? (keysOf(second) ?? (isSetter ? anyName : [])) : [];
  }
  return (keysOf(first) ?? keysOf(second) ?? []).map(lastWordOf);
}

/** With `mayBeObject`, an object or a value of unknown origin counts too. */
function mayBeOurCode({ tracer, root }: Search, unit: Unit, value: Value, mayBeObject: boolean): boolean {
  const origins = value === INERT ? [] : tracer.nearOrigins({ unit, value, context: root });
  return origins.some((each) => {
    if (each.kind === 'outside') return each.mayBeOurs;
    return mayBeObject
      ? each.kind !== 'data' && each.kind !== 'text'
      : each.kind === 'function' || each.kind === 'unknown';
  });
}
