// The code that names a file which is not indexed: a template, an embedded file, data for a test.
import type { MentionSite } from '../../graph/graph';
import type { PackedFile } from '../../graph/packed/packed-file';
import type { Snapshot } from '../../indexing/snapshot';
import { folderOf, foldersUpTo, joinPath } from '../../linker/tracking/project';
import { perGraph } from '../../graph/per-graph';
import { globTest } from '../../runners/paths';
import { compareNodes } from '../symbols/symbols';

const GLOB = /[*?{[]/;
const LEADING_DOTS = /^(\.{0,2}\/)+/;

const stringsOf = perGraph((graph): MentionSite[] =>
  graph
    .files()
    .flatMap(({ path, mentions }) =>
      mentions.flatMap((use) => (use.source === 'string' ? { from: graph.nodeIn(path, use.from), use } : [])),
    ),
);

/** The strings that name this file: by the end of its path, by a folder that holds it, or by a glob. Sorted. */
export function readersOf({ graph, folders }: Snapshot, path: string): MentionSite[] {
  const top = folders.topOf(path) ?? '';
  return stringsOf(graph)
    .filter(({ from: { file }, use }) =>
      // In another folder only a path that leads here names this file.
      folders.topOf(file.path) === top
        ? namesFile(use.name, file, path, top)
        : foldersUpTo(folders.topOf(file.path)!, file.path).some(
            (start) => folders.normalize(joinPath(start, use.name)) === path,
          ),
    )
    .sort((a, b) => compareNodes(a.from, b.from) || a.use.line - b.use.line || a.use.column - b.use.column);
}

/** Whether a string ends in the file's own name, as opposed to naming a folder or a pattern. */
export function namesFileItself(text: string, path: string): boolean {
  const tail = text.replace(LEADING_DOTS, '');
  return tail.includes('.') && `/${path}`.endsWith(`/${tail}`);
}

function namesFile(text: string, { path: writtenIn, mentions }: PackedFile, path: string, top: string): boolean {
  const tail = text.replace(LEADING_DOTS, '');
  if (!tail) return false;
  if (namesFileItself(text, path)) return true;
  const isGlob = GLOB.test(tail);
  if (!isGlob && !`/${path}`.includes(`/${tail.replace(/\/$/, '')}/`) && !path.endsWith(tail)) return false;
  // A single word counts as a folder only if the folder is beside the code's file, or that file spells the extension
  // too.
  const extension = path.slice(path.lastIndexOf('.'));
  const hasExtension = (): boolean => !isGlob && mentions.some(({ name }) => name.replace(/^[*/]+/, '') === extension);
  const starts = tail.includes('/') || hasExtension() ? foldersUpTo(top, writtenIn) : [folderOf(writtenIn)];
  return starts.some((start) => {
    const named = joinPath(start, text);
    if (!isGlob) return path === named || path.startsWith(`${named}/`);
    return /\w/.test(tail) && (text !== tail || path.startsWith(start)) && globTest([named, `${named}/**`])(path);
  });
}
