import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../common/errors';
import { realPathOf } from '../common/folders';
import type { Engine, EngineOptions } from '../engine/api';
import { startEngine } from '../engine/client';
import { defaultCacheFolder, defaultSharedFolder } from '../store/cache-folder';
import type { GlobalOptions } from './options';
import { clearProgress, printWarning, showProgress } from './output';

/** The enclosing git work tree, else the current folder. `.git` is a file in a linked work tree or a submodule. */
function defaultRoot(): string {
  for (let folder = process.cwd(); ; folder = path.dirname(folder)) {
    if (fs.existsSync(path.join(folder, '.git'))) return folder;
    if (folder === path.dirname(folder)) return process.cwd();
  }
}

export function rootOf({ root }: GlobalOptions): string {
  if (root === undefined) return defaultRoot();
  if (!root || !fs.existsSync(root)) throw new UserError(`The root ${root && `${root} `}does not exist.`);
  // `process.cwd()` has its symbolic links resolved, and targets are relative to both, so resolve the root's too.
  return fs.realpathSync(root);
}

/** The folders of `--with`. Like the root, each has its symbolic links resolved. */
export function otherFoldersOf(options: GlobalOptions): string[] {
  if (options.with?.includes('')) throw new UserError('--with needs a folder.');
  return (options.with ?? []).map((folder) => realPathOf(path.resolve(folder)));
}

/** With `--cache`, no other folder is read or written for the index. */
export function cacheOf({ cache }: GlobalOptions, root: string): Pick<EngineOptions, 'cacheFolder' | 'sharedFolder'> {
  return cache
    ? { cacheFolder: cache }
    : { cacheFolder: defaultCacheFolder(root), sharedFolder: defaultSharedFolder() };
}

/** Runs a command on an engine whose index is up to date, and saves the cache whether or not it succeeds. */
export async function withEngine<T>(options: GlobalOptions, command: (engine: Engine) => Promise<T>): Promise<T> {
  const root = rootOf(options);
  const engine = startEngine(
    {
      root,
      otherFolders: otherFoldersOf(options),
      ...cacheOf(options, root),
      assetsFolder: __dirname,
      useGit: true,
      mayFetch: true,
    },
    { onProgress: showProgress, onLog: printWarning },
  );
  try {
    return await command(engine);
  } finally {
    await engine.dispose();
    clearProgress();
  }
}
