import type { SyntaxNode } from '../../../syntax/node';

/** The method behind each binary operator, without its underscores. */
export const OPERATOR_METHODS = new Map(
  Object.entries({
    '+': 'add',
    '-': 'sub',
    '*': 'mul',
    '/': 'truediv',
    '//': 'floordiv',
    '%': 'mod',
    '**': 'pow',
    '@': 'matmul',
    '&': 'and',
    '|': 'or',
    '^': 'xor',
    '<<': 'lshift',
    '>>': 'rshift',
  }),
);

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

const LONG_RUN = 40;
/** A line with quotes may be the end of a string and no comment. */
const COMMENT_RUN = new RegExp(`(?:^[ \\t]*#(?:(?!'''|""")[^\\n])*\\n){${LONG_RUN},}`, 'gm');

/** Blanks out long runs of comment lines, because the parser's time grows with the square of a run's length. */
export function maskCommentRuns(text: string): string {
  return mayHaveCommentRun(text) ? text.replace(COMMENT_RUN, blank) : text;
}

/** The grammar takes `type(self).name = value` for the alias of a type. Names are read from the text, not from the mask. */
export function maskTypeCalls(text: string): string {
  return text.includes('type(') ? text.replace(/((?:^|[:;])[ \t]*)type\(/gm, '$1typ_(') : text;
}

/** Whether that many lines in a row hold a `#`. Far quicker than the pattern. */
function mayHaveCommentRun(text: string): boolean {
  for (let at = text.indexOf('#'), run = 1; at >= 0;) {
    const lineEnd = text.indexOf('\n', at);
    at = lineEnd < 0 ? -1 : text.indexOf('#', lineEnd);
    run = at >= 0 && text.lastIndexOf('\n', at) === lineEnd ? run + 1 : 1;
    if (run === LONG_RUN) return true;
  }
  return false;
}

const TOKENS = /#[^\n]*|("""|''')(?:\\[^]|[^\\])*?\1|"(?:\\[^]|[^"\\\n])*"|'(?:\\[^]|[^'\\\n])*'|[()[\]{}\n]/g;

/**
 * Valid code that the grammar rejects: lazy imports, defaults of type parameters, dedented lines in brackets, and a
 * dedented comment after a decorator.
 */
export function maskUnparsable(text: string): string {
  let depth = 0;
  return text
    .replace(/^([ \t]*)lazy (import|from) /gm, '$1$2      ')
    .replace(/(?<=^[ \t]*(?:class|def|async def|type) +\w+\[)(?:[^[\]\n]|\[[^[\]\n]*\])+/gm, (list) =>
      list.replace(/=(?:[^,[\]]|\[[^[\]]*\])+/g, blank),
    )
    .replace(TOKENS, (token) => {
      if ('([{'.includes(token)) depth++;
      else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
      return (depth && token === '\n') || token.startsWith('#') ? ' '.repeat(token.length) : token;
    });
}

/** The text of a string that has no substitution. */
export function stringOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type !== 'string' || node.has('interpolation')) return undefined;
  return node.find('string_content')?.text ?? '';
}

/** The fixed start of a string that is put together. */
export function prefixOf(node: SyntaxNode | undefined): string | undefined {
  if (node?.type === 'binary_operator') return prefixOf(node.child('left'));
  if (node?.type === 'call') return prefixOf(node.child('function')?.child('object'));
  const first = node?.type === 'string' ? node.children[1] : undefined;
  return first?.type === 'string_content' ? /^[\w.]*/.exec(first.text)![0] : undefined;
}

/** The last name of a decorator, a base class or a callee: `fixture` for `pytest.fixture(scope="module")`. */
export function lastName(node: SyntaxNode | undefined): string {
  if (node?.type === 'call') return lastName(node.child('function'));
  if (node?.type === 'subscript') return lastName(node.child('value'));
  return (
    (node?.type === 'attribute' ? node.child('attribute') : node?.type === 'identifier' ? node : undefined)?.text ?? ''
  );
}

export function keywordOf(call: SyntaxNode | undefined, name: string): SyntaxNode | undefined {
  const args = call?.child('arguments')?.children;
  return args?.find((each) => each.type === 'keyword_argument' && each.child('name')?.text === name)?.child('value');
}

/** An argument that may be given by its position or by its keyword. */
export function argumentOf(call: SyntaxNode, position: number, keyword: string): SyntaxNode | undefined {
  const positional = call.child('arguments')?.children[position];
  return positional && positional.type !== 'keyword_argument' ? positional : keywordOf(call, keyword);
}

/** The text of a plain string, or of those in a list or tuple. */
export function stringsOf(node: SyntaxNode | undefined): string[] {
  return node?.type === 'string' ? [stringOf(node) ?? []].flat() : (node?.children.flatMap(stringsOf) ?? []);
}

/** The last name of an annotation without its arguments: `ClassVar` for `typing.ClassVar[int]`, quoted or not. */
export function annotationName(node: SyntaxNode | undefined): string {
  if (node?.type === 'type' || node?.type === 'generic_type') return annotationName(node.children[0]);
  if (node?.type === 'member_type') return lastName(node.children[1]);
  return node?.type === 'string' ? (/^(?:\w+\.)*(\w+)/.exec(stringOf(node) ?? '')?.[1] ?? '') : lastName(node);
}

/** Whether an annotation has type arguments. */
export function isSubscripted(annotation: SyntaxNode): boolean {
  return /^(generic_type|subscript)$/.test(annotation.children[0]?.type ?? '');
}

/** Whether a node is a docstring, or a token that formatters add and remove. The tree's shape keeps what it meant. */
export function isInert(node: SyntaxNode): boolean {
  const { type, parent } = node;
  switch (type) {
    case 'expression_statement':
      return node.children.length === 1 && stringOf(node.children[0]) !== undefined;
    case ';':
    case 'line_continuation':
      return true;
    case ',':
      // A lone item is a tuple only by its comma.
      return (
        parent?.children.length !== (parent?.type === 'subscript' ? 2 : 1) ||
        !/^(subscript|tuple|expression_list|expression_statement|pattern_list|tuple_pattern)$/.test(parent.type)
      );
    case '(':
    case ')':
      return parent?.type === 'parenthesized_expression' || parent?.type === 'import_from_statement';
    case 'string_start':
      return /^["']+$/.test(node.text);
    case 'string_end':
      return true;
    default:
      return false;
  }
}
