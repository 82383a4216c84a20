// The script of a linker thread, which `link-threads.ts` starts. It links its share of the files and ends.
import { parentPort, workerData } from 'node:worker_threads';
import { Folders } from '../common/folders';
import { FileLinker } from './file-linker';
import type { FromLinkThread, LinkThreadData } from './link-threads';
import { Project } from './project';
import { matcherOfFolders } from './scan/globs';
import { readContent } from './scan/source-text';

/** Where the engine meets this thread, it links again what it has not yet been sent. */
const MESSAGE_INTERVAL_MS = 20;

async function linkShare({ folders, unsaved, testFiles, state, share }: LinkThreadData): Promise<void> {
  const readText = (path: string): string | undefined => (unsaved.get(path) ?? readContent(folders.root, path))?.text;
  const project = new Project(new Folders(folders), readText, state);
  const linker = new FileLinker(project, { isTestFile: await matcherOfFolders(testFiles) });
  let linked: FromLinkThread['linked'] = [];
  let sentHashes = 0;
  let nextMessage = 0;
  for (const path of share) {
    const { file, ...rest } = linker.link(path);
    linked.push({ ...rest, path, bytes: file.bytes });
    if (performance.now() < nextMessage && path !== share.at(-1)) continue;
    const textHashes = [...state.textHashes].slice(sentHashes);
    parentPort!.postMessage({ linked, textHashes } satisfies FromLinkThread);
    linked = [];
    sentHashes += textHashes.length;
    nextMessage = performance.now() + MESSAGE_INTERVAL_MS;
  }
}

void linkShare(workerData as LinkThreadData);
