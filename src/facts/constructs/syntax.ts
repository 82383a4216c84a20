// What the readers of all languages share.
import type { SyntaxNode } from '../../syntax/node';
import type { EnumMember, Word } from './constructs';

/** The node and all below it, comments included, in source order. */
export function* descendantsOf(root: SyntaxNode): Generator<SyntaxNode> {
  const stack = [root];
  for (let node = stack.pop(); node; node = stack.pop()) {
    yield node;
    for (let i = node.parts.length - 1; i >= 0; i--) stack.push(node.parts[i]!);
  }
}

export function wordOf({ text, start }: SyntaxNode): Word {
  return { name: text, at: start };
}

/** Every identifier in the nodes. */
export function wordsIn(nodes: readonly SyntaxNode[]): Word[] {
  return nodes.flatMap((node) => [...descendantsOf(node)].filter(isIdentifier).map(wordOf));
}

function isIdentifier({ type, parts }: SyntaxNode): boolean {
  return !parts.length && type.endsWith('identifier');
}

/** The last name of a path, without its type arguments: `Level` in `app.Level<T>`. */
export function lastNameOf(node: SyntaxNode | undefined): SyntaxNode | undefined {
  if (!node || isIdentifier(node)) return node;
  if (node.type.startsWith('generic_')) return lastNameOf(node.children[0]);
  return lastNameOf(node.child('name') ?? node.child('field') ?? node.child('attribute'));
}

/** The node's text without layout and comments. */
export function tokensOf(node: SyntaxNode): string {
  const tokens = [...descendantsOf(node)].filter(({ parts, isExtra }) => !parts.length && !isExtra);
  return tokens.map(({ text }) => text).join('');
}

/** Numbers members as C does: one without a written value is one more than the member before it. */
export function countUp(
  members: readonly { name: SyntaxNode; value: SyntaxNode | undefined }[],
  first = 0,
): EnumMember[] {
  let [base, next] = ['', first];
  return members.map(({ name, value }) => {
    if (!value) return { ...wordOf(name), impliedValue: `${base}${next++}` };
    const written = tokensOf(value);
    [base, next] = Number.isSafeInteger(Number(written)) ? ['', Number(written) + 1] : [`${written} + `, 1];
    return wordOf(name);
  });
}
