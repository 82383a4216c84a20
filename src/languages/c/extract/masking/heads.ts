// Finds the macros in the head of a declaration: all that comes before its value or body.
//
// A head has one type and one declarator, and whatever other names it holds must be macros. In
// `static INLINE Cart *API cart_new(int size) NONNULL(1)`, the declarator is `cart_new(…)`, which looks most like one. The
// type is `Cart`, the only name before it that does not look like a macro. The other three are hidden.
import type { Masks } from './masks';
import { maskExpression } from './statements';
import { afterAttribute, readName, type Unit } from './units';
import { BUILTIN_TYPES, SPECIFIERS, TAGS } from './words';

export interface Head {
  from: number;
  units: Unit[];
  /** Where the units end: at `;`, `=`, `,`, `:` or `{`, or at something that is not understood. */
  end: number;
}

const POINTERS = new Set(['*', '&', '&&', '^', '...']);
/** What may follow the parameters of a function. */
const QUALIFIERS = new Set(['noexcept', 'throw', 'override', 'final', 'try']);

/** Reads up to the end of the head, or to the body of a class. Attributes are hidden on the way. */
export function readHead(m: Masks, from: number, to: number, units: Unit[] = []): Head {
  let position = from;
  while (position < to) {
    const text = m.text(position);
    const attribute = afterAttribute(m, position);
    if (attribute) {
      m.hide(position, attribute, units.every(({ isMacro }) => isMacro) ? 'leading' : 'part');
      position = attribute;
      continue;
    }
    if (text === '[' || (QUALIFIERS.has(text) && units.some(({ open }) => open))) {
      if (text === '[') maskExpression(m, position + 1, m.after(position) - 1);
      position = text === '[' ? m.after(position) : m.afterCall(position);
      continue;
    }
    const unit = TAGS.has(text) ? readTag(m, position) : readUnit(m, position);
    if (!unit) break;
    units.push(unit);
    position = unit.to;
  }
  return { from, units, end: position };
}

function readUnit(m: Masks, from: number): Unit | undefined {
  const text = m.text(from);
  if (SPECIFIERS.has(text)) return { kind: 'specifier', from, to: text === 'explicit' ? m.afterCall(from) : from + 1 };
  if (BUILTIN_TYPES.has(text)) return { kind: 'type', from, to: from + 1 };
  if (POINTERS.has(text)) return { kind: 'pointer', from, to: from + 1 };
  if (text === '(') return readNestedDeclarator(m, from);
  const name = readName(m, from);
  if (!name) return undefined;
  if (m.text(name.to) === '::' && m.text(name.to + 1) === '*') {
    // A pointer to a member is read as a plain pointer.
    m.hide(from, name.to + 1);
    return { kind: 'pointer', from: name.to + 1, to: name.to + 2 };
  }
  const hasArguments = m.text(name.to) === '(' && (name.kind === 'declarator' || !isNestedDeclarator(m, name.to));
  return hasArguments ? { ...name, open: name.to, to: m.after(name.to) } : name;
}

/** `(name)`, `(*name)` or `(CALLBACK *name)`, before parameters or the size of an array. */
function isNestedDeclarator(m: Masks, open: number): boolean {
  let position = open + 1;
  while (m.isName(position) || m.text(position) === '::') position++;
  const next = m.text(m.after(open));
  if (position === m.after(open) - 1) return position > open + 1 && next === '(';
  return POINTERS.has(m.text(position)) && (next === '(' || next === '[');
}

function readNestedDeclarator(m: Masks, from: number): Unit {
  const close = m.after(from) - 1;
  const { units } = readHead(m, from + 1, close);
  const name = units.findLast(({ kind }) => kind === 'name');
  const lastPointer = units.findLastIndex(({ kind }) => kind === 'pointer');
  units.forEach((unit, index) => {
    if (unit.kind === 'name' && (unit !== name || index < lastPointer)) m.hide(unit.from, unit.to);
  });
  const open = m.text(close + 1) === '(' ? close + 1 : undefined;
  return { kind: 'declarator', from, open, to: open ? m.after(open) : close + 1 };
}

/** `struct Cart` as a type. Undefined where it starts a definition. */
function readTag(m: Masks, from: number): Unit | undefined {
  if (bodyOfClass(m, from)) return undefined;
  let position = afterTag(m, from);
  const isExported = m.text(from) === 'class' && m.isMacro(position) && m.isName(m.afterCall(position));
  for (
    let end = isExported ? m.afterCall(position) : afterAttribute(m, position);
    end;
    end = afterAttribute(m, position)
  ) {
    m.hide(position, end);
    position = end;
  }
  return { kind: 'type', from, to: readName(m, position)?.to ?? position };
}

const afterTag = (m: Masks, tag: number): number =>
  m.text(tag) === 'enum' && TAGS.has(m.text(tag + 1)) ? tag + 2 : tag + 1;

export interface ClassHead {
  name: Unit | undefined;
  /** The macros and attributes around the name. */
  extras: Pick<Unit, 'from' | 'to'>[];
  /** The position of its `{`. */
  body: number;
}

/** Undefined unless the keyword at this position starts the definition of a class or an enum. */
export function bodyOfClass(m: Masks, tag: number): ClassHead | undefined {
  const names: Unit[] = [];
  const extras: ClassHead['extras'] = [];
  let position = afterTag(m, tag);
  for (;;) {
    const attribute = afterAttribute(m, position);
    const name = attribute ? undefined : readName(m, position);
    if (!attribute && name?.kind !== 'name') break;
    const isCall = !!name && m.text(name.to) === '(';
    if (isCall && !name.isMacro) return undefined;
    const to = attribute || (isCall ? m.after(name.to) : name!.to);
    if (attribute || isCall) extras.push({ from: position, to });
    else if (m.text(position) !== 'final') names.push(name!);
    position = to;
    // `struct point ORIGIN(void) {` is a function.
    if (isCall && names.length && m.text(position) === '{') return undefined;
  }
  if (m.text(position) === ':') position = m.find('{;', position, m.tokens.length);
  const plain = names.filter(({ isMacro }) => !isMacro);
  if (m.text(position) !== '{' || plain.length > 1) return undefined;
  const name = plain[0] ?? names.at(-1);
  return { name, extras: [...extras, ...names.filter((each) => each !== name)], body: position };
}

/** How much the parentheses at this position look like a list of parameters, from -1 (not at all) to 1 (certainly). */
export function parameterLikeness(m: Masks, open: number): number {
  let likeness = 0;
  for (const [from, to] of m.itemsOf(open, m.isCpp)) {
    const first = m.text(from);
    const isConversion = /^[({]$/.test(m.text(from + 1)) && m.after(from + 1) === to;
    if (first === '...' || SPECIFIERS.has(first) || TAGS.has(first) || (BUILTIN_TYPES.has(first) && !isConversion)) {
      likeness = 1;
      continue;
    }
    const name = readName(m, from);
    if (!name) return afterAttribute(m, from) ? 1 : -1;
    const isPointer = POINTERS.has(m.text(name.to));
    if (m.is(name.to, 'word') || (isPointer && name.to + 1 === to)) likeness = 1;
    else if (isPointer) likeness ||= 0.5;
    else if (name.to < to && !/^[([=]$/.test(m.text(name.to))) return -1;
  }
  return likeness;
}

/** The unit that names what is declared. Undefined if there is none, as in a parameter without a name. */
export function declaratorOf(m: Masks, units: readonly Unit[], className?: string): Unit | undefined {
  let [best, bestScore] = [undefined as Unit | undefined, -Infinity];
  let typeBefore = 0;
  for (const unit of units) {
    if (unit.kind === 'declarator') return unit;
    if (unit.kind === 'name') {
      if (
        isConstructor(m, unit, className) &&
        !units.some((other) => other.kind === 'pointer' && other.from < unit.from)
      )
        return unit;
      const likeness = unit.open ? parameterLikeness(m, unit.open) : 0;
      const asFunction = likeness > 0 ? 4 * likeness : !unit.open ? 0 : unit.isMacro || likeness < 0 ? -0.5 : 1;
      const score = (unit.isMacro ? 0 : 2.5) + asFunction + (typeBefore ? 3 : 0);
      if (score >= bestScore) [best, bestScore] = [unit, score];
    }
    // A name before a type or a `*` is no declarator, unless it has parameters and these are its qualifiers.
    const isQualifier = unit.kind === 'pointer' && m.text(unit.from) !== '*' && !!best?.open && !best.isMacro;
    if (unit.kind === 'type' || (unit.kind === 'pointer' && !isQualifier)) [best, bestScore] = [undefined, -Infinity];
    if (unit.kind !== 'specifier') typeBefore++;
  }
  return best;
}

/** Whether the unit is `Cart(…)` in the class `Cart`, or `Cart::Cart(…)`. */
export function isConstructor(m: Masks, { from, open }: Unit, className: string | undefined): boolean {
  if (!open || !m.isCpp) return false;
  const name = m.text(open - 1);
  if (open === from + 1) return name === className;
  for (let position = from; position < open - 2; position++)
    if (m.text(position) === name && (position === open - 3 || m.afterAngles(position + 1) === open - 2)) return true;
  return false;
}

/** Hides every name but the declarator and the type. */
export function hideExtras(m: Masks, { units }: Head, declarator: Unit | undefined, needsType: boolean): void {
  const before = declarator ? units.slice(0, units.indexOf(declarator)) : units;
  const firstPointer = before.findIndex(({ kind }) => kind === 'pointer');
  const candidates = before.slice(0, firstPointer < 0 ? undefined : firstPointer).filter(({ kind }) => kind === 'name');
  const type =
    needsType && !before.some(({ kind }) => kind === 'type')
      ? (candidates.findLast(({ isMacro, open }) => !isMacro && !open) ?? candidates.at(-1))
      : undefined;
  let isLeading = true;
  for (const unit of units) {
    const isExtra = unit.kind === 'name' && unit !== type && unit !== declarator;
    isLeading &&= isExtra;
    const standsAlone = isLeading && !!unit.open && m.startsLine(unit.to);
    if (isExtra) m.hide(unit.from, unit.to, standsAlone ? 'statement' : isLeading ? 'leading' : 'part');
    else if (unit === type && unit.open) m.hide(unit.open, unit.to);
  }
}

export function maskParameters(m: Masks, open: number): void {
  for (const [from, to] of m.itemsOf(open, m.isCpp)) {
    if (to - from < 3) continue;
    const head = readHead(m, from, to);
    const named = declaratorOf(m, head.units);
    const hasType = head.units.some(({ kind, from: start }) => kind !== 'specifier' && start < (named?.from ?? 0));
    const declarator = hasType ? named : undefined;
    hideExtras(m, head, declarator, true);
    if (declarator?.open && declarator.isMacro && declarator.to === declarator.open + 3) {
      // `int UNUSED(size)` declares `size`.
      m.hide(declarator.from, declarator.open + 1);
      m.hide(declarator.to - 1, declarator.to);
    } else if (declarator?.open) maskParameters(m, declarator.open);
    if (m.text(head.end) !== '=') continue;
    // The grammar lacks a default in braces, and one for a pointer without a name.
    if (m.text(head.end + 1) === '{') m.hideAsValue(head.end + 1, to);
    else maskExpression(m, head.end + 1, to);
    if (m.text(head.end - 1) === '*') m.hide(head.end - 1, head.end);
  }
}
