import type { StoredFile, StoredIndex } from '../store/cache-file';
import { fromStored, sealLinks, toStored, type ExtractedFile, type FileLinks, type LinkSummary } from './file-links';
import { LinkedProject } from './linked-project';
import { Project, type Refusal, type TextReader } from './project';
import type { Stamp } from './scan/scan';

/** What an indexer needs to go on where another stopped. */
export interface SavedIndex {
  linked: LinkedProject;
  /** The stamp that each file had when it was last read. */
  verified: Map<string, Stamp>;
  /** The setting that the links were made with. */
  testFiles: readonly string[];
}

type Entries<Value> = [path: string, value: Value][];

/** The rest of an index, beside its files' blobs. It is stored as JSON. */
interface Manifest {
  paths: readonly string[];
  refusals: Entries<Refusal>;
  textHashes: Entries<string>;
  verified: Entries<Stamp>;
  testFiles: readonly string[];
  /** In the order of the stored files. A language's prelude has no summary. */
  provides: string[][];
  summaries: (LinkSummary | null)[];
}

export function storedFile({ project, links }: LinkedProject, path: string): StoredFile {
  const file = project.state.files.get(path)!;
  return toStored(path, file, links.get(path) ?? sealLinks(file.hash, {}));
}

export function packIndex({ linked, verified, testFiles }: SavedIndex): StoredIndex {
  const { paths, files, refusals, textHashes } = linked.project.state;
  const stored = [...files.keys()].sort();
  const manifest: Manifest = {
    paths,
    refusals: [...refusals],
    textHashes: [...textHashes],
    verified: [...verified],
    testFiles,
    provides: stored.map((path) => files.get(path)!.provides),
    summaries: stored.map((path) => linked.links.get(path)?.summary ?? null),
  };
  return { files: stored.map((path) => storedFile(linked, path)), manifest };
}

export function unpackIndex(stored: StoredIndex, readText: TextReader): SavedIndex {
  const { paths, refusals, textHashes, verified, testFiles, provides, summaries } = stored.manifest as Manifest;
  const files = new Map<string, ExtractedFile>();
  const links = new Map<string, FileLinks>();
  stored.files.forEach((file, index) => {
    // The file itself, as a copy would read its facts.
    files.set(file.path, Object.assign(file, { provides: provides[index]! }));
    const summary = summaries[index];
    if (summary) links.set(file.path, fromStored(file, summary));
  });
  const project = new Project(readText, { paths, files, refusals: new Map(refusals), textHashes: new Map(textHashes) });
  return { linked: new LinkedProject(project, links), verified: new Map(verified), testFiles };
}
