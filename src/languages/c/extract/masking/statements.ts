// Walks statements and expressions, and masks the macros in them that are not written like a call.
import type { Masks } from './masks';
import { afterAttribute, readName } from './units';
import { ASSEMBLY, BUILTIN_TYPES, SPECIFIERS, STATEMENT_WORDS, TAGS, TYPE_QUERIES } from './words';

const WITH_CONDITION = /^(if|while|for|switch|catch|__except)$/;
const BEFORE_STATEMENT = /^(else|do|try|__try|__finally|;)$/;
const LOOP_NAME = /each|loop|iterate|(^|_)for(_|$)/i;

/** Returns the position after the block that opens at this position. */
export function maskBlock(m: Masks, open: number): number {
  const end = m.after(open);
  for (let position = open + 1; position < end - 1;)
    position = Math.max(position + 1, maskStatement(m, position, end - 1));
  return end;
}

/** Returns the position after the statement or, if it has another inside it, the position of that one. */
function maskStatement(m: Masks, from: number, to: number): number {
  const first = m.text(from);
  if (first === '{') return maskBlock(m, from);
  if (BEFORE_STATEMENT.test(first)) return from + 1;
  if (WITH_CONDITION.test(first)) return maskCondition(m, from);
  if (first === 'case' || first === 'default' || (m.isName(from) && m.text(from + 1) === ':'))
    return maskLabel(m, from, to);
  if (ASSEMBLY.has(first)) {
    const end = m.after(m.find('({;', from, to));
    m.hide(from, end);
    return end;
  }
  const attribute = afterAttribute(m, from);
  if (attribute) m.hide(from, attribute);
  const end = attribute || (m.isName(from) ? maskMacroStatement(m, from, to) : 0);
  if (end) return end;
  if (startsDeclaration(m, from)) return m.maskLocal(m, from, to);
  const semicolon = m.find(';', from, to);
  if (first === 'goto' && m.text(from + 1) === '*') m.hide(from, semicolon);
  else maskExpression(m, from, semicolon);
  return semicolon + 1;
}

function maskCondition(m: Masks, keyword: number): number {
  let open = m.text(keyword + 1) === 'constexpr' || m.text(keyword + 1) === 'co_await' ? keyword + 2 : keyword + 1;
  if (m.isName(open) && m.text(open + 1) === '(') {
    // In `if unlikely(failed)`, the macro supplies the parentheses.
    m.hide(open, open + 1);
    open++;
  }
  if (m.text(open) !== '(') return open;
  const close = m.after(open) - 1;
  const declares = m.find(';', open + 1, close) < close && startsDeclaration(m, open + 1);
  maskExpression(m, declares ? m.maskLocal(m, open + 1, close) : open + 1, close);
  return close + 1;
}

function maskLabel(m: Masks, from: number, to: number): number {
  const colon = m.find(':;', from, to);
  for (let position = from; position < colon; position++) if (m.text(position) === '...') m.hide(position, colon);
  // The grammar wants a statement after a label.
  if (m.isName(from) && colon + 1 === to) m.hide(from, to);
  return colon + 1;
}

/** Masks a macro that needs no semicolon, or that takes a statement as a loop does. Returns 0 if this is none. */
function maskMacroStatement(m: Masks, name: number, to: number): number {
  const end = m.afterCall(name);
  const hasArguments = end > name + 3;
  const next = m.text(end);
  const isLast = end >= to;
  if (!isLast && next !== '{' && !m.is(end, 'word')) return 0;
  if (end === name + 1 && !m.isMacro(name)) {
    // Qt has `emit changed(value);`, which would be read as a declaration.
    if (m.text(name) !== 'emit' || !m.isCpp) return 0;
  } else if (end === name + 1) {
    const declares = m.isName(end) && /^[;,[]$/.test(m.text(end + 1));
    if (!isLast && next !== '{' && !STATEMENT_WORDS.has(next) && (!m.startsLine(end) || declares)) return 0;
  } else if (next !== '{' && !LOOP_NAME.test(m.text(name))) {
    const isType = m.isName(end) && !m.startsLine(end) && /^[;=,[]$/.test(m.text(end + 1));
    if (isType || !m.isMacro(name)) return 0;
    // A semicolon takes the place of the space that follows.
    const [last, following] = [m.tokens[end - 1]!, m.tokens[end]];
    if (following && m.isSpaceAt(last.end)) {
      maskCall(m, name);
      m.replaced.push({ start: last.end, text: ';' });
      return end;
    }
  } else if (hasArguments && !isLast && m.text(name).length > 1) {
    // The parser reads `if (item, list) { … }`, and the extractor sees by the text that it is a macro.
    m.replace(name, 'if');
    maskCall(m, name);
    return end;
  }
  m.hide(name, end, 'statement');
  return end;
}

function startsDeclaration(m: Masks, from: number): boolean {
  const first = m.text(from);
  if (SPECIFIERS.has(first) || TAGS.has(first) || first === 'using') return true;
  if (BUILTIN_TYPES.has(first)) return m.text(from + 1) !== '(';
  const type = readName(m, from);
  if (!type || type.kind === 'declarator') return false;
  const isMacroType = (type.isMacro || TYPE_QUERIES.has(first)) && m.text(type.to) === '(';
  let position = isMacroType ? m.after(type.to) : type.to;
  if (m.is(position, 'word')) return !/^(and|or|xor)$/.test(m.text(position));
  if (m.text(position) !== '*' && m.text(position) !== '&') return false;
  while (/^(\*|&|const)$/.test(m.text(position))) position++;
  return m.isName(position) && (/^[;=,[]$/.test(m.text(position + 1)) || m.is(position + 1, 'word'));
}

/** @param isList The tokens are the items of an initializer list. */
export function maskExpression(m: Masks, from: number, to: number, isList = false): void {
  let followsString = false;
  for (let position = from; position < to;) {
    const text = m.text(position);
    if (!m.is(position, 'word')) {
      followsString = m.is(position, 'string');
      position = followsString ? position + 1 : maskSign(m, position);
      continue;
    }
    const end = m.afterCall(position);
    const isSuffix = m.isCpp && m.tokens[position]!.start === m.tokens[position - 1]?.end && /^_?[a-z]/.test(text);
    const followsLiteral = followsString ? !isSuffix : m.is(position - 1, 'number') && m.isMacro(position);
    const isExtra = m.isName(position) && (followsLiteral || isBeforeValue(m, position, end, isList));
    if (isExtra || afterAttribute(m, position)) {
      m.hide(position, isExtra ? end : afterAttribute(m, position));
      position = isExtra ? end : afterAttribute(m, position);
      continue;
    }
    followsString = false;
    if (text === 'typename') m.hide(position, position + 1);
    if (end === position + 1 || !m.isName(position)) position++;
    else {
      // A macro may stand for a type in a cast: `(LIST_OF(Item) *) items`.
      const isType = TYPE_QUERIES.has(text) || (m.text(end) === '*' && m.text(end + 1) === ')');
      if (isType) m.hide(position + 1, end);
      else if (text !== 'offsetof') maskCall(m, position);
      position = end;
    }
  }
}

/** Whether a name stands before another value with no operator between, as a part of a string or of a list does. */
function isBeforeValue(m: Masks, name: number, end: number, isList: boolean): boolean {
  if (m.is(end, 'string')) return true;
  if (!m.isMacro(name)) return false;
  if (m.isMacro(end) && !/^[=:]$/.test(m.text(end + 1))) return true;
  return isList && m.startsLine(end) && (m.isName(end) || m.is(end, 'number') || /^[{.]$/.test(m.text(end)));
}

/** Returns the position at which to go on. */
function maskSign(m: Masks, position: number): number {
  const text = m.text(position);
  if (text === '{') {
    const end = m.after(position);
    const isBlock = m.find(';', position + 1, end - 1) < end - 1 || STATEMENT_WORDS.has(m.text(position + 1));
    if (isBlock) return maskBlock(m, position);
    maskExpression(m, position + 1, end - 1, true);
    return end;
  }
  // The grammar lacks pointers to members, `new Item*[size]`, `(a = b, c)` and the addresses of labels.
  if (text === '->*' || text === '.*') m.replace(position, '+');
  else if (text === '*' && /^[*[]$/.test(m.text(position + 1)) && isInNewArray(m, position))
    m.hide(position, position + 1);
  else if (text === '(' && !/^(for|if|while)$/.test(m.text(position - 1))) maskSequence(m, position);
  else if (text === '&&' && /^[=,{(]$/.test(m.text(position - 1)) && m.isName(position + 1))
    m.hideAsValue(position, position + 2);
  return position + 1;
}

function isInNewArray(m: Masks, star: number): boolean {
  let position = star;
  while (m.text(position) === '*') position++;
  return m.text(position) === '[' && m.text(position + 1) !== ']';
}

/** After an assignment, the commas between parentheses become another operator. */
function maskSequence(m: Masks, open: number): void {
  const items = m.itemsOf(open, m.isCpp);
  const assigns = ([from, to]: [number, number]): boolean => m.find('=', from, to) < to;
  if (items.length < 2 || m.text(open - 1) === ']' || !assigns(items[0]!) || items.slice(1).some(assigns)) return;
  for (const item of items.slice(1)) m.replace(item[0] - 1, '+');
}

/** An argument of a macro may be a type, an operator, a statement or nothing. */
function maskCall(m: Masks, name: number): void {
  const items = m.itemsOf(name + 1, m.isCpp);
  let hasValue = false;
  for (const [from, to] of items) {
    if (from === to) {
      if (hasValue) m.hide(from - 1, from);
      else if (m.text(to) === ',') m.hide(to, to + 1);
      continue;
    }
    hasValue = true;
    if (isValue(m, from, to)) maskExpression(m, from, to);
    else m.hideAsValue(from, to);
  }
}

function isValue(m: Masks, from: number, to: number): boolean {
  const [first, last] = [m.text(from), m.text(to - 1)];
  if (BUILTIN_TYPES.has(first)) return m.isCpp && /^[({]$/.test(m.text(from + 1)) && m.text(from + 2) !== '*';
  if (TAGS.has(first) || SPECIFIERS.has(first) || STATEMENT_WORDS.has(first) || first === '.')
    return first === 'typename';
  if (m.is(to - 1, 'sign') && !/^([)\]}>]|\+\+|--|\.\.\.)$/.test(last)) return false;
  if (to === from + 1) return !m.is(from, 'sign') && !/^u?int(\d+|ptr)_t$|^s?size_t$/.test(first);
  if (m.find(';', from, to) < to || (m.find(':', from, to) < to && m.find('?', from, to) === to)) return false;
  // A declaration, as in `ASSIGN_OR_RETURN(Cart cart, load())`.
  const type = readName(m, from);
  return !type || !m.isName(type.to) || type.to >= to || m.isMacro(from) || m.is(type.to + 1, 'string');
}
