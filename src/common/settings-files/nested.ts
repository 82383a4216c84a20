// Reads YAML and JSON into flat keys. The parsers load on first use.
import type * as Jsonc from 'jsonc-parser';
import type * as Yaml from 'yaml';
import type { Range } from '../ranges';
import { withConditions, type Entry, type SettingsFile } from './entries';

type Entries = Omit<Entry, 'condition'>[];

/** Maven replaces `@name@` when it copies the file, and YAML lets no plain value start with that sign. */
const BUILD_PLACEHOLDER = /(?<=[:-] +)@(?=[\w.-]+@)/g;

export function readYaml(written: string): SettingsFile {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const yaml = require('yaml') as typeof Yaml;
  const text = written.replace(BUILD_PLACEHOLDER, '_');
  const options = { uniqueKeys: false, prettyErrors: false, schema: 'failsafe' };
  const documents = [...yaml.parseAllDocuments(text, options)];
  const errors = documents.flatMap((document) => document.errors.map(({ pos }): Range => [pos[0], pos[1]]));

  const entriesOf = (node: unknown, outer: readonly string[], document: Yaml.Document): Entries =>
    (yaml.isMap(node) ? node.items : []).flatMap(({ key: name, value }): Entries => {
      if (!yaml.isScalar(name) || !name.range) return [];
      // What `<<` merges in belongs to the mapping around it.
      const path = name.value === '<<' && outer.length ? outer : [...outer, String(name.value)];
      if (yaml.isMap(value) && value.items.length) return entriesOf(value, path, document);
      const [start, keyEnd] = name.range;
      const last = (yaml.isNode(value) && value.range?.[1]) || keyEnd;
      const end = Math.max(keyEnd + 1, start + text.slice(start, last).trimEnd().length);
      const content = contentOf(value, document, [start, end]);
      const isSection = typeof content === 'object' && content !== null;
      return [{ key: path.join('.'), start, keyEnd, end, value: JSON.stringify(content), isSection }];
    });
  const contentOf = (node: unknown, document: Yaml.Document, range: Range): unknown => {
    try {
      const content: unknown = yaml.isNode(node) ? node.toJS(document) : null;
      return JSON.parse(JSON.stringify(content ?? null));
    } catch {
      // An alias has no anchor, holds itself, or expands beyond the parser's limit.
      errors.push(range);
      return null;
    }
  };
  const entries = withConditions(documents.map((document) => entriesOf(document.contents, [], document)));
  return { entries, comments: [], errors: errors.sort((a, b) => a[0] - b[0]) };
}

export function readJson(text: string): SettingsFile {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parseTree, getNodeValue } = require('jsonc-parser') as typeof Jsonc;
  const problems: Jsonc.ParseError[] = [];
  const entriesOf = (node: Jsonc.Node | undefined, outer: readonly string[]): Entries =>
    (node?.type === 'object' ? node.children! : []).flatMap(({ children: [name, value] = [] }): Entries => {
      if (!name || !value) return [];
      const path = [...outer, String(name.value)];
      if (value.type === 'object' && value.children!.length) return entriesOf(value, path);
      const place = { start: name.offset, keyEnd: name.offset + name.length, end: value.offset + value.length };
      return [
        { key: path.join('.'), ...place, value: JSON.stringify(getNodeValue(value)), isSection: !!value.children },
      ];
    });
  const root = parseTree(text, problems, { allowTrailingComma: true, allowEmptyContent: true });
  const errors = problems.map(({ offset, length }): Range => [offset, offset + length]);
  return { entries: withConditions([entriesOf(root, [])]), comments: [], errors };
}
