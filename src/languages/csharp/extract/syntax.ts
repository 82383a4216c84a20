import type { SyntaxNode } from '../../../syntax/node';

export const textOf = (identifier: SyntaxNode): string => identifier.text.replace(/^@/, '');

export function hasModifier(node: SyntaxNode, keyword: string): boolean {
  return node.parts.some((part) => part.type === 'modifier' && part.text === keyword);
}

/** Where a declaration starts, after its attributes. */
export function headerStart(node: SyntaxNode): number {
  return (node.parts.find((part) => !part.isExtra && part.type !== 'attribute_list') ?? node).start;
}

/** A node's children, with those of every branch of an `#if` in its place. */
export function unconditional(node: SyntaxNode | undefined): SyntaxNode[] {
  return (node?.children ?? []).flatMap((child) =>
    child.field === 'condition' && node!.type.startsWith('preproc')
      ? []
      : /^preproc_(if|el)|^ERROR$/.test(child.type)
        ? unconditional(child)
        : child,
  );
}

/** `this` and `base` are keywords to the grammar. */
export function isExpression({ isNamed, isExtra, type }: SyntaxNode): boolean {
  return (isNamed && !isExtra) || type === 'this' || type === 'base';
}

export function lastOperand(node: SyntaxNode): SyntaxNode | undefined {
  return node.parts.findLast(isExpression);
}

/** The text of a string literal, with `/` for the backslashes of a path. */
export function stringOf({ text }: SyntaxNode): string {
  return text
    .replace(/^@?"+|"+(u8)?$/gi, '')
    .trim()
    .replace(/\\+/g, '/');
}

/** The name that an argument gives as a string or with `nameof`. */
export function nameInArgument(value: SyntaxNode | undefined): string | undefined {
  if (value?.type.endsWith('string_literal')) return /^\w+$/.exec(stringOf(value))?.[0];
  if (value?.type !== 'invocation_expression' || value.child('function')?.text !== 'nameof') return undefined;
  const named = value.child('arguments')?.children[0]?.children[0];
  return named && textOf(named.child('name') ?? named);
}
