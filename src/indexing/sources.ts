// Brings a project's facts up to date with the text of its source files.
//
// Parsing happens in the parser threads, through `extract`. Several "lanes" take paths from one queue, and each reads a
// file, waits for its facts and takes the next. That keeps the threads busy with few texts in memory at a time.
import { hashOf } from '../common/hash';
import { documentFormatOf, hostLanguageOf } from '../documents/registry';
import { UnparsableError } from '../syntax/limits';
import type { ExtractedFile } from './file-links';
import type { Project, Refusal } from './project';
import { isMinified, type Content } from './scan/source-text';
import { Turns } from './turns';

export type Extract = (path: string, text: string) => Promise<Omit<ExtractedFile, 'hash'>>;

/** Enough to keep every parser thread busy. */
const FILES_IN_FLIGHT = 36;
/** How long the lanes may run before they yield to the event loop, where a cancellation can arrive. */
const TURN_MS = 25;

export interface SourceUpdate {
  /** Every source file of the workspace. It is a new list whenever they change. */
  sources: readonly string[];
  /** Those of them that may have changed. */
  suspects: readonly string[];
  read(path: string): Content | undefined;
  extract: Extract;
  signal?: AbortSignal;
  /** Called when the project is up to date with this content of the file. */
  onSettled?(path: string, content: Content | undefined): void;
}

function preludesFor(sources: readonly string[]): Map<string, string> {
  const languages = new Set(sources.map((path) => hostLanguageOf(path)));
  const preludes = [...languages].flatMap(({ prelude }) => (prelude.base ? [prelude.base, prelude] : prelude));
  return new Map(preludes.map(({ path, text }) => [path, text]));
}

async function sourceOf(path: string, text: string, hash: string, extract: Extract): Promise<ExtractedFile | Refusal> {
  try {
    return { hash, ...(await extract(path, text)) };
  } catch (error) {
    if (error instanceof UnparsableError) return { hash, reason: error.message };
    throw error;
  }
}

function dropAllBut(wanted: ReadonlySet<string>, project: Project): void {
  const { files, refusals } = project.state;
  for (const path of [...files.keys(), ...refusals.keys()]) if (!wanted.has(path)) project.setSource(path, undefined);
}

/** The list of sources of each project's last finished update. While it is the same, no file can have come or gone. */
const completed = new WeakMap<Project, readonly string[]>();

/** Parses the files whose text differs from what the project holds. A cancellation keeps the files that are done. */
export async function updateSources(project: Project, update: SourceUpdate): Promise<{ parsed: number }> {
  const { sources, suspects, read, extract, signal, onSettled } = update;
  const isNewList = completed.get(project) !== sources;
  const preludes = isNewList ? preludesFor(sources) : new Map<string, string>();
  if (isNewList) {
    completed.delete(project);
    dropAllBut(new Set([...sources, ...preludes.keys()]), project);
  }

  let parsed = 0;
  const turns = new Turns(TURN_MS, signal);
  const settle = async (path: string): Promise<void> => {
    const content = read(path);
    const text = content?.text;
    const hash = text === undefined ? undefined : hashOf(text);
    const recognizes = documentFormatOf(path)?.recognizes;
    if (content && recognizes && !recognizes(text ?? '')) {
      project.setSource(path, { hash, reason: '' });
    } else if (text === undefined) {
      project.setSource(path, content && { hash, reason: content.failure! });
    } else if (hash !== project.hash(path)) {
      const isParsed = !isMinified(path, text);
      if (isParsed) parsed++;
      project.setSource(
        path,
        isParsed ? await sourceOf(path, text, hash!, extract) : { hash, reason: 'it is minified' },
      );
    }
    onSettled?.(path, content);
  };
  const waiting = suspects.values();
  const lane = async (): Promise<void> => {
    for (const path of waiting) {
      signal?.throwIfAborted();
      await settle(path);
      await turns.pauseIfDue();
    }
  };
  const addPrelude = async ([path, text]: [string, string]): Promise<void> => {
    if (!project.state.files.has(path)) project.setSource(path, { hash: hashOf(text), ...(await extract(path, text)) });
  };

  // Every lane ends before a failure is passed on, so that none writes to the project afterwards.
  const lanes = [...[...preludes].map(addPrelude), ...suspects.slice(0, FILES_IN_FLIGHT).map(lane)];
  const outcomes = await Promise.allSettled(lanes);
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  completed.set(project, sources);
  return { parsed };
}
