import { createHash } from 'node:crypto';
import type { SymbolId } from '../graph/model';
import { parseFile } from '../languages/extract';
import { languageOf } from '../languages/registry';
import type { SourceParser } from '../languages/syntax/parser';
import { TokenStreams, type Range } from './token-streams';

/** Hashes that ignore comments, layout and nested symbols. A file's header is its imports, its body its other code. */
export interface Fingerprint {
  header: string;
  body: string;
}

export interface FileFingerprint {
  symbols: Map<SymbolId, Fingerprint>;
  /** Offsets of what did not parse. */
  errors: readonly number[];
  /** First and last offsets of comments and docstrings, and of import statements. */
  comments: Range[];
  imports: Range[];
}

/** The hash of a header or body that holds no code. */
export const NO_CODE = '';

/** Runs in a parser thread. */
export async function fingerprintFile(parser: SourceParser, path: string, text: string): Promise<FileFingerprint> {
  const tree = await parseFile(parser, path, text);
  const language = languageOf(path)!;
  const streams = new TokenStreams(tree, language.extract(path, tree), language);
  const symbols = new Map<SymbolId, Fingerprint>();
  for (const [{ id }, { header, body }] of streams.read()) symbols.set(id, { header: hash(header), body: hash(body) });
  return { symbols, errors: tree.errors, comments: streams.comments, imports: streams.imports };
}

function hash(tokens: readonly string[]): string {
  return tokens.length ? createHash('sha1').update(JSON.stringify(tokens)).digest('base64') : NO_CODE;
}
