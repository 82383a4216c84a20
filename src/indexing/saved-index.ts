import type { StoredFile, StoredIndex } from '../store/cache-file';
import { decode } from '../store/decode';
import { encodeTree } from '../store/encode';
import { fromStored, sealLinks, toStored, type ExtractedFile, type FileLinks, type LinkSummary } from './file-links';
import { LinkedProject } from './linked-project';
import { Project, type ProjectState, type TextReader } from './project';
import type { Stamp } from './scan';

/** What an indexer needs to go on where another stopped. */
export interface SavedIndex {
  linked: LinkedProject;
  /** The stamp that each file had when it was last read. */
  verified: Map<string, Stamp>;
  /** The setting that the links were made with. */
  testFiles: readonly string[];
}

interface Manifest extends Omit<ProjectState, 'files'>, Omit<SavedIndex, 'linked'> {
  provides: Map<string, string[]>;
  summaries: Map<string, LinkSummary>;
}

export function storedFile({ project, links }: LinkedProject, path: string): StoredFile {
  const file = project.state.files.get(path)!;
  return toStored(path, file, links.get(path) ?? sealLinks(file.hash, {}));
}

export function packIndex({ linked, verified, testFiles }: SavedIndex): StoredIndex {
  const { files: extracted, ...state } = linked.project.state;
  const provides = new Map<string, string[]>();
  for (const [path, file] of extracted) if (file.provides.length) provides.set(path, file.provides);
  const files = [...extracted.keys()].sort().map((path) => storedFile(linked, path));
  const summaries = new Map(Array.from(linked.links, ([path, { summary }]) => [path, summary]));
  return { files, manifest: encodeTree({ ...state, verified, testFiles, provides, summaries } satisfies Manifest) };
}

export function unpackIndex(stored: StoredIndex, readText: TextReader): SavedIndex {
  const { provides, summaries, verified, testFiles, ...state } = decode<Manifest>(stored.manifest);
  const files = new Map<string, ExtractedFile>();
  for (const { path, hash, facts } of stored.files)
    files.set(path, { hash, facts, provides: provides.get(path) ?? [] });
  const project = new Project(readText, { ...state, files });
  const links = new Map<string, FileLinks>();
  for (const file of stored.files) {
    const summary = summaries.get(file.path);
    if (summary) links.set(file.path, fromStored(file, summary));
  }
  return { linked: new LinkedProject(project, links), verified, testFiles };
}
