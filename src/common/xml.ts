// Reads XML into a plain tree. Comments and processing instructions are dropped, and entities are decoded.
import type * as Xml from 'fast-xml-parser';

export interface XmlElement {
  /** In lower case, as are the names of its attributes, since MSBuild ignores their case. */
  name: string;
  attributes: ReadonlyMap<string, string>;
  children: readonly XmlElement[];
  text: string;
}

/** What the parser gives when it keeps the order: one key for the element's name, and `:@` for its attributes. */
type XmlNode = Record<string, XmlNode[] | Record<string, string> | string | undefined>;

/** The top-level elements. Undefined if the text is not well-formed. */
export function parseXml(text: string): XmlElement[] | undefined {
  // Loaded on first use, since most workspaces have no XML manifest.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { XMLParser } = require('fast-xml-parser') as typeof Xml;
  const options = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: '', parseTagValue: false };
  try {
    return toElements(new XMLParser(options).parse(text.trimStart(), true) as XmlNode[]);
  } catch {
    return undefined;
  }
}

function toElements(nodes: readonly XmlNode[]): XmlElement[] {
  return nodes.flatMap((node) => {
    const name = Object.keys(node).find((key) => key !== ':@') ?? '';
    const inside = node[name];
    if (!Array.isArray(inside) || name.startsWith('?')) return [];
    const attributes = Object.entries((node[':@'] ?? {}) as Record<string, string>);
    return {
      name: name.toLowerCase(),
      attributes: new Map(attributes.map(([key, value]) => [key.toLowerCase(), value])),
      children: toElements(inside),
      text: inside.map((each) => (typeof each['#text'] === 'string' ? each['#text'] : '')).join(''),
    };
  });
}

/** All the elements of an XML document, at any depth. */
export function elementsIn(text: string): XmlElement[] | undefined {
  const withDescendants = (element: XmlElement): XmlElement[] => [
    element,
    ...element.children.flatMap(withDescendants),
  ];
  return parseXml(text)?.flatMap(withDescendants);
}
