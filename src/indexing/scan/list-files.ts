import fs from 'node:fs';
import path from 'node:path';
import type { Ignore } from 'ignore';
import { Git } from '../../common/git';
import { LANGUAGES } from '../../languages/registry';
import { environmentsIn, isSecondWorkTree } from './not-source';
import { isMissing, readContent, unreadable } from './source-text';

const INSTALLED = LANGUAGES.flatMap(({ conventions }) => conventions.installedFolders ?? []);
/** Installed packages and version control. */
const SKIPPED_NAMES = [...INSTALLED, '.git', '.hg', '.svn'];
const INSTALLED_FOLDER = new RegExp(`(?:^|/)(?:${SKIPPED_NAMES.join('|').replaceAll('.', '\\.')})(?:/|$)`);
const IGNORE_FILE = '.gitignore';

export function isInstalled(file: string): boolean {
  return INSTALLED_FOLDER.test(file);
}

export function isIgnoreFile(file: string): boolean {
  return path.posix.basename(file) === IGNORE_FILE;
}

export interface Listing {
  /** Relative to the folder. From git they can also be folders (submodules), or deleted. */
  names: string[];
  /** Folders that could not be listed, with the reason. */
  failures: Map<string, string>;
}

/** Lists the root, or a repository inside it. `prefix` is its path with a closing `/`, or empty for the root. */
export async function listFiles(root: string, prefix: string, useGit: boolean): Promise<Listing> {
  if (isSecondWorkTree(root, prefix)) return { names: [], failures: new Map() };
  const folder = path.join(root, prefix);
  const fromGit = useGit ? await askGit(folder) : undefined;
  // A folder that an enclosing repository ignores has no files, as far as git is concerned.
  const { names, failures } = fromGit?.names.length ? fromGit : await walk(folder);
  const installed = environmentsIn(folder, names);
  if (!installed.length) return { names, failures };
  const isSource = (name: string): boolean => !installed.some((each) => `${name}/`.startsWith(each));
  return { names: names.filter(isSource), failures: new Map([...failures].filter(([name]) => isSource(name))) };
}

/** Undefined if git is not installed, or cannot list this folder. */
async function askGit(folder: string): Promise<Listing | undefined> {
  const options = [
    '-z',
    '--cached',
    '--others',
    '--exclude-standard',
    ...INSTALLED.map((name) => `--exclude=${name}/`),
  ];
  const result = await new Git(folder).attempt(['ls-files', ...options]).catch(() => undefined);
  if (result?.status !== 0) return undefined;
  const names = result.stdout
    .toString()
    .split('\0')
    .map((name) => (name.endsWith('/') ? name.slice(0, -1) : name));
  const refusals = result.stderr.matchAll(/could not open directory '(.+)\/': (.+)/g);
  return {
    // A submodule that is not checked out lists itself as `.`.
    names: names.filter((name) => name && name !== '.' && !isInstalled(name)),
    failures: new Map(Array.from(refusals, ([, name, cause]) => [name!, `it cannot be read (${cause})`])),
  };
}

interface IgnoreFile {
  /** Its folder, with a closing `/` unless it is the top. */
  prefix: string;
  rules: Ignore;
}

/** The nearest ignore file that has an opinion decides. */
function isIgnored(name: string, ignoreFiles: readonly IgnoreFile[]): boolean {
  for (const { prefix, rules } of ignoreFiles) {
    const { ignored, unignored } = rules.test(name.slice(prefix.length));
    if (ignored || unignored) return ignored;
  }
  return false;
}

/** Whether the folder's ignore file also answers to its name in capitals. `git init` sets `core.ignoreCase` by such a test. */
function ignoresCase(folder: string): boolean {
  const inodeOf = (name: string): bigint | undefined =>
    fs.lstatSync(path.join(folder, name), { bigint: true, throwIfNoEntry: false })?.ino;
  return inodeOf(IGNORE_FILE.toUpperCase()) === inodeOf(IGNORE_FILE);
}

/** Never follows a symbolic link, so it cannot loop. */
async function walk(top: string): Promise<Listing> {
  const { default: ignore } = await import('ignore');
  const listing: Listing = { names: [], failures: new Map() };
  const folders: { prefix: string; inherited: readonly IgnoreFile[] }[] = [{ prefix: '', inherited: [] }];
  for (const { prefix, inherited } of folders) {
    let entries: fs.Dirent[] = [];
    try {
      entries = fs.readdirSync(path.join(top, prefix), { withFileTypes: true });
    } catch (error) {
      if (!isMissing(error)) listing.failures.set(prefix.slice(0, -1), unreadable(error));
    }
    if (entries.some(({ name }) => name === '.git') && isSecondWorkTree(top, prefix)) continue;
    const hasRules = entries.some((entry) => entry.name === IGNORE_FILE && entry.isFile());
    const text = hasRules ? readContent(top, prefix + IGNORE_FILE)?.text : undefined;
    const rules =
      text && ignore({ ignoreCase: ignoresCase(path.join(top, prefix)), allowRelativePaths: true }).add(text);
    const ignoreFiles = rules ? [{ prefix, rules }, ...inherited] : inherited;
    for (const entry of entries) {
      const name = prefix + entry.name + (entry.isDirectory() ? '/' : '');
      if (isInstalled(entry.name) || isIgnored(name, ignoreFiles)) continue;
      if (entry.isDirectory()) folders.push({ prefix: name, inherited: ignoreFiles });
      else listing.names.push(name);
    }
  }
  return listing;
}
