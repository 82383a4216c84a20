import { createHash } from 'node:crypto';
import type { SymbolId } from '../../../graph/model';
import { extractDocument } from '../../../documents/extract';
import type { DocumentFormat } from '../../../documents/format';
import { formatOfText } from '../../../documents/registry';
import { noConstructs, parseFile, readConstructs } from '../../../languages/extract';
import { languageOf } from '../../../languages/registry';
import type { SyntaxTree } from '../../../syntax/node';
import type { SourceParser } from '../../../syntax/parser';
import { directivesOf } from './directives';
import type { Constructs } from '../../../facts/constructs/constructs';
import { descendantsOf } from '../../../facts/constructs/syntax';
import type { Range } from '../../../common/ranges';
import { TokenStreams } from './token-streams';

/** Hashes that ignore comments, layout and nested symbols. A file's header is its imports, its body its other code. */
export interface Fingerprint {
  header: string;
  body: string;
  /** The header from the name on, without white space. It tells overloads apart whatever their modifiers. */
  afterName: string;
  /** For an enum member or a constant, the value that it gets from its position. */
  impliedValue?: string;
}

export interface FileFingerprint {
  symbols: Map<SymbolId, Fingerprint>;
  /** What did not parse. The range of a missing token is empty. */
  errors: Range[];
  /** First and last offsets of comments and docstrings, and of import statements. */
  comments: Range[];
  imports: Range[];
  constructs: Constructs;
}

/** The hash of a header or body that holds no code. */
export const NO_CODE = '';

/** Runs in a parser thread. */
export async function fingerprintFile(parser: SourceParser, path: string, text: string): Promise<FileFingerprint> {
  const format = formatOfText(path, text);
  if (format) return fingerprintDocument(format, parser, path, text);
  const tree = await parseFile(parser, path, text);
  const language = languageOf(path)!;
  const facts = language.syntax.extract(path, tree);
  const streams = new TokenStreams(tree, facts, language.syntax);
  const tokens = streams.read();
  const directives = directivesOf(tree, facts);
  for (const [{ text }, owner] of directives) tokens.get(owner)!.body.push(text.trim());
  for (const { start, end, condition } of language.syntax.conditionalsIn?.(tree) ?? []) {
    for (const [{ at, index }, { body }] of tokens) if (index && start <= at && at < end) body.push(condition);
  }
  const obeyed = new Set(directives.map(([{ start }]) => start));
  const comments = streams.comments.filter(([start]) => !obeyed.has(start));
  const errors = errorsOf(tree);
  // A missing token or a wrong indentation leaves no trace in the streams, but stops the file from loading.
  if (errors.some(([start, end]) => start === end)) tokens.get(facts.symbols[0]!)!.body.push('syntax error');
  const constructs = readConstructs(language, tree);
  const members = new Map(constructs.enumerations.flatMap((each) => each.members.map((member) => [member.at, member])));
  const symbols = new Map<SymbolId, Fingerprint>();
  for (const [{ id, at, index, spans }, { header, body }] of tokens) {
    const impliedValue = index ? members.get(at)?.impliedValue : undefined;
    const headerEnd = spans.find(({ start, end }) => start <= at && at < end)?.bodyStart ?? at;
    const afterName = text.slice(at, headerEnd).replace(/\s+/g, '');
    symbols.set(id, { header: hash(header), body: hash(body), afterName, impliedValue });
  }
  return { symbols, errors, comments, imports: streams.imports, constructs };
}

async function fingerprintDocument(
  format: DocumentFormat,
  parser: SourceParser,
  path: string,
  text: string,
): Promise<FileFingerprint> {
  const facts = await extractDocument(format, parser, path, text);
  const { tokens, comments, errors } = await format.syntax.tokenize(path, text);
  // Stream 2n is the header of symbol n, and 2n + 1 its body. Symbols are in source order, so inner ones are written last.
  const streams = Array.from({ length: 2 * facts.symbols.length }, (): string[] => []);
  const streamAt = new Uint32Array(text.length + 1).fill(1);
  for (const { index, spans } of facts.symbols.slice(1)) {
    for (const { start, bodyStart, end } of spans)
      streamAt.fill(2 * index, start, bodyStart).fill(2 * index + 1, bodyStart, end);
  }
  for (const token of tokens) streams[streamAt[token.start]!]!.push(token.text);
  const symbols = new Map(
    facts.symbols.map(({ id, index }): [SymbolId, Fingerprint] => {
      const [header, body] = [streams[2 * index]!, streams[2 * index + 1]!];
      return [id, { header: hash(header), body: hash(body), afterName: header.join('') }];
    }),
  );
  return { symbols, errors, comments, imports: [], constructs: noConstructs() };
}

function errorsOf({ root, errors }: SyntaxTree): Range[] {
  const ends = new Map<number, number>();
  for (const { type, start, end } of errors.length ? descendantsOf(root) : []) {
    if (type === 'ERROR' && !ends.has(start)) ends.set(start, end);
  }
  return errors.map((start) => [start, ends.get(start) ?? start]);
}

function hash(tokens: readonly string[]): string {
  return tokens.length ? createHash('sha1').update(JSON.stringify(tokens)).digest('base64') : NO_CODE;
}
