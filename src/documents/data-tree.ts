// One tree with offsets for JSON and YAML. JSON is YAML too, but its own parser is many times as fast.
import { parseTree, type Node as JsonNode, type ParseError } from 'jsonc-parser';
import type * as Yaml from 'yaml';
import type { Range } from '../common/ranges';

export interface Node {
  /** Empty for the root and for an item of a list. */
  key: string;
  /** Where its key starts, or else its value. */
  start: number;
  end: number;
  /** Of a scalar. */
  text?: string;
  /** Of a mapping or a list. */
  children: Node[];
  /** For an alias of YAML, the offset of the value that it repeats. */
  repeats?: number;
}

interface Tree {
  root: Node;
  errors: Range[];
}

export const childOf = (node: Node | undefined, key: string): Node | undefined =>
  node?.children.find((child) => child.key === key);

export async function parseDocument(path: string, text: string): Promise<Tree> {
  return /\.json$/i.test(path) ? fromJson(text) : fromYaml(text, await import('yaml'));
}

function fromJson(text: string): Tree {
  const problems: ParseError[] = [];
  const convert = (node: JsonNode | undefined, start = node?.offset ?? 0, key = ''): Node => {
    const end = node ? node.offset + node.length : start;
    if (!node?.children) return { key, start, end, text: String(node?.value), children: [] };
    const children = node.children.map((child) =>
      child.type === 'property'
        ? convert(child.children![1], child.offset, String(child.children![0]!.value))
        : convert(child),
    );
    return { key, start, end, children };
  };
  const root = convert(parseTree(text, problems, { allowTrailingComma: true }));
  return { root, errors: problems.map(({ offset, length }) => [offset, offset + length]) };
}

function fromYaml(text: string, yaml: typeof Yaml): Tree {
  const document = yaml.parseDocument(text, { uniqueKeys: false, prettyErrors: false });
  const anchors = new Map<string, number>();
  const convert = (value: unknown, keyStart?: number, key = ''): Node => {
    const [own = keyStart ?? 0, last = own] = (yaml.isNode(value) && value.range) || [];
    const node: Node = { key, start: keyStart ?? own, end: last, children: [] };
    if (yaml.isAlias(value)) return { ...node, text: `*${value.source}`, repeats: anchors.get(value.source) };
    if (yaml.isNode(value) && value.anchor) anchors.set(value.anchor, own);
    if (!yaml.isCollection(value)) return { ...node, text: String(yaml.isScalar(value) ? value.value : null) };
    node.children = value.items.map((item) =>
      yaml.isPair(item) && yaml.isScalar(item.key)
        ? convert(item.value, item.key.range?.[0], String(item.key.value))
        : convert(item),
    );
    // The range of a block takes in the blank lines and the indentation after it.
    if (!value.flow) node.end = node.children.at(-1)?.end ?? node.end;
    return node;
  };
  return { root: convert(document.contents), errors: document.errors.map(({ pos }) => pos) };
}
