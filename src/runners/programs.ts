// Finds installed programs. Nothing here downloads or installs one.
import path from 'node:path';
import { isExecutable } from '../common/files';
import type { Folders } from '../common/folders';
import { foldersUpTo } from '../linker/tracking/project';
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

/** A folder of the workspace and those above it in its mounted folder, as absolute paths, nearest first. */
export function foldersUpToTop(folders: Folders, folder: string): string[] {
  return foldersUpTo(folders.topOf(folder)!, folder && `${folder}/`).map((each) => folders.absolute(each));
}
