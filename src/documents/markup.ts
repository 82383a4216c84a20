// Reads HTML or XML into a tree with positions. Entities are not decoded, so an offset in a value is one in the file.
import type * as Htmlparser2 from 'htmlparser2';
import type { Range } from '../common/ranges';
import type { Token, Tokens } from './format';

export interface Attribute {
  name: string;
  start: number;
  value: string;
  /** Where the value stands, without its quotes. */
  range: Range;
}

export interface Element {
  name: string;
  start: number;
  /** The end of the opening tag. */
  contentStart: number;
  end: number;
  attributes: Attribute[];
  children: Element[];
  /** The runs of text between its children. */
  texts: Range[];
}

interface Markup {
  /** Stands for the file, and has no name. */
  root: Element;
  comments: Range[];
  /** The opening tags of XML that are never closed, or that hold a value which is not. HTML has no errors. */
  errors: Range[];
}

/** Readers of the tree recurse, so an element below this depth becomes a sibling of its parent. */
const MAX_DEPTH = 200;
const BEFORE_VALUE = /\s*=\s*["']?|/y;

const elementAt = (name: string, start: number, end: number): Element => ({
  name,
  start,
  contentStart: start,
  end,
  attributes: [],
  children: [],
  texts: [],
});

export function readMarkup(text: string, kind: 'html' | 'xml'): Markup {
  // Loaded on first use, since most workspaces have no such documents.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { Parser } = require('htmlparser2') as typeof Htmlparser2;
  const markup: Markup = { root: elementAt('', 0, text.length), comments: [], errors: [] };
  const open = [markup.root];
  const range = (): Range => [parser.startIndex, Math.min(parser.endIndex + 1, text.length)];
  const handler: Partial<Htmlparser2.Handler> = {
    onopentagname(name) {
      const element = elementAt(name, text.lastIndexOf('<', parser.endIndex - 1), text.length);
      open[Math.min(open.length - 1, MAX_DEPTH)]!.children.push(element);
      open.push(element);
    },
    onattribute(name, value) {
      const start = parser.startIndex;
      BEFORE_VALUE.lastIndex = start + name.length;
      const valueStart = start + name.length + (BEFORE_VALUE.exec(text)?.[0].length ?? 0);
      open.at(-1)!.attributes.push({ name, start, value, range: [valueStart, valueStart + value.length] });
    },
    onopentag: () => void (open.at(-1)!.contentStart = range()[1]),
    onclosetag(_name, isImplied) {
      const element = open.pop()!;
      const isEmpty = range()[1] === element.contentStart;
      element.end = Math.max(element.contentStart, isImplied && !isEmpty ? range()[0] : range()[1]);
      if (kind !== 'xml') return;
      const isUnclosed = isImplied && !text.startsWith('/>', element.contentStart - 2);
      // XML allows no `<` in a name or a value, so a quote or the end of the tag is missing.
      const runsOn = element.attributes.some(({ name, value }) => name.includes('<') || value.includes('<'));
      if (isUnclosed || runsOn) markup.errors.push([element.start, element.contentStart]);
    },
    ontext: () => void open.at(-1)!.texts.push(range()),
    oncomment: () => void markup.comments.push(range()),
  };
  const parser = new Parser(handler, { xmlMode: kind === 'xml', decodeEntities: false, recognizeSelfClosing: true });
  parser.end(text);
  markup.errors.sort((a, b) => a[0] - b[0]);
  return markup;
}

export function attributeOf({ attributes }: Element, name: string): Attribute | undefined {
  return attributes.find((each) => each.name === name);
}

export function descendantsOf({ children }: Element): Element[] {
  return children.flatMap((child) => [child, ...descendantsOf(child)]);
}

/** @param tokensOfText Says what counts in a run of text, given the elements around it, the innermost last. */
export function tokensOf(markup: Markup, tokensOfText: (range: Range, around: readonly Element[]) => Token[]): Tokens {
  const tokens: Token[] = [];
  const visit = (element: Element, outer: readonly Element[]): void => {
    const { name, start, end, attributes, children, texts } = element;
    const around = [...outer, element];
    if (name) tokens.push({ start: start + 1, text: `<${name}` }, { start: end - 1, text: '>' });
    for (const each of attributes) tokens.push({ start: each.start, text: `${each.name}=${each.value}` });
    for (const range of texts) for (const token of tokensOfText(range, around)) tokens.push(token);
    for (const child of children) visit(child, around);
  };
  visit(markup.root, []);
  return { tokens: tokens.sort((a, b) => a.start - b.start), comments: markup.comments, errors: markup.errors };
}
