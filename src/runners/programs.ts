// Finds installed programs. Nothing here downloads or installs one.
import path from 'node:path';
import { isExecutable } from '../common/files';
import type { Program } from './model';

export const IS_WINDOWS = process.platform === 'win32';

/** The program of this name in the first of the absolute folders that has one. */
export function programIn(folders: readonly string[], name: string): string | undefined {
  const endings = IS_WINDOWS ? ['.exe', '.cmd', '.bat'] : [''];
  return folders.flatMap((folder) => endings.map((ending) => path.join(folder, name + ending))).find(isExecutable);
}

export function onPath(name: string): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter((folder) => path.isAbsolute(folder));
  return programIn(folders, name);
}

export function programOf(file: string | undefined, ...args: string[]): Program | undefined {
  return file === undefined ? undefined : { path: file, args };
}

/** A folder of the workspace and those above it up to the root, as absolute paths, nearest first. */
export function foldersUpToRoot(root: string, folder: string): string[] {
  const segments = folder ? folder.split('/') : [];
  return [...segments.map((_, index) => path.join(root, ...segments.slice(0, segments.length - index))), root];
}
