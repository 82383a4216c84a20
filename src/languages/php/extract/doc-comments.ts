// Doc comments, split into their tags. ./doc-types.ts reads the types in them.
import type { SyntaxNode } from '../../../syntax/node';

export interface Tag {
  /** Without the `@`, and without the prefix of PHPStan's and Psalm's own tags. */
  name: string;
  /** All up to the next tag, with a space for the `*` that starts each line. */
  text: string;
  /** The offset of the name. */
  at: number;
}

/** A comment's tags. Those of PHPStan and Psalm come first, since they refine the plain ones. */
export type Doc = readonly Tag[];

export const NO_DOC: Doc = [];

const TAG = /^[ \t]*@((?:phpstan|psalm)-)?([\w\\-]+)/gm;

/** Old code writes a variable's type in a plain comment. */
const isDocComment = ({ type, text }: SyntaxNode): boolean => type === 'comment' && /^\/\*(\*|\s*@var\b)/.test(text);

function tagsOf({ text, start }: SyntaxNode): Doc {
  if (!text.includes('@')) return NO_DOC;
  const body = text.slice(0, -2).replace(/^\/\*+|^[ \t]*\*/gm, (margin) => ' '.repeat(margin.length));
  const matches = [...body.matchAll(TAG)];
  const [refining, plain]: [Tag[], Tag[]] = [[], []];
  matches.forEach(({ 0: whole, 1: tool, 2: name, index }, position) => {
    const end = index + whole.length;
    const tag = { name: name!, text: body.slice(end, matches[position + 1]?.index), at: start + end - name!.length };
    (tool ? refining : plain).push(tag);
  });
  return [...refining, ...plain];
}

/** Visits the named children of a block, each with the tags of the doc comments that stand before it. */
export function eachDocumented(block: SyntaxNode | undefined, visit: (node: SyntaxNode, doc: Doc) => void): void {
  let doc = NO_DOC;
  for (const part of block?.parts ?? []) {
    if (part.isExtra && part.type !== 'ERROR') {
      // PHP gives a declaration only the last comment, but each variable of a statement may have its own.
      if (isDocComment(part)) doc = [...tagsOf(part), ...tagsNamed(doc, /^var$/)];
    } else if (part.isNamed) {
      // A comment may also stand between a declaration and its attributes.
      const inner = part.has('attribute_list') ? part.parts.find(isDocComment) : undefined;
      visit(part, inner ? [...tagsOf(inner), ...doc] : doc);
      doc = NO_DOC;
    }
  }
}

export const tagsNamed = (doc: Doc, name: RegExp): Tag[] => doc.filter((tag) => name.test(tag.name));
