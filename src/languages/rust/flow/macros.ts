// Macros are not expanded. One of the workspace is a function, any of whose arguments each metavariable may be.
import { ANY, INERT, MAYBE, type Value } from '../../../facts/flow/ir';
import { writeTo } from '../../../facts/flow/lowering/calls';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Rule } from '../../../facts/flow/lowering/syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { RustTree } from '../extract/macro-arguments';
import { lastNameOf } from '../extract/syntax';

const ARGUMENTS = '<macro arguments>';
const PANICS = /^(panic|unreachable|todo|unimplemented)$/;
const ASSERTS = /^(debug_)?assert(_eq|_ne)?$/;

const parsedAt = ({ out }: Lowering, tokens: SyntaxNode): SyntaxNode | undefined =>
  (out.tree as RustTree).macroArguments.get(tokens.start);

/** The values that tokens name, where they do not parse as code. A call among them is a gap. */
function valuesOfTokens(x: Lowering, tokens: SyntaxNode): Value[] {
  const values = x.each(
    descendants(tokens, ({ type }) => /^(identifier|self|metavariable|(raw_)?string_literal)$/.test(type)),
  );
  if (/\w\(/.test(tokens.text))
    x.out.call({ at: tokens.start, name: 'a macro', args: values.map((value) => ({ value })), form: 'eval' });
  return values;
}

function argumentsOf(x: Lowering, macro: string, tokens: SyntaxNode): Value[] {
  const parsed = parsedAt(x, tokens);
  if (!parsed) return valuesOfTokens(x, tokens);
  if (parsed.type !== 'array_expression') return [x.of(parsed)];
  return parsed.children.map((each) => {
    if (each.type !== 'assignment_expression') return x.of(each);
    const value = x.of(each.child('right'));
    // An arm of `select!` is `pattern = future => body`.
    const pattern = macro.startsWith('select') ? each.child('left') : undefined;
    const names = !pattern ? [] : [pattern, ...descendants(pattern, ({ type }) => type === 'identifier')];
    for (const name of names.filter(({ type }) => type === 'identifier'))
      x.declareFromHere(name, name === pattern ? value : x.out.load(value, ANY, name.end));
    return value;
  });
}

/** The variables that a format string names, as `"{name:>width$}"` does. */
function capturedBy({ out }: Lowering, tokens: SyntaxNode): Value[] {
  return tokens.children.flatMap(({ type, text, start }) => {
    const names = type.endsWith('string_literal') ? [...text.matchAll(/\{\{|\{([\p{L}_][\p{L}\p{N}_]*)/gu)] : [];
    const isNamedArgument = (name: string): boolean => new RegExp(`,\\s*${name}\\s*=[^=]`).test(tokens.text);
    return names.flatMap(({ 1: name, index }) =>
      name && !isNamedArgument(name) ? out.read(name, start + index + 1) : [],
    );
  });
}

export const macroOf: Rule = (x, node) => {
  const { out } = x;
  const [{ text: name, start: at }, tokens] = [lastNameOf(node.children[0]!), node.find('token_tree')];
  if (!tokens) return INERT;
  const values = [...argumentsOf(x, name, tokens), ...capturedBy(x, tokens)];
  if (name === 'format' || name === 'format_args' || name === 'concat') return out.combine('derive', at, values);
  if (name === 'matches' || name === 'cfg' || name === 'stringify') return INERT;
  if (name === 'write' || name === 'writeln')
    return writeTo(x, values[0] ?? INERT, 'write_fmt', values.slice(1), tokens.start);
  if (PANICS.test(name) || ASSERTS.test(name)) {
    out.throw(out.combine('derive', at, values), at, ASSERTS.test(name) ? [MAYBE] : []);
    return PANICS.test(name) ? out.control.leave() : INERT;
  }
  if (name === 'vec') {
    const made = out.literal();
    for (const value of values) out.store(made, ANY, tokens.start, value, { isFresh: true });
    return made;
  }
  const callee = out.linked(`${name}!`, at);
  const result = out.call({ at, name, callee, args: values.map((value) => ({ value })) });
  // These return from the function around them.
  if (name === 'bail' || name === 'ensure') out.emit({ kind: 'return', at, from: result, to: out.current.result });
  return name === 'dbg' ? out.anyOf(...values) : result;
};

export const macroDefinitionOf: Rule = (x, node) => {
  const { out } = x;
  const [holder, { start, end }] = [holderAt(node.child('name')), node];
  if (!holder) return;
  const made = out.function({ ...holder, start, end, hasSelf: false, isAsync: false }, () => {
    out.scope.declare(ARGUMENTS);
    out.write(ARGUMENTS, start, out.parameter('', start, 'rest'), true);
    const bodies = node.children.flatMap((rule) => rule.child('right') ?? []);
    const lowerBody = (body: SyntaxNode): Value =>
      parsedAt(x, body) ? x.of(parsedAt(x, body)) : out.combine('derive', body.start, valuesOfTokens(x, body));
    out.control.either(...bodies.map((body) => () => out.return(lowerBody(body), body.start)));
  });
  define(x, holder, made.value);
};

/** What a macro's body returns, or assigns to a metavariable, goes to the code around each use. That is a gap. */
export function outOfMacro({ out }: Lowering, value: Value, at: number): void {
  if (out.scope.sees(ARGUMENTS)) out.call({ at, name: 'a macro', args: [{ value }], form: 'eval' });
}

/** `#[instrument]` of the `tracing` crate logs the parameters that it is not told to skip. */
export function logInstrumented({ out }: Lowering, routine: SyntaxNode, names: readonly SyntaxNode[]): void {
  const siblings = routine.parent?.children ?? [];
  for (let index = siblings.indexOf(routine) - 1; siblings[index]?.type === 'attribute_item'; index--) {
    const { text, start: at } = siblings[index]!;
    if (!/^#\[(tracing::)?instrument\b/.test(text) || /\bskip_all\b/.test(text)) continue;
    const skipped: readonly string[] = /\bskip\(([^)]*)/.exec(text)?.[1]!.match(/\w+/g) ?? [];
    const args = names.flatMap(({ text }) => (skipped.includes(text) ? [] : { value: out.read(text, at) }));
    const callee = out.linked('info!', at);
    out.call({ at, name: 'instrument', callee, args });
  }
}

export const metavariableOf: Rule = ({ out }, { text, start, end }) =>
  text === '$crate' ? out.read('crate', start) : out.load(out.read(ARGUMENTS, end), ANY, end);
