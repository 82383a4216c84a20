import type { SyntaxNode } from '../../../syntax/node';

const WRAPPERS = new Set([
  'parenthesized_expression',
  'non_null_expression',
  'satisfies_expression',
  'as_expression',
  'instantiation_expression',
]);
const FUNCTIONS = new Set(['arrow_function', 'function_expression', 'generator_function']);

/** Without the parentheses and casts that leave a value as it is. */
export function unwrap(node: SyntaxNode): SyntaxNode {
  let inner = node;
  while (WRAPPERS.has(inner.type) && inner.children[0]) inner = inner.children[0];
  return inner;
}

export const isFunction = (node: SyntaxNode): boolean => FUNCTIONS.has(node.type);
export const isFunctionOrClass = (node: SyntaxNode): boolean => FUNCTIONS.has(node.type) || node.type === 'class';

/** The text of a string that has no substitution. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  const isLiteral = node?.type === 'string' || (node?.type === 'template_string' && !node.has('template_substitution'));
  return isLiteral ? node.text.slice(1, -1) : undefined;
}

/** The fixed start of a string that is put together. */
export function prefixOf(node: SyntaxNode): string | undefined {
  if (node.type === 'binary_expression' && node.has('+')) return prefixOf(node.child('left')!);
  return stringOf(node) ?? (node.type === 'template_string' ? /^`(.*?)\$\{/.exec(node.text)?.[1] : undefined);
}

/** The pieces of a string that is put together, with undefined for each that is computed. */
export function partsOfString(node: SyntaxNode): (string | undefined)[] {
  if (node.type === 'binary_expression' && node.has('+')) return node.children.flatMap(partsOfString);
  if (node.type !== 'template_string') return [stringOf(node)];
  const holes = node.children.filter(({ type }) => type === 'template_substitution');
  const starts = [node.start + 1, ...holes.map(({ end }) => end)];
  const parts = starts.flatMap((start, index) => {
    const fixed = node.text.slice(start - node.start, (holes[index]?.start ?? node.end - 1) - node.start);
    return index ? [undefined, fixed] : [fixed];
  });
  return parts.filter((part) => part !== '');
}

/** The name of a member, or undefined if it is computed. A symbol as a key is spelled with its brackets. */
export function keyOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'computed_property_name') return stringOf(node) ?? node?.text;
  const key = node.children[0];
  return stringOf(key) ?? (key && /^[\w$.]+$/.test(key.text) ? `[${key.text}]` : undefined);
}

/** `a.b.c` as its names. */
export function dottedName(node: SyntaxNode): string[] | undefined {
  if (node.type === 'identifier' || node.type === 'this') return [node.text];
  if (node.type !== 'member_expression') return undefined;
  const object = dottedName(node.child('object')!);
  return object && [...object, node.child('property')?.text ?? ''];
}

/** The specifier in `import('x')`, where masking made a name of it. */
export function maskedImport({ text }: SyntaxNode): string | undefined {
  return text.startsWith('import(') ? text.slice(8, -2) : undefined;
}

/** The whole statement of a declaration, with `export` and `declare`. */
export function statementOf(node: SyntaxNode): SyntaxNode {
  let outer = node;
  while (outer.parent?.type === 'export_statement' || outer.parent?.type === 'ambient_declaration')
    outer = outer.parent;
  return outer;
}
