// The code that has no syntax tree: the bodies of macros, and the tokens that were hidden from the parser.
//
// It is read loosely. Calls, members and assignments are followed, any other operator gives any of its operands, and the
// order of statements is ignored. A macro with parameters is lowered as a function that takes them by reference. The other
// names in its body may be locals of the function that uses it, so it also takes those as keyword arguments.
import { ANY, Bound, INERT, type Argument, type Value } from '../../../facts/flow/ir';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Scope } from '../../../facts/flow/variables';
import { remember } from '../../../common/collections';
import { isOpener, pairBrackets, type Token } from '../extract/masking/tokens';
import { isKeyword, looksLikeMacro } from '../extract/masking/words';
import type { MaskedTree } from '../extract/parse';
import { textOf } from '../extract/strings';
import { macroOf, type Macro } from '../extract/syntax';
import { overwrite, standardObject, treeOf } from './names';
import { lowerStandard } from './standard';

const ASSIGNS = /^([-+*/%&|^]|<<|>>)?=$/;
const DROPS_OPERAND = /^(if|while|for|switch|sizeof|typeof|__typeof__|decltype)$/;

class LooseReader {
  private readonly closers: Int32Array;

  constructor(
    private readonly x: Lowering,
    private readonly tokens: readonly Token[],
    private readonly read: (name: Token, isCallee: boolean) => Value,
  ) {
    this.closers = pairBrackets(tokens).closers;
  }

  /** The value of the last statement. */
  all(from = 0, to = this.tokens.length): Value {
    return this.split(from, to, /^[;,]$/).at(-1) ?? INERT;
  }

  private after(position: number): number {
    return (this.closers[position] || position) + 1;
  }

  private split(from: number, to: number, separator: RegExp): Value[] {
    const values: Value[] = [];
    let start = from;
    for (let position = from; position <= to; position = position < to ? Math.min(to, this.after(position)) : to + 1) {
      if (position < to && !separator.test(this.tokens[position]!.text)) continue;
      if (position > start) values.push(this.expression(start, position));
      start = position + 1;
    }
    return values;
  }

  private expression(from: number, to: number): Value {
    const { x, tokens } = this;
    const values: Value[] = [];
    for (let position = from; position < to;) {
      const { kind, text, start } = tokens[position]!;
      if (ASSIGNS.test(text) || text === 'return' || text === 'throw') {
        const value = this.expression(position + 1, to);
        if (kind === 'sign') overwrite(x, values.at(-1) ?? INERT, value, start);
        else if (text === 'throw') x.out.throw(value, start);
        else loseTrack(x, value, tokens[position]!);
        return value;
      }
      if (DROPS_OPERAND.test(text) && tokens[position + 1]?.text === '(') {
        this.all(position + 2, this.after(position + 1) - 1);
        position = this.after(position + 1);
      } else if (kind === 'string' || isOpener(text) || (kind === 'word' && !isKeyword(text)) || text === 'this') {
        const [value, end] = this.operand(position, to);
        // What is shifted into an operand may be written to a stream.
        if (tokens[position - 1]?.text === '<<' && treeOf(x).isCpp) loseTrack(x, value, tokens[position - 1]!);
        values.push(value);
        position = end;
      } else position++;
    }
    return values.length === 1 ? values[0]! : x.oneOf(values);
  }

  /** Returns its value, and the position after it. */
  private operand(from: number, to: number): [Value, number] {
    const { x, tokens } = this;
    const { out } = x;
    const first = tokens[from]!;
    let name = first.kind === 'word' ? first : undefined;
    let position = this.after(from);
    let receiver = INERT;
    let value = name
      ? (standardObject(x, name.text, name.start) ?? this.read(name, tokens[position]?.text === '('))
      : first.kind === 'string'
        ? out.text(textOf(first.text))
        : this.all(from + 1, position - 1);
    for (; position < to; position = this.after(position)) {
      const [{ text, start }, next] = [tokens[position]!, tokens[position + 1]];
      if ((text === '.' || text === '->') && next?.kind === 'word') {
        const isCallee = tokens[position + 2]?.text === '(' || undefined;
        [receiver, name] = [value, tokens[++position]!];
        // The member may be named by a parameter.
        value = out.anyOf(out.load(value, name.text, name.start, { isCallee }), this.computedMember(receiver, name));
      } else if (text === '(') {
        const args = this.split(position + 1, this.after(position) - 1, /^,$/);
        value = this.call(value, receiver, name, args, position);
        [receiver, name] = [INERT, undefined];
      } else if (text === '[') this.all(position + 1, this.after(position) - 1);
      else break;
      if (text === '[') name ??= { ...first, text: '', start };
    }
    return [value, position];
  }

  private computedMember(object: Value, { text, end }: Token): Value {
    return this.x.out.current.parameters.some(({ name, kind }) => name === text && kind === 'plain')
      ? this.x.out.load(object, ANY, end)
      : INERT;
  }

  private call(callee: Value, receiver: Value, name: Token | undefined, values: Value[], open: number): Value {
    const { x } = this;
    // Parentheses after others are more often a cast's operand than arguments.
    if (!name && values.length === 1) return values[0]!;
    const { text = '', start: at = this.tokens[open]!.start } = name ?? {};
    const result = x.out.call({ at, name: text, callee, receiver, args: values.map((value) => ({ value })) });
    const isMethod = receiver !== INERT;
    const args = isMethod ? [receiver, ...values] : values;
    return x.out.anyOf(result, lowerStandard(x, { name: text, at, isMethod, args, result }));
  }
}

/** Makes a gap of a value that goes where the loose reading cannot follow. */
function loseTrack({ out }: Lowering, value: Value, { text, start }: Token): void {
  if (value !== INERT) out.call({ at: start, name: text, args: [{ value }], form: 'eval' });
}

const macrosByTree = new WeakMap<MaskedTree, ReadonlyMap<string, Macro[]>>();

function macrosIn(tree: MaskedTree): ReadonlyMap<string, Macro[]> {
  return remember(macrosByTree, tree, () => {
    const macros = new Map<string, Macro[]>();
    for (const macro of tree.directives.flatMap((each) => macroOf(each) ?? []))
      remember(macros, macro.name.text, () => []).push(macro);
    return macros;
  });
}

export function lowerMacros(x: Lowering): void {
  for (const macro of [...macrosIn(treeOf(x)).values()].flat()) {
    const { name, parameters, body } = macro;
    const holder = { name: name.text, at: name.start };
    if (!body.length) continue;
    if (!parameters) {
      define(x, holder, new LooseReader(x, body, ({ text, start }) => x.out.linked(text, start)).all());
      continue;
    }
    const header = { ...holder, start: name.start, end: body.at(-1)!.end, hasSelf: false, isAsync: false };
    define(x, holder, x.out.function(header, () => lowerBody(x, macro)).value);
  }
}

function lowerBody(x: Lowering, { name: { start: at }, parameters, body }: Macro): void {
  const { out } = x;
  const values = new Map<string, Value>();
  for (const { name, isRest } of parameters!) {
    const value = out.parameter(name, at, isRest ? 'rest' : 'plain');
    values.set(name, isRest ? out.load(value, ANY, at) : value);
  }
  const captured = new Map<string, Value>();
  const read = ({ text, start }: Token, isCallee: boolean): Value => {
    const outer = values.get(text) ?? x.out.linked(text, start);
    if (values.has(text) || isCallee || looksLikeMacro(text)) return outer;
    const local = remember(captured, text, () => out.parameter(text, start, 'keywordOnly'));
    // A member that is used by its bare name is read from the receiver.
    const self = remember(captured, 'this', () => out.parameter('this', start, 'keywordOnly'));
    return out.anyOf(outer, local, out.load(self, text, start, { when: Bound.Nothing }));
  };
  out.return(new LooseReader(x, body, read).all(), at);
}

/** The locals that a macro of this name may use without being passed them. */
export function capturedBy(x: Lowering, name: string, at: number): Argument[] {
  const { out } = x;
  const own = macrosIn(treeOf(x)).get(name);
  if (!own && !looksLikeMacro(name)) return [];
  const visible = new Set<string>();
  for (let scope: Scope | undefined = out.scope; scope; scope = scope.parent)
    for (const each of scope.variables.keys()) visible.add(each);
  const used = own ? new Set(own.flatMap(({ body }) => body.map(({ text }) => text))) : visible;
  const locals = [...visible]
    .filter((each) => used.has(each))
    .map((label) => ({ label, value: out.read(label, at + 1) }));
  const all = x.self === INERT ? locals : [...locals, { label: 'this', value: x.self }];
  return all.map(({ label, value }) => ({ label, value: out.ifBound(value, at, Bound.Other) }));
}

/** Tokens that stand in a function, or at the top level. */
export function lowerLoose(x: Lowering, tokens: readonly Token[]): Value {
  const read = ({ text, start }: Token, isCallee: boolean): Value =>
    text === 'this' ? x.self : x.out.read(text, start, isCallee || undefined);
  return new LooseReader(x, tokens, read).all();
}

/** A macro of this file that has no parameters, and that names a local where it is used, is read in place. */
export function expansionOf(x: Lowering, name: string): Value | undefined {
  const namesLocal = (macro: Macro): boolean =>
    !macro.parameters && macro.body.some(({ text }) => x.out.scope.sees(text));
  const values = macrosIn(treeOf(x))
    .get(name)
    ?.filter(namesLocal)
    .map(({ body }) => lowerLoose(x, body));
  return values?.length ? x.out.anyOf(...values) : undefined;
}

const nextRuns = new WeakMap<Lowering, number>();

/** Lowers the hidden tokens that start before an offset. They may be a part of any expression, so their value is a gap. */
export function lowerHiddenUpTo(x: Lowering, offset: number): void {
  const { hidden } = treeOf(x);
  let next = nextRuns.get(x) ?? 0;
  for (; next < hidden.length && hidden[next]!.tokens[0]!.start < offset; next++) {
    const { role, tokens, isValue } = hidden[next]!;
    if (isValue || role === 'leading') continue;
    const value = (tokens.length === 1 ? expansionOf(x, tokens[0]!.text) : undefined) ?? lowerLoose(x, tokens);
    if (role === 'part') loseTrack(x, value, tokens[0]!);
  }
  nextRuns.set(x, next);
}
