// The grammar leaves a macro's arguments as bare tokens. Most are ordinary code, so they are parsed again, from a copy
// of the file in which everything else is blank and each argument list is disguised as an array, a block or a `match`.
import type { Parse } from '../../language';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { lastNameOf } from './syntax';

export interface RustTree extends SyntaxTree {
  /** By the offset of a macro's opening bracket: its arguments, or a rule's body, if they parse as code. */
  readonly macroArguments: ReadonlyMap<number, SyntaxNode>;
}

/** Each round reads the macros in the arguments of the round before. */
const MAX_ROUNDS = 4;
const QUOTES = /^((parse_)?quote(_spanned)?|stringify|cfg)$/;
const ITEM_START = /^(#|pub|fn|use|mod|struct|enum|impl|trait|type|const|static|let|extern|macro_rules)$/;

/** Whether the arguments are text for the macro, which the program does not run. */
export const isQuoted = (macro: string): boolean => QUOTES.test(macro);

export async function withMacroArguments(tree: SyntaxTree, parse: Parse): Promise<RustTree> {
  const macroArguments = new Map<number, SyntaxNode>();
  let pending = invocationsIn([tree.root]);
  for (let round = 0; round < MAX_ROUNDS && pending.length; round++) {
    let masked = '';
    const openings = new Map<number, number>();
    for (const invocation of pending) {
      const isRule = invocation.type === 'macro_rule';
      const tokens = isRule ? invocation.child('right')! : invocation.find('token_tree')!;
      const code = isRule
        ? { start: tokens.start, text: `{${onceEach(tokens).slice(1, -1)}}` }
        : dress(invocation, tokens);
      if (!code || code.start <= masked.length) continue;
      masked += `${';'.padEnd(code.start - masked.length)}${code.text}`;
      openings.set(code.start, tokens.start);
    }
    if (!masked) break;
    const { root, errors } = await parse('rust', `${masked};`);
    const parsed: SyntaxNode[] = [];
    for (const statement of root.children) {
      const [opening, node] = [openings.get(statement.start), statement.children[0]];
      if (opening === undefined || !node || statement.type !== 'expression_statement') continue;
      if (errors.some((at) => node.start <= at && at < node.end)) continue;
      macroArguments.set(opening, node);
      parsed.push(node);
    }
    pending = invocationsIn(parsed);
  }
  return { ...tree, macroArguments };
}

/** A macro's body in which each `$( … ),*` stands for one repetition. */
function onceEach(tree: SyntaxNode): string {
  let text = '';
  for (const child of tree.children) {
    if (child.type.startsWith('token_'))
      text += tree.text.slice(text.length, child.start - tree.start) + onceEach(child);
  }
  text += tree.text.slice(text.length);
  if (tree.type !== 'token_repetition') return text;
  const [, opening = '', inner = '', closing = ''] = /^(\$\s*\()(.*)(\)[^)]*)$/s.exec(text) ?? [];
  return (' '.repeat(opening.length) + inner + (closing.includes(';') ? ';' : '')).padEnd(text.length);
}

/** Invocations and the rules of definitions, in source order. */
function invocationsIn(roots: readonly SyntaxNode[]): SyntaxNode[] {
  const invocations: SyntaxNode[] = [];
  const stack = roots.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (node.type === 'macro_invocation') {
      if (node.has('token_tree')) invocations.push(node);
    } else if (node.type === 'macro_rule') {
      if (node.child('right')) invocations.push(node);
    } else if (node.type !== 'token_tree') {
      for (let i = node.children.length - 1; i >= 0; i--) stack.push(node.children[i]!);
    }
  }
  return invocations;
}

/** Text to stand at `start`, in which every token keeps its offset. */
function dress(invocation: SyntaxNode, tree: SyntaxNode): { start: number; text: string } | undefined {
  const macro = lastNameOf(invocation.children[0]!).text;
  const tokens = tree.parts.slice(1, -1).filter((token) => !token.isExtra);
  if (isQuoted(macro) || !tokens.some(({ type }) => type === 'token_tree' || type === 'identifier' || type === 'self'))
    return undefined;
  let inner = tree.text.slice(1, -1);
  const put = ({ start, end }: { start: number; end: number }, text: string): void => {
    inner = inner.slice(0, start - tree.start - 1) + text.padEnd(end - start) + inner.slice(end - tree.start - 1);
  };

  if (/(^|assert_)matches$/.test(macro)) {
    const [first, second] = tokens.filter(({ type }) => type === ',');
    if (first && (!second || second === tokens.at(-1))) {
      put(first, '{');
      if (second) put(second, '');
      return { start: tree.start - 'match'.length, text: `match ${inner}=>0}` };
    }
  }
  if (macro === 'cfg_if') {
    for (const token of tokens) {
      if (token.text === 'if' || token.text === 'else') put(token, '');
      else if (token.parts[0]?.type === '{') put(token, ` ${token.text.slice(1, -1)}`);
    }
    return { start: tree.start, text: `{${inner}}` };
  }
  const isBraced = tree.parts[0]!.type === '{';
  const hasStatements = tokens.some(({ type }) => type === ';');
  if (ITEM_START.test(tokens[0]!.text) || (isBraced && hasStatements)) {
    tokens.forEach((token, index) => {
      if (tokens[index - 1]?.type === 'static' && token.text === 'ref') put(token, '');
    });
    const lacksEnd = tokens.some(({ type }) => type === 'static') && tokens.at(-1)!.type !== ';';
    return { start: tree.start, text: `{${inner}${lacksEnd ? ';' : ''}}` };
  }

  // `key => value`, `target: x` and the sigils of structured logging.
  const hasClosure = tokens.some(({ type }) => type === '|');
  tokens.forEach((token, index) => {
    const { type } = token;
    if (type === '=>' || type === ';' || (type === ':' && !hasClosure)) put(token, ',');
    else if ((type === '%' || type === '?') && /^[,=]$/.test(tokens[index - 1]?.type ?? ',')) put(token, '');
  });
  return { start: tree.start, text: `[${inner}]` };
}
