// Chooses which parts of the `#if` branches the parser reads.
//
// No build's settings are known, so every branch counts. The directives are hidden, and the branches are read one after
// the other. That fails where each branch holds only a part of a construct:
//
//   #ifdef _WIN32
//   int open_port(HANDLE port) {
//   #else
//   int open_port(int port) {
//   #endif
//
// There the parser gets that part from one branch alone. The others are still searched for the names that they use.
import type { Range } from '../../../../common/ranges';
import { isCloser, isOpener, type Directive, type Lexed, type Token } from './tokens';

/** The code that is compiled only under a condition. */
export interface Branch {
  start: number;
  end: number;
  /** Its own directive, after those of the earlier branches of its `#if`. */
  conditions: readonly Directive[];
}

export interface Conditionals {
  branches: Branch[];
  /** The runs of code that the parser must not read. */
  dropped: Token[][];
  /** The text under `#if 0`, which is no code. */
  disabled: Range[];
  /** The `#define` of the include guard. */
  guard: Directive | undefined;
}

const OPENS = /^if(n?def)?$/;
const CONTINUES = /^(else|elif(n?def)?)$/;

export function readConditionals({ code, directives }: Lexed): Conditionals {
  const found: Conditionals = { branches: [], dropped: [], disabled: [], guard: guardOf(directives) };
  const isDropped = new Uint8Array(code.length);
  const open: Directive[][] = [];
  for (const directive of directives) {
    if (OPENS.test(directive.name)) open.push([directive]);
    else if (CONTINUES.test(directive.name)) open.at(-1)?.push(directive);
    else if (directive.name === 'endif' && open.length) close([...open.pop()!, directive]);
  }
  return found;

  function close(group: readonly Directive[]): void {
    const live: Range[] = [];
    group.slice(0, -1).forEach((directive, index) => {
      const next = group[index + 1]!;
      const [start, end] = [directive.tokens.at(-1)!.end, next.tokens[0]!.start];
      if (directive.tokens.length === 3 && directive.tokens[2]!.text === '0') {
        isDropped.fill(1, directive.position, next.position);
        found.disabled.push([start, end]);
        return;
      }
      if (!found.guard || directive !== directives[directives.indexOf(found.guard) - 1])
        found.branches.push({ start, end, conditions: group.slice(0, index + 1) });
      if (next.position > directive.position) live.push([directive.position, next.position]);
    });
    if (live.length > 1) choose(live);
  }

  function choose(branches: readonly Range[]): void {
    const shapes = branches.map(shapeOf);
    const before = code[branches[0]![0] - 1]?.text ?? ';';
    const continuesConstruct = shapes.some(({ closesOuter, isWhole, wholeUpTo }, index) => {
      const [from] = branches[index]!;
      const isPart = (!isWhole && wholeUpTo === from) || before === '=' || /^[{:]$/.test(code[from]!.text);
      return closesOuter || (isPart && !/^[;{},:]$/.test(before));
    });
    // One statement must stand before an `else` or the `while` of a `do`, and a comma between the items of a list.
    const isOneStatement = before === 'do' || (before === ')' && code[branches.at(-1)![1]]?.text === 'else');
    const lacksComma = before === ',' && code[branches[0]![1] - 1]!.text !== ',';
    if (continuesConstruct || isOneStatement || lacksComma) branches.slice(1).forEach(drop);
    else if (!shapes.at(-1)!.isWhole || shapes.some(({ isOpen }) => isOpen))
      branches.slice(0, -1).forEach(([, end], index) => drop([shapes[index]!.wholeUpTo, end]));
  }

  /** `wholeUpTo` is the end of the last whole statement, declaration or item of a list. */
  function shapeOf([from, to]: Range): { closesOuter: boolean; isOpen: boolean; isWhole: boolean; wholeUpTo: number } {
    let [depth, wholeUpTo, closesOuter] = [0, from, false];
    for (let position = from; position < to; position++) {
      const { text } = code[position]!;
      if (isDropped[position]) {
        if (wholeUpTo === position) wholeUpTo++;
        continue;
      }
      depth += Number(isOpener(text)) - Number(isCloser(text));
      closesOuter ||= depth < 0;
      const endsItem = (text === ',' || text === ':') && position === to - 1;
      if (!depth && (text === ';' || text === '}' || endsItem)) wholeUpTo = position + 1;
    }
    return { closesOuter, isOpen: depth > 0, isWhole: wholeUpTo === to, wholeUpTo };
  }

  function drop([from, to]: Range): void {
    const tokens = code.slice(from, to).filter((_, index) => !isDropped[from + index]);
    isDropped.fill(1, from, to);
    if (tokens.length) found.dropped.push(tokens);
  }
}

/** A guard is an `#ifndef X` and a `#define X` without a value, before all code. */
function guardOf(directives: readonly Directive[]): Directive | undefined {
  const [test, definition] = directives.slice(0, 3).filter(({ name }) => name !== 'pragma');
  if (!test || definition?.name !== 'define' || definition.position) return undefined;
  const [, , name, value] = definition.tokens;
  const tested = test.tokens.map(({ text }) => text).join('');
  const isTested = [`#ifndef${name?.text}`, `#if!defined(${name?.text})`, `#if!defined${name?.text}`].includes(tested);
  const endsAtOnce = directives[directives.indexOf(definition) + 1];
  const isDefault = endsAtOnce?.name === 'endif' && !endsAtOnce.position;
  return isTested && !isDefault && (!value || value.text === '1') ? definition : undefined;
}
