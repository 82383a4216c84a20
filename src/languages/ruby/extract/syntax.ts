// Questions about Ruby's syntax tree that the extractor and data flow share.
import { unescaped } from '../../../facts/string-syntax';
import { descendants } from '../../../syntax/code';
import { SyntaxNode, type SyntaxTree } from '../../../syntax/node';

const TEXTS = new Set(['string', 'delimited_symbol', 'bare_string', 'bare_symbol']);

/** The text of a symbol, or of a string without interpolation. */
export function textOf(node: SyntaxNode | undefined): string | undefined {
  if (!node) return undefined;
  if (node.type === 'simple_symbol') return node.text.slice(1);
  if (node.type === 'hash_key_symbol') return node.text;
  if (!TEXTS.has(node.type) || node.has('interpolation')) return undefined;
  return node.children.map(contentOf).join('');
}

export function contentOf({ type, text }: SyntaxNode): string {
  return type === 'escape_sequence' ? unescaped(text) : text;
}

/** Where the name in a symbol or a string starts. */
export function textStartOf(node: SyntaxNode): number {
  return node.type === 'simple_symbol' ? node.start + 1 : (node.children[0] ?? node).start;
}

/** The written start of a name that is put together, as in `"on_#{kind}"`. */
export function prefixOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'call' && node.child('method')?.text === 'to_sym') return prefixOf(node.child('receiver'));
  if (node?.type === 'binary' && node.child('operator')?.type === '+') return textOf(node.child('left'));
  const first = node && TEXTS.has(node.type) ? node.children[0] : undefined;
  return first?.type === 'string_content' ? first.text : undefined;
}

export const argumentsOf = (call: SyntaxNode): readonly SyntaxNode[] => call.child('arguments')?.children ?? [];

/** The value of a keyword argument. */
export function optionOf(call: SyntaxNode, keyword: string): SyntaxNode | undefined {
  return argumentsOf(call)
    .find((each) => each.type === 'pair' && textOf(each.child('key')) === keyword)
    ?.child('value');
}

/** The keyword of an argument such as `name: 1` or `:name => 1`. */
export function keywordOf(argument: SyntaxNode): string | undefined {
  const key = argument.type === 'pair' ? argument.child('key') : undefined;
  return key && (key.type !== 'string' || argument.has(':')) ? textOf(key) : undefined;
}

export const isConstant = (node: SyntaxNode | undefined): boolean =>
  node?.type === 'constant' || node?.type === 'scope_resolution';

/** `A::B` for a constant with its namespaces. Undefined for anything else, such as `self::B`. */
export function constantPathOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'scope_resolution') return node?.type === 'constant' ? node.text : undefined;
  const scope = node.child('scope');
  const outer = scope ? constantPathOf(scope) : '';
  return outer === undefined ? undefined : `${outer}::${node.child('name')?.text}`;
}

/** The name of a method as `def` or `alias` writes it. */
export const methodNameOf = (node: SyntaxNode): string => textOf(node) ?? node.text.replace(/\s+/g, '');

/** The block of a lambda, whether that is written with an arrow or as a call. */
export function lambdaBlockOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (node?.type === 'lambda') return node.child('body');
  const isLambda = node?.type === 'call' && !node.child('receiver') && /^(lambda|proc)$/.test(calleeOf(node));
  return isLambda ? node.child('block') : undefined;
}

/** `f.()` calls `call`. */
export const calleeOf = (call: SyntaxNode): string => call.child('method')?.text ?? 'call';

/** The parameters of a block. Those of an arrow stand before its block. */
export function blockParametersOf(block: SyntaxNode): SyntaxNode | undefined {
  return (block.parent?.type === 'lambda' ? block.parent : block).child('parameters');
}

export function rootOf(node: SyntaxNode): SyntaxNode {
  return node.parent ? rootOf(node.parent) : node;
}

/** The grammar lets a heredoc's body stand anywhere, as a comment does. This makes each one a part of the code. */
export function withHeredocsAsCode(tree: SyntaxTree): SyntaxTree {
  const isExtraBody = ({ type, isExtra }: SyntaxNode): boolean => isExtra && type === 'heredoc_body';
  const pending = tree.text.includes('<<') ? [tree.root] : [];
  for (const root of pending) {
    for (const body of descendants(root, isExtraBody)) {
      const { type, field, start, end, parent, parts, children } = body;
      const code = Object.assign(new SyntaxNode(type, field, start, end, true, false, parent, tree.text), {
        parts,
        children,
      });
      parent!.parts = parent!.parts.map((part) => (part === body ? code : part));
      pending.push(code);
    }
  }
  return tree;
}

const heredocsByRoot = new WeakMap<SyntaxNode, Map<SyntaxNode, SyntaxNode>>();

/** The body that a `<<~TEXT` stands for. It starts on a later line, and so may be anywhere in the tree. */
export function heredocBodyOf(beginning: SyntaxNode): SyntaxNode | undefined {
  const root = rootOf(beginning);
  let bodies = heredocsByRoot.get(root);
  if (!bodies) heredocsByRoot.set(root, (bodies = new Map()));
  if (!bodies.size) pairHeredocs(root.parts, bodies);
  return bodies.get(beginning);
}

function pairHeredocs(nodes: readonly SyntaxNode[], bodies: Map<SyntaxNode, SyntaxNode>): void {
  const waiting: SyntaxNode[] = [];
  const isHeredoc = ({ type }: SyntaxNode): boolean => type === 'heredoc_beginning' || type === 'heredoc_body';
  for (const node of nodes.flatMap((each) => descendants(each, isHeredoc))) {
    if (node.type === 'heredoc_beginning') {
      waiting.push(node);
    } else if (waiting.length) {
      bodies.set(waiting.shift()!, node);
      pairHeredocs(node.parts, bodies);
    }
  }
}

/** A statement with the bodies of its heredocs. */
export function spanOf(node: SyntaxNode): { start: number; end: number } {
  const last = node.text.includes('<<') && descendants(node, ({ type }) => type === 'heredoc_beginning').at(-1);
  return { start: node.start, end: Math.max(node.end, (last && heredocBodyOf(last)?.end) || 0) };
}
