import { SymbolFlag } from '../../../graph/model';
import type { FileFacts, Span, SymbolFacts } from '../../../facts/facts';
import type { Syntax } from '../../../languages/language';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import type { Range } from '../../../common/ranges';
import { groupBy } from '../../../common/collections';
import { codeOf } from '../../../syntax/code';

/** A syntax tree in postfix order: tokens, and after the parts of a node its type and their number. */
export interface Streams {
  header: string[];
  body: string[];
}

interface Region extends Span {
  streams: Streams;
  outer: Region | undefined;
}

const KEYWORD = /^[a-z]+$/;
const NONE: readonly Region[] = [];

/**
 * Distributes a file's tokens among its symbols, each token to the innermost symbol. The tree's shape is recorded with
 * them, so that indentation counts where it has a meaning. A node with one child adds nothing to the stream, so
 * optional parentheses do not count.
 */
export class TokenStreams {
  /** Both are filled by `read`, in source order. */
  readonly comments: Range[] = [];
  readonly imports: Range[] = [];
  private readonly streams = new Map<SymbolFacts, Streams>();
  private readonly regions: Region[] = [];
  /** For each offset, the index of the innermost region. */
  private readonly regionAt: Uint32Array;
  private readonly importStatements: Set<SyntaxNode>;

  constructor(
    private readonly tree: SyntaxTree,
    facts: FileFacts,
    private readonly syntax: Syntax,
  ) {
    this.regionAt = new Uint32Array(tree.text.length + 1);
    this.importStatements = importStatementsOf(tree.root, facts, syntax);
    const constructors = groupBy(
      facts.symbols.filter(({ kind }) => kind === 'constructor'),
      ({ parent }) => parent,
    );
    const spans = facts.symbols.flatMap((symbol) => {
      const streams: Streams = { header: [], body: [] };
      this.streams.set(symbol, streams);
      if (symbol.flags & SymbolFlag.Assigned) return [];
      // A field that a constructor's parameter declares changes with it, so both have its tokens.
      const parameter = parameterThatDeclares(symbol, constructors.get(symbol.parent) ?? [], tree.root);
      if (parameter) {
        streams.header.push(codeOf(parameter));
        return [];
      }
      const own = symbol.index ? symbol.spans : [{ start: 0, bodyStart: 0, end: Infinity }];
      return own.map((span) => ({ ...span, streams }));
    });
    for (const span of spans.sort((a, b) => a.start - b.start || b.end - a.end)) {
      const outer = this.regions[this.regionAt[span.start]!];
      // In `const { a, b } = f()` two symbols have one span, and its tokens are those of both.
      if (outer?.start === span.start && outer.end === span.end) Object.assign(span.streams, outer.streams);
      else this.regionAt.fill(this.regions.push({ ...span, outer }) - 1, span.start, span.end);
    }
  }

  read(): Map<SymbolFacts, Streams> {
    this.visit(this.tree.root, undefined);
    return this.streams;
  }

  /** Returns the symbols that the node declares, if it does nothing else. */
  private visit(node: SyntaxNode, imports: string[] | undefined): readonly Region[] {
    if (this.isSkipped(node)) {
      if (node.isExtra || node.children.length) this.comments.push([node.start, node.end]);
      return NONE;
    }
    const region = this.regionAround(node.start, node.end);
    if (!region.outer && this.importStatements.has(node)) {
      imports = region.streams.header;
      this.imports.push([node.start, node.end]);
    }
    const stream = region.outer || !imports ? streamOf(region, node.start, node.end) : imports;
    if (node.parts.length && !this.syntax.isOneToken?.(node)) return this.visitParts(node, region, stream, imports);
    const text = this.syntax.tokenText?.(node) ?? node.text;
    if (text) (stream ?? region.streams.header).push(`${node.type} ${text}`);
    return NONE;
  }

  /** `stream` is undefined for a node that runs from a header into its body. */
  private visitParts(
    node: SyntaxNode,
    region: Region,
    stream: string[] | undefined,
    imports: string[] | undefined,
  ): readonly Region[] {
    const own = stream ?? [];
    const mark = own.length;
    const declared: Region[] = [];
    const keywords: string[] = [];
    const isBraced = node.parts[0]!.type === '{';
    const declaresFields = this.syntax.isFieldList?.(node) ?? false;
    let onlyDeclares = true;
    let count = 0;
    let position = node.start;
    for (const part of node.parts) {
      const length = own.length;
      this.keepUnparsed(position, part.start);
      position = part.end;
      const isSeparator = part.type === ',' || part.type === ';';
      // Between braces, separators add nothing to the tree's shape, and they are added and removed with members.
      if (isSeparator && (isBraced || declaresFields)) continue;
      const inner = this.regionAround(part.start, part.end);
      const within = this.visit(part, imports);
      if (inner === region) declared.push(...within);
      else if (!this.isSkipped(part)) declared.push(inner);
      if (own.length === length) continue;
      count++;
      if (!part.isNamed && KEYWORD.test(part.type)) keywords.push(part.type);
      else if (!isSeparator) onlyDeclares = false;
    }
    this.keepUnparsed(position, node.end);

    if (stream && declared.length && (onlyDeclares || declaresFields)) {
      // `export const` or a type in front of declarations belongs to what they declare, not to the code around them.
      const written = own.splice(mark);
      const shared = declaresFields ? written : keywords;
      for (const { streams } of new Set(declared)) streams.header.unshift(...shared);
      return declared;
    }
    // A field gives the same tokens whether it is declared alone or in a list.
    if (declaresFields) return NONE;
    if (count > 1 || (!count && this.hasOnlyInertTokens(node))) own.push(`${count}/${node.type}`);
    return NONE;
  }

  /** Text that no token covers: the parser's hidden tokens, and what was masked from it. */
  private keepUnparsed(start: number, end: number): void {
    const text = start < end ? this.tree.text.slice(start, end) : '';
    if (!/[^\s\\]/.test(text)) return;
    const region = this.regionAround(start, end);
    (streamOf(region, start, end) ?? region.streams.header).push(` ${text}`);
  }

  /** Two quotes are inert, but the empty string that they make is not. */
  private hasOnlyInertTokens({ parts }: SyntaxNode): boolean {
    return parts.every((part) => !part.isExtra && !part.parts.length && this.isSkipped(part));
  }

  private isSkipped(node: SyntaxNode): boolean {
    return (node.isExtra && !this.syntax.isCode?.(node)) || node.start === node.end || this.syntax.isInert(node);
  }

  private regionAround(start: number, end: number): Region {
    let region = this.regions[this.regionAt[start]!]!;
    while (region.end < end) region = region.outer!;
    return region;
  }
}

function parameterThatDeclares(
  { kind, spans }: SymbolFacts,
  constructors: readonly SymbolFacts[],
  root: SyntaxNode,
): SyntaxNode | undefined {
  const { start, end } = spans[0]!;
  const isInHeader = (span: Span): boolean => span.start <= start && end <= span.bodyStart;
  if (kind !== 'field' || !constructors.some((each) => each.spans.some(isInHeader))) return undefined;
  let node: SyntaxNode | undefined = root;
  while (node && node.start < start) node = node.children.find((child) => start < child.end);
  return node;
}

function streamOf({ streams, bodyStart }: Region, start: number, end: number): string[] | undefined {
  return start >= bodyStart ? streams.body : end <= bodyStart ? streams.header : undefined;
}

/** The statements of a file's top-level code that import or re-export, and name nothing else. */
function importStatementsOf(root: SyntaxNode, { references }: FileFacts, syntax: Syntax): Set<SyntaxNode> {
  const imports = new Set<SyntaxNode>();
  const others = new Set<SyntaxNode>();
  for (const { role, at, from } of references) {
    const statement = from.index ? undefined : statementAt(root, at, syntax);
    if (statement) (role === 'import' ? imports : others).add(statement);
  }
  for (const statement of others) imports.delete(statement);
  return imports;
}

function statementAt(root: SyntaxNode, offset: number, syntax: Syntax): SyntaxNode | undefined {
  let statement: SyntaxNode | undefined;
  for (let node: SyntaxNode | undefined = root; node; node = node.children.find(({ end }) => offset < end)) {
    if (node.start > offset) break;
    if (syntax.isStatement(node)) statement = node;
  }
  return statement;
}
