// Reads configuration of each format into one kind of tree, with the positions of keys and values.
// The parsers load on first use, since most questions show no configuration.
import type * as Jsonc from 'jsonc-parser';
import type * as Sax from 'sax';
import type * as Toml from 'toml-eslint-parser';
import type * as Yaml from 'yaml';
import type { Range } from '../common/ranges';

export type Format = 'yaml' | 'json' | 'toml' | 'xml' | 'lines';

export interface Setting {
  /** Empty for a document, and for an item of a list. */
  key: string;
  keyRange?: Range;
  /** Without its quotes. */
  value?: Range;
  children: Setting[];
}

/** A longer file is data. The line reader takes it in a fraction of a parser's time. */
const MAX_PARSED_LENGTH = 256 * 1024;
/** Real configuration nests less, and the parsers recurse. */
export const MAX_DEPTH = 100;

const PARSERS = { yaml: parseYaml, json: parseJson, toml: parseToml, xml: parseXml };

/** Undefined if the text is not valid in its format, as a template or a half-typed file is not. */
export function parseSettings(text: string, format: Format): Setting[] | undefined {
  if (format === 'lines' || text.length > MAX_PARSED_LENGTH) return undefined;
  try {
    return PARSERS[format](text);
  } catch {
    // Each parser has its own class of syntax error, and nesting that is too deep gives a RangeError.
    return undefined;
  }
}

function unquoted(text: string, [start, end]: Range): Range {
  const quote = /^(?:"""|'''|["'])/.exec(text.slice(start, start + 3))?.[0] ?? '';
  const isClosed = end - start >= 2 * quote.length && text.endsWith(quote, end);
  return isClosed ? [start + quote.length, end - quote.length] : [start, end];
}

function parseYaml(text: string): Setting[] | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const yaml = require('yaml') as typeof Yaml;
  const documents = yaml.parseAllDocuments(text, { uniqueKeys: false, prettyErrors: false, schema: 'failsafe' });
  if (documents.some(({ errors }) => errors.length)) return undefined;
  const anchored = new Map<string, Range>();
  const read = (node: unknown, key = '', keyRange?: Range): Setting => {
    const setting: Setting = { key, keyRange, children: [] };
    if (yaml.isAlias(node)) setting.value = anchored.get(node.source);
    else if (yaml.isScalar(node) && node.range) {
      const [start, end] = node.range;
      const isBlock = node.type === 'BLOCK_LITERAL' || node.type === 'BLOCK_FOLDED';
      setting.value = isBlock ? [text.indexOf('\n', start) + 1 || end, end] : unquoted(text, [start, end]);
      if (node.anchor) anchored.set(node.anchor, setting.value);
    } else if (yaml.isCollection(node)) {
      setting.children = node.items.map((item) => {
        if (!yaml.isPair(item)) return read(item);
        const name = read(item.key).value;
        return read(item.value, name ? text.slice(...name) : '', name);
      });
    }
    return setting;
  };
  return documents.map(({ contents }) => read(contents));
}

function parseJson(text: string): Setting[] | undefined {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parseTree } = require('jsonc-parser') as typeof Jsonc;
  const errors: Jsonc.ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  if (!root || errors.length) return undefined;
  const rangeOf = ({ offset, length }: Jsonc.Node): Range => unquoted(text, [offset, offset + length]);
  const read = (node: Jsonc.Node): Setting => {
    if (node.type !== 'property') {
      return { key: '', value: node.children ? undefined : rangeOf(node), children: node.children?.map(read) ?? [] };
    }
    const [key, value] = node.children as [Jsonc.Node, Jsonc.Node];
    return { ...read(value), key: String(key.value), keyRange: rangeOf(key) };
  };
  return [read(root)];
}

function parseToml(text: string): Setting[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parseTOML } = require('toml-eslint-parser') as typeof Toml;
  const read = (node: Toml.AST.TOMLNode): Setting => {
    if (node.type === 'TOMLValue') return { key: '', value: unquoted(text, node.range), children: [] };
    const parts = 'elements' in node ? node.elements : 'body' in node ? node.body : [];
    const own = node.type === 'TOMLKeyValue' ? read(node.value) : { key: '', children: parts.map(read) };
    if (!('key' in node)) return own;
    const keyRange = unquoted(text, node.key.range);
    return { ...own, key: text.slice(...keyRange), keyRange };
  };
  return parseTOML(text).body.map(read);
}

/** An element's attributes and child elements are its children, and its text is its value. */
function parseXml(text: string): Setting[] {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const parser = (require('sax') as typeof Sax).parser(true, { position: true });
  const open: Setting[] = [{ key: '', children: [] }];
  let contentStart: number | undefined;
  parser.onerror = (error) => {
    throw error;
  };
  parser.onopentagstart = ({ name }) => {
    const element: Setting = { key: name, children: [] };
    open.at(-1)!.children.push(element);
    open.push(element);
  };
  parser.onattribute = ({ name }) => {
    const end = parser.position - 1;
    open.at(-1)!.children.push({ key: name, value: [text.lastIndexOf(text[end]!, end - 1) + 1, end], children: [] });
  };
  parser.onopentag = ({ isSelfClosing }) => (contentStart = isSelfClosing ? undefined : parser.position);
  parser.onclosetag = () => {
    const element = open.pop()!;
    if (contentStart !== undefined) {
      const content = text.slice(contentStart, parser.startTagPosition - 1);
      const [start, inner] = [content.search(/\S|$/), content.trim()];
      const [head, tail] = inner.startsWith('<![CDATA[') ? ['<![CDATA['.length, ']]>'.length] : [0, 0];
      element.value = [contentStart + start + head, contentStart + start + inner.length - tail];
    }
    contentStart = undefined;
  };
  parser.write(text).close();
  return open;
}

const ENTRY =
  /^([ \t]*(?:- +|(?:export|ENV|ARG|readonly|local|set) +)?["']?)([\w@/$][\w.@/$[\]-]*(?::[\w.-]+(?==))?)["']?[ \t]*(?:[:?]?=|:(?!\/\/))[ \t]*/;
const SECTION = /^[ \t]*\[[\w .:"/-]+\][ \t]*$/;

/**
 * Reads `key = value` and `key: value` lines: dotenv, INI, Java properties, HCL, and whatever its own parser refused.
 * The libraries for these formats give no positions. A value runs on to its closing quote, to the end of its
 * here-document, past a `\` at the end of a line, and over the lines that are indented under it.
 */
export function readLines(text: string): Setting[] {
  const settings: Setting[] = [];
  const endOfLine = (from: number): number => (text.indexOf('\n', from) + 1 || text.length + 1) - 1;
  for (let start = 0, end; start < text.length; start = end + 1) {
    end = endOfLine(start);
    const line = text.slice(start, end);
    if (SECTION.test(line)) settings.push({ key: '', keyRange: [start, end], children: [] });
    const entry = ENTRY.exec(line);
    if (!entry) continue;
    const { 0: head, 1: lead = '', 2: key = '' } = entry;
    const written = line.slice(head.length).trimEnd();
    let value: Range = [start + head.length, start + head.length + written.length];

    const closer = /^(?:"""|'''|["'`])/.exec(written)?.[0] ?? /^<<[-~]?(\w+)$/.exec(written)?.[1];
    if (closer) {
      const from = written.startsWith('<<') ? end : value[0] + closer.length;
      value = [from, indexOfUnescaped(text, closer, from)];
      // oxlint-disable-next-line no-useless-assignment -- the loop's update reads it
      end = endOfLine(value[1]);
    } else {
      const indent = Math.max(line.search(/[^ \t-]/), 0);
      const isBlock = /^[|>][-+\d]*$/.test(written);
      for (let last = line; end < text.length; end = value[1] = endOfLine(end + 1)) {
        const next = text.slice(end + 1, endOfLine(end + 1));
        const isUnder = next.search(/\S/) > indent && !ENTRY.test(next) && !/[{[(,]$/.test(written);
        if (!last.endsWith('\\') && !(isBlock ? !next.trim() || next.search(/\S/) > indent : isUnder)) break;
        last = next;
      }
      if (isBlock) value[0] += written.length;
    }
    settings.push({ key, keyRange: [start + lead.length, start + lead.length + key.length], value, children: [] });
  }
  return settings;
}

function indexOfUnescaped(text: string, closer: string, from: number): number {
  for (let at = from; at < text.length; at++) {
    if (text[at] === '\\' && closer === '"') at++;
    else if (text.startsWith(closer, at)) return at;
  }
  return text.length;
}
