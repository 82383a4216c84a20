// Reads where a build looks for headers from `compile_commands.json`, the compilation database that Clang's tools define.
import { posix } from 'node:path';
import type { Project } from '../../../linker/tracking/project';

/** Paths are relative to the root. Those that lead out of the workspace are left out. */
export interface SearchPath {
  /** Searched only for `#include "…"`, and first. */
  quoted: string[];
  folders: string[];
  /** The headers that are included before the first line. */
  forced: string[];
}

interface Database {
  bySource: Map<string, SearchPath>;
  /** For a header, which has no command of its own. */
  ofAll: SearchPath;
}

const DATABASE = 'compile_commands.json';
const OPTION = /^(-iquote|-isystem|-idirafter|-include|[-/]I|[-/]FI|[-/]external:I)(.*)$/;
const WORD = /(?:"(?:\\.|[^"\\])*"|'[^']*'|\\ |\S)+/g;

export function searchPathOf(path: string, project: Project): SearchPath {
  const { bySource, ofAll } = project.cached('c compile commands', () => readDatabases(project));
  return bySource.get(path) ?? ofAll;
}

function readDatabases(project: Project): Database {
  const bySource = new Map<string, SearchPath>();
  for (const file of project.filesNamed(DATABASE)) {
    for (const entry of entriesIn(file, project)) {
      const found = readEntry(entry, project);
      if (found && !bySource.has(found.source)) bySource.set(found.source, found.searchPath);
    }
  }
  const all = (key: keyof SearchPath): string[] => [...new Set([...bySource.values()].flatMap((each) => each[key]))];
  return { bySource, ofAll: { quoted: all('quoted'), folders: all('folders'), forced: all('forced') } };
}

function entriesIn(file: string, project: Project): unknown[] {
  try {
    const entries: unknown = JSON.parse(project.text(file) ?? '');
    if (Array.isArray(entries)) return entries;
    project.report(file, 'it is not a list of commands');
  } catch {
    project.report(file, 'it is not valid JSON, or is too large to read');
  }
  return [];
}

function readEntry(entry: unknown, project: Project): { source: string; searchPath: SearchPath } | undefined {
  const { directory, file, command, arguments: listed } = (entry ?? {}) as Record<string, unknown>;
  if (typeof directory !== 'string' || typeof file !== 'string') return undefined;
  const absolute = (written: string): string => {
    const path = written.replaceAll('\\', '/');
    return posix
      .normalize(/^(\w:)?\//.test(path) ? path : `${directory.replaceAll('\\', '/')}/${path}`)
      .replace(/\/$/, '');
  };
  // The database may have been written in another checkout, so the root is what is left of the source file's path.
  const whole = absolute(file);
  const source = project
    .filesNamed(posix.basename(whole))
    .filter((path) => `/${whole}`.endsWith(`/${path}`))
    .sort((a, b) => b.length - a.length)[0];
  if (source === undefined) return undefined;
  const root = whole.slice(0, -source.length);
  const words = Array.isArray(listed) ? listed.map(String) : wordsOf(typeof command === 'string' ? command : '');
  const searchPath: SearchPath = { quoted: [], folders: [], forced: [] };
  words.forEach((word, index) => {
    const [, option, attached] = OPTION.exec(word) ?? [];
    const path = option && `${absolute(attached || (words[index + 1] ?? ''))}/`;
    if (!path || !(path.startsWith(root) || path === './')) return;
    const list = option === '-iquote' ? 'quoted' : /include|FI/.test(option) ? 'forced' : 'folders';
    searchPath[list].push(path === './' ? '' : path.slice(root.length, -1));
  });
  return { source, searchPath };
}

function wordsOf(command: string): string[] {
  return (command.match(WORD) ?? []).map((word) => word.replace(/\\([ "])|["']/g, '$1'));
}
