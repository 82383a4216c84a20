import { fingerprintFile } from '../analysis/changes/compare/fingerprint';
import { codeOf, messageOf } from '../common/errors';
import type { Extract } from '../indexing/sources';
import { extractFile, lowerFile } from '../languages/extract';
import { UnparsableError, type SourceParser } from '../syntax/parser';
import { encodeFacts } from '../facts/codec/encoder';
import { generatedKeysOf } from '../facts/generated';
import { reportLostCharacters } from '../facts/lost-characters';
import { extractDocument } from '../documents/extract';
import { extendHost, keysOfInlineDocuments } from '../documents/inline';
import { formatOfText } from '../documents/registry';

type Job = (parser: SourceParser, path: string, text: string) => Promise<unknown>;

/** The work that needs a syntax tree, and so runs in the parser threads. Results are plain data. */
const jobs = {
  async extract(parser, path, text): ReturnType<Extract> {
    const format = formatOfText(path, text);
    const extracted = await (format
      ? extractDocument(format, parser, path, text)
      : extractFile(parser, path, text, extendHost));
    const facts = reportLostCharacters(extracted, text);
    facts.provides.push(...generatedKeysOf(path, text), ...(format ? [] : keysOfInlineDocuments(text)));
    return { facts: encodeFacts(facts), provides: facts.provides };
  },
  fingerprint: fingerprintFile,
  lower: lowerFile,
} satisfies Record<string, Job>;

export type JobName = keyof typeof jobs;
export type JobResult<Name extends JobName> = Awaited<ReturnType<(typeof jobs)[Name]>>;

export interface JobRequest {
  name: JobName;
  path: string;
  text: string;
}

export type JobOutcome =
  | { kind: 'done'; result: unknown }
  /**
   * `unparsable`: skip the file. `trapped`: WebAssembly crashed, so replace the thread. `broken`: the installation is at
   * fault, as when a grammar is missing, so fail the question.
   */
  | { kind: 'unparsable' | 'trapped' | 'broken'; message: string };

export interface JobRunner {
  /** Rejects with an `UnparsableError` if the file is past a limit. */
  run<Name extends JobName>(name: Name, path: string, text: string): Promise<JobResult<Name>>;
  /** Jobs are on their way. */
  warmUp?(): void;
  dispose(): Promise<void>;
}

export async function performJob(parser: SourceParser, { name, path, text }: JobRequest): Promise<JobOutcome> {
  try {
    return { kind: 'done', result: await jobs[name](parser, path, text) };
  } catch (error) {
    const message = messageOf(error);
    if (error instanceof UnparsableError) return { kind: 'unparsable', message };
    if (error instanceof Error && error.name === 'RuntimeError') return { kind: 'trapped', message };
    if (codeOf(error)) return { kind: 'broken', message };
    return { kind: 'unparsable', message: `it could not be analysed (${message})` };
  }
}
