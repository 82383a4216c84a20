// Reads XML into a plain tree. Comments and processing instructions are dropped, and entities are decoded.
//
// This is for manifests, where a file that is not well-formed must be told from one that lists nothing. Documents that are
// indexed go through documents/markup.ts, whose parser reads HTML too and keeps what it can of a half-typed file.
import type * as Sax from 'sax';

export interface XmlElement {
  /** In lower case, as are the names of its attributes, since MSBuild ignores their case. */
  name: string;
  attributes: ReadonlyMap<string, string>;
  children: readonly XmlElement[];
  text: string;
}

/** Real manifests nest far less, and their readers recurse. */
const MAX_DEPTH = 100;

/** The top-level elements. Undefined if the text is not well-formed. */
export function parseXml(text: string): XmlElement[] | undefined {
  // Loaded on first use, since most workspaces have no XML manifest.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const parser = (require('sax') as typeof Sax).parser(true);
  const roots: XmlElement[] = [];
  const open: (XmlElement & { children: XmlElement[] })[] = [];
  parser.onerror = (error) => {
    // An entity that only a DTD declares stays in the text as it is written.
    if (!error.message.startsWith('Invalid character entity')) throw error;
    parser.resume();
  };
  parser.onopentag = ({ name, attributes }) => {
    if (open.length === MAX_DEPTH) throw new RangeError('The elements are nested too deeply');
    const written = Object.entries(attributes as Record<string, string>);
    const element = {
      name: name.toLowerCase(),
      attributes: new Map(written.map(([key, value]) => [key.toLowerCase(), value.trim()])),
      children: [],
      text: '',
    };
    (open.at(-1)?.children ?? roots).push(element);
    open.push(element);
  };
  parser.ontext = parser.oncdata = (piece) => {
    if (open.length) open.at(-1)!.text += piece;
  };
  parser.onclosetag = () => {
    const element = open.pop()!;
    element.text = element.text.trim();
  };
  try {
    parser.write(text).close();
  } catch {
    return undefined;
  }
  return roots.length ? roots : undefined;
}

/** An element and all that are inside it, in the order of the text. */
export function withDescendants(element: XmlElement): XmlElement[] {
  return [element, ...element.children.flatMap(withDescendants)];
}

/** All the elements of an XML document, at any depth. */
export function elementsIn(text: string): XmlElement[] | undefined {
  return parseXml(text)?.flatMap(withDescendants);
}
