// Converts between the indexer's objects and the plain data that the store saves and loads.
import { remember } from '../common/collections';
import type { Folders } from '../common/folders';
import { compareText } from '../common/order';
import { toSites, type CodeSymbol, type SymbolId } from '../graph/model';
import { CHANNELS } from '../graph/rows';
import type { JoinedEdgeRow, StoredFile, StoredIndex } from '../store/stored-index';
import { bytesOf, EncodedFile, sealLinks, type ExtractedFile, type FileLinks, type LinkSummary } from './file-links';
import { Joins, type RecordedResults } from './joins/joins';
import { LinkedProject } from './linked-project';
import { Project, type Refusal, type TextReader } from './project';
import type { GlobsByFolder } from './scan/globs';
import type { Stamp } from './scan/scan';

/** What an indexer needs to go on where another stopped. */
export interface SavedIndex {
  linked: LinkedProject;
  /** The stamp that each file had when it was last read. */
  verified: Map<string, Stamp>;
  /** The setting that the links were made with. */
  testFiles: GlobsByFolder;
}

type Entries<Value> = [path: string, value: Value][];

/** The part of an index that belongs to no one file. */
interface Manifest {
  paths: readonly string[];
  refusals: Entries<Refusal>;
  textHashes: Entries<string>;
  verified: Entries<Stamp>;
  testFiles: GlobsByFolder;
  joined: RecordedResults;
}

interface FileSummary {
  provides: string[];
  /** A language's prelude has facts, but is not linked. */
  links: LinkSummary | undefined;
}

export function storedFile({ project, links }: LinkedProject, path: string): StoredFile {
  const { hash, facts, provides } = project.state.files.get(path)!;
  const summary: FileSummary = { provides, links: links.get(path)?.summary };
  const { revision, file, lookups } = links.get(path) ?? sealLinks(hash, {});
  return { path, hash, revision, summary, links: file.bytes, lookups: bytesOf(lookups), facts };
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
    joined: linked.joined,
  };
  return { files: stored.map((path) => storedFile(linked, path)), manifest, joinedEdges: joinedEdgesOf(linked) };
}

function joinedEdgesOf({ joined, links }: LinkedProject): JoinedEdgeRow[] {
  const symbolsByFile = new Map<string, Map<SymbolId, CodeSymbol>>();
  const symbolOf = (id: SymbolId): CodeSymbol | undefined => {
    // A path may have a `#` of its own.
    const paths = [id, ...[...id.matchAll(/#/g)].map(({ index }) => id.slice(0, index))];
    const path = paths.find((each) => links.has(each));
    if (path === undefined) return undefined;
    const read = (): CodeSymbol[] => links.get(path)!.file.get()?.symbols ?? [];
    return remember(symbolsByFile, path, () => new Map(read().map((symbol) => [symbol.id, symbol]))).get(id);
  };
  return CHANNELS.flatMap((channel) =>
    (joined[channel]?.edges ?? []).flatMap(({ kind, from, to, confidence, file, rows }) => {
      if (!rows.length) {
        const symbol = symbolOf(from);
        if (!symbol) return [];
        const { line, column } = symbol;
        return { kind, from, to, confidence, sites: [{ line, column }], channel, file: symbol.file };
      }
      const sites = links.get(file)!.file.get()!.rowsIn(channel).sitesAt(rows);
      return { kind, from, to, confidence, sites: toSites(sites), channel, file };
    }),
  );
}

export function unpackIndex(stored: StoredIndex, folders: Folders, readText: TextReader): SavedIndex {
  const { paths, refusals, textHashes, verified, testFiles, joined } = stored.manifest as Manifest;
  const files = new Map<string, ExtractedFile>();
  const links = new Map<string, FileLinks>();
  // The order of the rows depends on the history of saves, which no answer may.
  for (const file of stored.files.toSorted((a, b) => compareText(a.path, b.path))) {
    const { path, hash, revision, facts } = file;
    const { provides, links: summary } = file.summary as FileSummary;
    files.set(path, { hash, facts, provides });
    const lookups = new Int32Array(file.lookups.buffer, file.lookups.byteOffset, file.lookups.length / 4);
    if (summary) links.set(path, { file: new EncodedFile(file.links), summary, lookups, revision });
  }
  const project = new Project(folders, readText, {
    paths,
    files,
    refusals: new Map(refusals),
    textHashes: new Map(textHashes),
  });
  return { linked: new LinkedProject(project, links, new Joins(joined)), verified: new Map(verified), testFiles };
}
