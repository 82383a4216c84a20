// Threads that help the engine to link a large update.
//
// Linking a file is a pure function of the project, so any thread with a copy of the project gets the same bytes. The
// engine goes through the files from the first one on, and the threads from the last one back, each through its share.
// The engine skips the files whose links have arrived, and stops the threads when it has none left. So it never waits
// for a thread, and one that is slow or fails costs only time.
import os from 'node:os';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf } from '../common/errors';
import type { FolderList } from '../common/folders';
import { EncodedFile, type FileLinks } from './file-links';
import type { Project, ProjectState } from './project';
import type { GlobsByFolder } from './scan/globs';
import type { Content } from './scan/source-text';

export interface LinkThreadLimits {
  maxThreads: number;
  /** One thread is started for each so many bytes of encoded facts to link. */
  bytesPerThread: number;
}

/**
 * Each thread compiles the linker and decodes the much-used files for itself, which is worth it from a few megabytes
 * of facts.
 */
const DEFAULT_LIMITS: LinkThreadLimits = {
  maxThreads: Math.min(3, os.availableParallelism() - 1),
  bytesPerThread: 4 * 2 ** 20,
};
const RESOURCE_LIMITS = { maxOldGenerationSizeMb: 768 };
/** Neighbours mostly import the same files, so a thread's share is made of runs of this many. */
const FILES_PER_RUN = 64;

/** What a thread needs, beside the project, to see the workspace as the engine does. */
export interface LinkWorkspace {
  folders: FolderList;
  unsaved: ReadonlyMap<string, Content>;
  /** The setting of that name. */
  testFiles: GlobsByFolder;
}

export interface LinkThreadOptions {
  assetsFolder: string;
  workspace: LinkWorkspace;
  limits?: Partial<LinkThreadLimits>;
  onLog(message: string): void;
}

export interface LinkThreadData extends LinkWorkspace {
  state: ProjectState;
  /** The files to link, in this order. */
  share: string[];
}

export interface FromLinkThread {
  linked: (Omit<FileLinks, 'file'> & { path: string; bytes: Uint8Array })[];
  /** Of the configuration files that the thread has read since its last message. */
  textHashes: [path: string, hash: string][];
}

/** Starts as many threads as pay for `paths`, which may be none. Returns a function that stops them. */
export function startLinkThreads(
  project: Project,
  paths: readonly string[],
  { assetsFolder, workspace, limits, onLog }: LinkThreadOptions,
  onLinked: (path: string, links: FileLinks) => void,
): () => void {
  const { maxThreads, bytesPerThread } = { ...DEFAULT_LIMITS, ...limits };
  const count = Math.min(maxThreads, Math.floor(project.factsBytes(paths) / bytesPerThread));
  if (count < 1) return () => undefined;

  let isStopped = false;
  const receive = ({ linked, textHashes }: FromLinkThread): void => {
    if (isStopped) return;
    for (const [path, hash] of textHashes) project.noteTextHash(path, hash);
    for (const { path, bytes, ...rest } of linked) onLinked(path, { ...rest, file: new EncodedFile(bytes) });
  };
  const state = sharedStateOf(project);
  const workers = Array.from({ length: count }, (_, index) => {
    const share = paths.toReversed().filter((_, at) => Math.floor(at / FILES_PER_RUN) % count === index);
    const workerData: LinkThreadData = { ...workspace, state, share };
    const script = path.join(assetsFolder, 'link-worker.js');
    return new Worker(script, { workerData, resourceLimits: RESOURCE_LIMITS, execArgv: [] })
      .on('message', receive)
      .on('error', (error) => onLog(`A linker thread failed (${messageOf(error)}), so indexing takes longer.`));
  });
  return () => {
    isStopped = true;
    for (const worker of workers) void worker.terminate();
  };
}

/** Moves the facts into shared memory, so that they are held once, however many threads read them. */
function sharedStateOf({ state: { paths, files, refusals } }: Project): ProjectState {
  const size = [...files.values()].reduce((sum, { facts }) => sum + facts.length, 0);
  const shared = new Uint8Array(new SharedArrayBuffer(size));
  let end = 0;
  for (const file of files.values()) {
    shared.set(file.facts, end);
    file.facts = shared.subarray(end, (end += file.facts.length));
  }
  return { paths, files, refusals, textHashes: new Map() };
}
