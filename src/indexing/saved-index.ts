import type { StoredFile, StoredIndex } from '../store/cache-file';
import { decode } from '../store/decode';
import { encodeTree } from '../store/encode';
import { fromStored, sealLinks, toStored, type ExtractedFile, type FileLinks } from './file-links';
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
}

function linksOfPrelude({ hash }: ExtractedFile): FileLinks {
  return sealLinks(hash, { file: undefined, failure: undefined, problems: [] }, new Int32Array());
}

export function storedFile({ project, links }: LinkedProject, path: string): StoredFile {
  const file = project.state.files.get(path)!;
  return toStored(path, file, links.get(path) ?? linksOfPrelude(file));
}

export function packIndex({ linked, verified, testFiles }: SavedIndex): StoredIndex {
  const { files: extracted, ...state } = linked.project.state;
  const provides = new Map<string, string[]>();
  for (const [path, file] of extracted) if (file.provides.length) provides.set(path, file.provides);
  const files = [...extracted.keys()].sort().map((path) => storedFile(linked, path));
  return { files, manifest: encodeTree({ ...state, verified, testFiles, provides } satisfies Manifest) };
}

export function unpackIndex(stored: StoredIndex, readText: TextReader): SavedIndex {
  const { provides, verified, testFiles, ...state } = decode<Manifest>(stored.manifest);
  const files = new Map<string, ExtractedFile>();
  for (const { path, hash, facts } of stored.files)
    files.set(path, { hash, facts, provides: provides.get(path) ?? [] });
  const project = new Project(readText, { ...state, files });
  const links = new Map<string, FileLinks>();
  for (const file of stored.files) if (project.hasFile(file.path)) links.set(file.path, fromStored(file));
  return { linked: new LinkedProject(project, links), verified, testFiles };
}
