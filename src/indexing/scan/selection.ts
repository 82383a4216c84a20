// Which files are indexed. Each folder of the workspace decides that for its own files, by its own settings file.
import { groupBy } from '../../common/collections';
import { below, inFolder, isAtOrBelow, type Folders } from '../../common/folders';
import { isOutsideRoot } from '../../common/paths';
import { SETTINGS_FILE, type Settings } from '../../common/settings';
import { documentsAmong } from '../../documents/registry';
import { languageOf } from '../../languages/registry';
import { matcherOf, matcherOfFolders, type GlobsByFolder, type PathTest } from './globs';
import { parseSettings } from './settings-file';
import type { SkippedFile } from '../snapshot';
import type { Content } from './source-text';

/** The contents of settings files by their paths. Undefined stands for a file that is not there. */
export type SettingsFiles = ReadonlyMap<string, Content | undefined>;

/** What the settings say about a workspace. */
export interface Rules {
  folders: Folders;
  /** The root's settings, which say how an answer is walked and scored, with the ends of data flow of all folders. */
  settings: Settings;
  problems: SkippedFile[];
  isExcluded: PathTest;
  isTestFile: PathTest;
  testFiles: GlobsByFolder;
  /** By the top of each folder. */
  maxFiles: ReadonlyMap<string, number>;
  /** What these rules were made from. */
  files: SettingsFiles;
  /** The globs that are excluded whatever the settings files say. */
  alsoExcluded: readonly string[];
}

function foldersWithSettings({ tops, nested }: Folders): string[] {
  return [...tops, ...nested.map(({ file }) => file)];
}

export function settingsPathsOf(folders: Folders): string[] {
  return foldersWithSettings(folders).map((folder) => inFolder(folder, SETTINGS_FILE));
}

/**
 * A front end's globs that hold in a folder, relative to it. One that starts with `./`, `/` or `../` is a path from the
 * root, and any other holds in every mounted folder.
 */
function globsFor(folder: string, globs: readonly string[], isMounted: boolean): string[] {
  const start = isOutsideRoot(folder) ? `${folder}/` : `./${folder && `${folder}/`}`;
  return globs.flatMap((written) => {
    const sign = written.startsWith('!') ? '!' : '';
    const glob = written.slice(sign.length).replace(/^\//, './');
    if (!/^\.\.?\//.test(glob)) return isMounted ? written : [];
    return `${glob}/`.startsWith(start) ? `${sign}/${glob.slice(start.length) || '**'}` : [];
  });
}

export async function rulesOf(folders: Folders, files: SettingsFiles, alsoExcluded: readonly string[]): Promise<Rules> {
  const all = await Promise.all(
    foldersWithSettings(folders).map(async (folder) => {
      const file = inFolder(folder, SETTINGS_FILE);
      const { settings, problems } = await parseSettings(files.get(file));
      const isMounted = folders.tops.includes(folder);
      const isExcluded = await matcherOf([...settings.exclude, ...globsFor(folder, alsoExcluded, isMounted)]);
      return { folder, settings, isExcluded, problems: problems.map(({ reason }) => ({ file, reason })) };
    }),
  );
  const [root, ...others] = all as [(typeof all)[0], ...typeof all];
  const testFiles = all.map(({ folder, settings }): GlobsByFolder[number] => [folder, settings.testFiles]);
  const isExcluded: PathTest = (path) =>
    all.some((each) => isAtOrBelow(path, each.folder) && each.isExcluded(below(each.folder, path)));
  return {
    folders,
    settings: others.reduce((merged, { folder, settings }) => withFlowOf(merged, folder, settings), root.settings),
    problems: all.flatMap(({ problems }) => problems),
    isExcluded: others.length ? isExcluded : root.isExcluded,
    isTestFile: await matcherOfFolders(testFiles),
    testFiles,
    maxFiles: new Map(all.map(({ folder, settings }) => [folder, settings.maxFiles])),
    files,
    alsoExcluded,
  };
}

/** Adds another folder's sources, sinks and sanitizers. A library that it trusts is not thereby trusted in the others. */
function withFlowOf(settings: Settings, folder: string, { flow }: Settings): Settings {
  const isId = (name: string): boolean => name.includes('#');
  const placed = (names: string[]): string[] => names.map((name) => (isId(name) ? inFolder(folder, name) : name));
  const merged = (role: 'sources' | 'sinks'): Record<string, string[]> => {
    const lists = { ...settings.flow[role] };
    for (const [channel, names] of Object.entries(flow[role]))
      lists[channel] = [...(lists[channel] ?? []), ...placed(names)];
    return lists;
  };
  const sanitizers = [...settings.flow.sanitizers, ...placed(flow.sanitizers.filter(isId))];
  return { ...settings, flow: { ...settings.flow, sources: merged('sources'), sinks: merged('sinks'), sanitizers } };
}

/** The rules as they would be with these contents of some settings files. */
export function rulesWith({ folders, files, alsoExcluded }: Rules, replaced: SettingsFiles): Promise<Rules> {
  return rulesOf(folders, new Map([...files, ...replaced]), alsoExcluded);
}

/** The rules, but indexing every file that either set indexes, and with the lower of each tier's thresholds. */
export function stricterRules(rules: Rules, other: Rules): Rules {
  const [own, others] = [rules.settings, other.settings];
  const tiers = {
    moduleLevel: Math.min(own.tiers.moduleLevel, others.tiers.moduleLevel),
    systemic: Math.min(own.tiers.systemic, others.tiers.systemic),
  };
  return {
    ...rules,
    settings: { ...own, tiers },
    maxFiles: new Map(Array.from(rules.maxFiles, ([top, most]) => [top, Math.max(most, other.maxFiles.get(top)!)])),
    isExcluded: (path) => rules.isExcluded(path) && other.isExcluded(path),
  };
}

/** Each list is sorted. */
export interface Selection {
  /** With the excluded files: the linker must know that an import of one leads somewhere. */
  all: readonly string[];
  included: readonly string[];
  /** The programs and the documents that are indexed. */
  sources: readonly string[];
  /** Source files past their folder's limit on their number. */
  surplus: readonly string[];
}

export function selectFiles(paths: Iterable<string>, { folders, maxFiles, isExcluded }: Rules): Selection {
  const all = [...paths].sort();
  const included = all.filter((path) => !isExcluded(path));
  const parts = Array.from(
    groupBy(included, (path) => folders.topOf(path)!),
    ([top, own]) => {
      // Documents come last, so that they never push a program past the limit.
      const sources = [...own.filter((path) => languageOf(path)), ...documentsAmong(own)];
      return { surplus: sources.splice(maxFiles.get(top)!), sources };
    },
  );
  return {
    all,
    included,
    sources: parts.flatMap(({ sources }) => sources).sort(),
    surplus: parts.flatMap(({ surplus }) => surplus).sort(),
  };
}
