// Walks the declarations of a file, a namespace or a class, and masks the macros among them.
import {
  bodyOfClass,
  declaratorOf,
  hideExtras,
  isConstructor,
  maskParameters,
  parameterLikeness,
  readHead,
  type Head,
} from './heads';
import type { Masks } from './masks';
import { maskBlock, maskExpression } from './statements';
import { afterAttribute, type Unit } from './units';
import { TAGS } from './words';

/** Where a declaration stands. */
interface Place {
  className?: string;
  isInClass?: boolean;
  isInBlock?: boolean;
}

const ACCESS = /^(public|protected|private)$/;
/** The words that start a declaration which has no head to mask. */
const WITHOUT_HEAD = /^(using|static_assert|concept|import|module)$/;
const LAYOUT_MACRO = /^__|PACKED|ALIGN|ATTRIBUTE|DEPRECATED/;

export const maskLocal: Masks['maskLocal'] = (m, from, to) => maskDeclaration(m, from, to, { isInBlock: true });

export function maskDeclarations(m: Masks, from: number, to: number, place: Place = {}): void {
  for (let position = from; position < to;) position = Math.max(position + 1, maskDeclaration(m, position, to, place));
}

/** Returns the position after the declaration, or after a part of it from which the rest can be read like one. */
function maskDeclaration(m: Masks, from: number, to: number, place: Place): number {
  const first = m.text(from);
  if (first === 'export') return from + 1;
  if (WITHOUT_HEAD.test(first) && m.text(from + 1) !== '::') return m.find(';', from, to) + 1;
  if (first === '@') return hideObjectiveC(m, from, to);
  const head = readHead(m, from, to);
  const { units, end } = head;
  const next = end < to ? m.text(end) : '}';
  if (TAGS.has(next)) return maskClass(m, head, to, place);
  if (m.is(end, 'string') && m.text(end - 1) === 'extern') {
    hideStatements(m, units.slice(0, -1));
    return m.text(end + 1) === '{' ? maskBody(m, end + 1, {}) : end + 1;
  }
  if (next === '}' || next === 'template' || next === 'namespace' || ACCESS.test(next) || WITHOUT_HEAD.test(next)) {
    if (units.every(({ isMacro, open }) => isMacro || open)) hideStatements(m, units);
    if (next === 'namespace') return maskNamespace(m, end, to);
    if (next === 'template') return maskTemplate(m, end, to);
    if (!ACCESS.test(next)) return end;
    // Qt has `public slots:`.
    const colon = m.find(':;', end, to);
    m.hide(end + 1, colon);
    return colon + 1;
  }
  const isLabel = place.isInClass && next === ':' && units.every(({ kind, open }) => kind === 'name' && !open);
  if (isLabel && m.startsLine(end + 1) && units.length) {
    m.hide(from, end + 1);
    return end + 1;
  }
  if (place.isInClass && next === ':' && units.at(-1)?.kind === 'type') {
    // The grammar lacks a bit-field without a name.
    const semicolon = m.find(';', end, to);
    m.hide(from, semicolon + 1);
    return semicolon + 1;
  }
  return maskDeclarators(m, head, to, place);
}

function maskDeclarators(m: Masks, head: Head, to: number, place: Place): number {
  const { units, end } = head;
  const oldStyle = place.isInBlock ? undefined : maskOldStyleDefinition(m, head, to);
  if (oldStyle) return oldStyle;
  const declarator = unwrapParameters(m, head) ?? declaratorOf(m, units, place.className);
  const isSpecial = !!declarator && takesNoType(m, declarator, place);
  const before = declarator ? units.slice(0, units.indexOf(declarator)) : units;
  const isUntyped = before.every(({ kind, open }) => kind === 'specifier' || (open && m.startsLine(declarator!.from)));
  if (declarator?.kind === 'name' && isUntyped && !isSpecial && (declarator.open || declarator.isMacro))
    return maskMacroUse(m, head, declarator, to);

  hideExtras(m, head, declarator, !isSpecial);
  if (declarator?.open) maskArguments(m, declarator, place);
  let position = end;
  if (m.text(position) === '->') position = readHead(m, position + 1, to).end;
  if (m.text(position) === 'requires') position = m.find('{;=', position, to);
  if (m.text(position) === ':' && declarator?.open) position = maskInitializers(m, position + 1, to);
  const next = m.text(position);
  if (next === '{' && declarator?.open) return maskFunctionBody(m, position);
  if (next === ',') return maskNextDeclarator(m, position + 1, to, place);
  // In C++, a comma may stand between the arguments of a template.
  const stop = m.find(m.isCpp ? ';' : ',;', position, to);
  maskExpression(m, position, stop);
  return m.text(stop) === ',' ? maskNextDeclarator(m, stop + 1, to, place) : stop + 1;
}

function takesNoType(m: Masks, declarator: Unit, { className }: Place): boolean {
  if (declarator.kind !== 'declarator') return isConstructor(m, declarator, className);
  for (let position = declarator.from; position < (declarator.open ?? 0); position++) {
    if (m.text(position) === 'operator')
      return m.is(position + 1, 'word') && !/^(new|delete)$/.test(m.text(position + 1));
    if (m.text(position) === '~') return true;
  }
  return false;
}

function maskArguments(m: Masks, { kind, open, to }: Unit, { isInBlock }: Place): void {
  const likeness = kind === 'name' ? parameterLikeness(m, open!) : 1;
  const isConstruction = isInBlock && m.isCpp && likeness < 1 && to > open! + 2;
  if (isConstruction) {
    // The grammar takes `Lock guard(mutex)` for the declaration of a function.
    m.replace(open!, '{');
    m.replace(to - 1, '}');
  }
  if (isConstruction || likeness < 0) maskExpression(m, open! + 1, to - 1);
  else maskParameters(m, open!);
}

/** A declarator after a comma or after the body of a class, whose type has been read. */
function maskNextDeclarator(m: Masks, from: number, to: number, place: Place): number {
  const type: Unit = { kind: 'type', from, to: from };
  let head = readHead(m, from, to, [type]);
  // A long list is read in a loop, and not by recursion.
  while (m.text(head.end) === ',' && !head.units.some(({ open }) => open)) {
    hideExtras(m, head, declaratorOf(m, head.units), false);
    head = readHead(m, head.end + 1, to, [type]);
  }
  return maskDeclarators(m, head, to, place);
}

/** `DECLARE_LIST(items);`, or a macro that starts a function, as `TEST(Cart, Sums) { … }` does. */
function maskMacroUse(m: Masks, { from, units, end }: Head, macro: Unit, to: number): number {
  if (m.text(end) !== '{' || !macro.open) {
    const semicolon = m.find(';', end, to);
    m.hide(from, Math.min(semicolon + 1, to), 'statement');
    return semicolon + 1;
  }
  const index = units.indexOf(macro);
  hideStatements(m, units.slice(0, index));
  m.hide(macro.open + 1, macro.to - 1);
  m.hide(macro.to, end);
  return maskFunctionBody(m, end);
}

function hideStatements(m: Masks, units: readonly Unit[]): void {
  for (const { from, to } of units) m.hide(from, to, 'statement');
}

/** `int sum(a, b) int a; int b; {`. The declarations of the parameters are hidden. */
function maskOldStyleDefinition(m: Masks, { from, units, end }: Head, to: number): number | undefined {
  const index = m.isCpp ? -1 : units.findIndex(({ kind, open, isMacro }) => kind === 'name' && open && !isMacro);
  const name = units[index];
  if (!name || index === units.length - 1 || !/^[;,]$/.test(m.text(end))) return undefined;
  const items = m.itemsOf(name.open!);
  if (!items.length || !items.every(([start, stop]) => stop === start + 1 && m.isName(start))) return undefined;
  let body = name.to;
  for (let left = items.length; left && m.text(body) !== '{'; left--) body = m.find(';', body, to) + 1;
  if (m.text(body) !== '{') return undefined;
  hideExtras(m, { from, units: units.slice(0, index + 1), end }, name, true);
  m.hide(name.to, body);
  return maskFunctionBody(m, body);
}

/** `int sum PROTO((int, int))` has its parameters in the arguments of a macro. */
function unwrapParameters(m: Masks, { units }: Head): Unit | undefined {
  const [name, macro] = units.slice(-2);
  if (units.length < 3 || !macro?.open || !macro.isMacro || name?.kind !== 'name' || name.open) return undefined;
  const open = macro.open + 1;
  if (m.text(open) !== '(' || m.after(open) !== macro.to - 1 || parameterLikeness(m, open) <= 0) return undefined;
  m.hide(macro.from, open);
  m.hide(macro.to - 1, macro.to);
  units.pop();
  return Object.assign(name, { open, to: macro.to - 1 });
}

/** Returns the position of the constructor's body. */
function maskInitializers(m: Masks, from: number, to: number): number {
  let body = m.find('{;', from, to);
  while (m.text(body) === '{' && !/^([)}]|\.\.\.)$/.test(m.text(body - 1))) body = m.find('{;', m.after(body), to);
  maskExpression(m, from, body);
  return body;
}

function maskFunctionBody(m: Masks, open: number): number {
  let end = maskBlock(m, open);
  while (m.text(end) === 'catch') end = maskBlock(m, m.afterCall(end));
  return end;
}

function maskBody(m: Masks, open: number, place: Place): number {
  const end = m.after(open);
  maskDeclarations(m, open + 1, end - 1, place);
  return end;
}

function maskNamespace(m: Masks, keyword: number, to: number): number {
  const open = m.find('{;', keyword, to);
  if (m.text(open) !== '{') return open + 1;
  let position = keyword + 1;
  while (
    position < open &&
    !afterAttribute(m, position) &&
    (position === keyword + 1 || m.text(position - 1) === '::' || m.text(position) === '::')
  )
    position++;
  if (m.text(position - 1) !== 'inline') m.hide(position, open);
  return maskBody(m, open, {});
}

function maskTemplate(m: Masks, keyword: number, to: number): number {
  if (m.text(keyword + 1) !== '<') {
    // An explicit instantiation declares nothing new.
    const end = m.find(';', keyword, to) + 1;
    m.hide(m.text(keyword - 1) === 'extern' ? keyword - 1 : keyword, end);
    return end;
  }
  let position = m.afterAngles(keyword + 1) ?? keyword + 2;
  for (let each = keyword + 2; each < position; each = m.after(each)) {
    // A macro may stand for a whole parameter, and a pointer with a default may have no name.
    if (m.isMacro(each) && /^[<,]$/.test(m.text(each - 1))) m.hide(each + 1, m.afterCall(each));
    else if (m.text(each) === '*' && m.text(each + 1) === '=') m.hide(each, each + 1);
  }
  for (
    let joiner = 'requires';
    m.text(position) === joiner || (joiner === '&&' && m.text(position) === '||');
    joiner = '&&'
  ) {
    const term = position + (m.text(position + 1) === '!' ? 2 : 1);
    if (m.text(term) === 'requires') position = m.after(m.find('{', term, to));
    else position = m.text(term) === '(' ? m.after(term) : (readHead(m, term, to).units[0]?.to ?? term + 1);
  }
  return position;
}

function maskClass(m: Masks, head: Head, to: number, place: Place): number {
  const { name, extras, body } = bodyOfClass(m, head.end)!;
  hideExtras(m, head, undefined, false);
  for (const extra of extras) m.hide(extra.from, extra.to);
  if (m.text(head.end) === 'enum') maskEnumerators(m, body);
  else maskBody(m, body, { className: name && lastWordOf(m, name), isInClass: true });
  const after = m.after(body);
  const isTypedef = head.units.some(({ from }) => m.text(from) === 'typedef');
  const isAttribute = m.isMacro(after) && (m.text(after + 1) === '(' || LAYOUT_MACRO.test(m.text(after)));
  if (!isAttribute || m.text(m.afterCall(after)) !== ';' || isTypedef) return maskNextDeclarator(m, after, to, place);
  m.hide(after, m.afterCall(after));
  return m.afterCall(after) + 1;
}

function lastWordOf(m: Masks, { from, to }: Unit): string {
  let word = from;
  for (
    let position = from;
    position < to;
    position = m.text(position) === '<' ? (m.afterAngles(position) ?? to) : position + 1
  )
    if (m.is(position, 'word')) word = position;
  return m.text(word);
}

function maskEnumerators(m: Masks, open: number): void {
  for (const [from, to] of m.itemsOf(open)) {
    const equals = m.find('=', from, to);
    let name = from;
    // A macro may list any number of enumerators, each with its comma.
    while (name < equals && (m.text(name + 1) === '(' || (m.isName(name + 1) && m.startsLine(name + 1)))) {
      m.hide(name, m.afterCall(name), 'statement');
      name = m.afterCall(name);
    }
    if (name === equals && name > from) m.hide(name, m.text(to) === ',' ? to + 1 : to);
    else {
      if (m.isName(name + 1) || afterAttribute(m, name + 1)) m.hide(name + 1, equals);
      // An included file may give the value.
      if (equals === to - 1) m.hide(equals, to);
      maskExpression(m, equals, to);
    }
  }
}

/** A header may hold Objective-C, whose uses of names are read like those in a macro. */
function hideObjectiveC(m: Masks, from: number, to: number): number {
  let end = m.find(';', from, to) + 1;
  if (/^(interface|implementation|protocol)$/.test(m.text(from + 1)) && !/^[;,]$/.test(m.text(from + 3)))
    for (end = from + 2; end < to && (m.text(end - 2) !== '@' || m.text(end - 1) !== 'end');) end++;
  m.hide(from, Math.min(end, to));
  return end;
}
