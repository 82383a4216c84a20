// The texts that can come out of a table of literals, such as the names in
//
//   jobs = [{"variable": "MAIL_CRON"}, {"variable": "INDEX_CRON"}]
//   for job in jobs: os.getenv(job["variable"])
//
// A trace gives up on a member of a literal, because other code may have stored more in it. Here that is ruled out for
// a literal that is only ever read: it is not changed, passed to a call, returned, or visible to other files.
import { ANY, INERT, type Load, type Operation, type Store, type Value } from '../../../../facts/flow/ir';
import type { Unit } from '../../program/unit';
import { isPosition } from '../paths';

/** A text, or the value that a literal made. */
type Constant = string | Value;

/** Loads are followed through this many nested tables. */
const MAX_NESTING = 5;

/** Every text that the value can be, and perhaps some that it cannot. Undefined if it can be anything else. */
export function textsFromTables(unit: Unit, value: Value): string[] | undefined {
  const constants = unit.library.table.hasNoPointers ? constantsOf(unit, value, 0) : undefined;
  return constants?.length && constants.every((each) => typeof each === 'string') ? constants : undefined;
}

function constantsOf(unit: Unit, start: Value, nesting: number): Constant[] | undefined {
  const constants: Constant[] = [];
  const values = new Set([start]);
  for (const value of values) {
    if (value === INERT) continue;
    const makers = unit.makersOf(value);
    if (!makers.length || unit.portOf(value)) return undefined;
    for (const maker of makers) {
      if (maker.kind === 'copy' || maker.kind === 'await') values.add(maker.from);
      else if (maker.kind === 'text' && maker.text) constants.push(maker.text);
      else if (maker.kind === 'literal') constants.push(value);
      else if (maker.kind === 'load') {
        const members = nesting < MAX_NESTING ? membersOf(unit, maker, nesting + 1) : undefined;
        if (!members) return undefined;
        for (const member of members)
          if (typeof member === 'string') constants.push(member);
          else values.add(member);
      } else if (!addsNothing(unit, maker, nesting)) return undefined;
    }
  }
  return constants;
}

/** A local name gets its value by copies, and a literal has no methods for the language to call. */
function addsNothing(unit: Unit, maker: Operation, nesting: number): boolean {
  if (maker.kind === 'name') return !maker.isOuter;
  if (maker.kind !== 'call' || maker.form !== 'protocol' || nesting >= MAX_NESTING) return false;
  return constantsOf(unit, maker.receiver, nesting + 1)?.every((each) => typeof each !== 'string') ?? false;
}

/** What a load can give: the values that were stored, and the keys too, since a loop over a dictionary gives those. */
function membersOf(unit: Unit, { from, name }: Load, nesting: number): (string | Value)[] | undefined {
  const tables = constantsOf(unit, from, nesting);
  if (!tables) return undefined;
  const members: (string | Value)[] = [];
  for (const table of tables) {
    if (typeof table === 'string' || !isOnlyRead(unit, table)) return undefined;
    for (const store of unit.storesInto(table)) {
      // A literal that is given a prototype has more members than it shows.
      if (unit.library.classMembers.has(store.name)) return undefined;
      if (mayRead(name, store)) members.push(store.from);
      if (isElement(name) && (store.key !== undefined || !isElement(store.name))) members.push(store.key ?? store.name);
    }
  }
  return members;
}

/** Follows a literal to all its other names, also by way of the literals that hold it. */
function isOnlyRead(unit: Unit, literal: Value): boolean {
  const seen = new Set<string>();
  /** `way` has the stores that put the literal into `value`, the outermost first. */
  const check = (value: Value, way: readonly Store[]): boolean => {
    const key = `${value} ${way.map(({ object, name }) => `${object} ${name}`).join()}`;
    if (seen.has(key)) return true;
    seen.add(key);
    if (way.length > MAX_NESTING || unit.portOf(value) || mayBeChanged(unit, value)) return false;
    return unit.usersOf(value).every((user) => {
      switch (user.kind) {
        case 'copy':
        case 'await':
          return check(user.to, way);
        case 'load':
          if (user.isAttribute) return false;
          if (!way[0] || !mayRead(user.name, way[0])) return true;
          // A computed subscript may be a slice, which holds the same elements.
          return check(user.to, way.slice(1)) && (user.name !== ANY || check(user.to, way));
        case 'store':
          return !!user.isFresh && check(user.object, [user, ...way]);
        case 'spread':
          return !way.length || check(user.to, way);
        case 'call':
          return user.form === 'protocol' && user.args.every((each) => each.value !== value);
        default:
          return user.kind === 'derive' && !way.length;
      }
    });
  };
  return check(literal, []);
}

const isElement = (name: string): boolean => name === ANY || isPosition(name);

/** Positions are not told apart, since deleting an element moves the others. */
const mayRead = (name: string, store: Store): boolean =>
  isElement(name) || name === store.name || store.key !== undefined;

/** A function among the members of a literal may be a getter, which can change its object when it is read. */
function mayBeChanged(unit: Unit, value: Value): boolean {
  const isFunction = (member: Value): boolean => unit.makersOf(member).some(({ kind }) => kind === 'function');
  return (
    unit.makersOf(value).some(({ kind }) => kind === 'absorb' || kind === 'overwrite') ||
    unit.storesInto(value).some(({ isFresh, from }) => !isFresh || isFunction(from))
  );
}
