// The table of the folders that make up one workspace: the root, and any others that are mounted beside it.
//
// Every path is relative to the root, so a file of another folder is `../site/load.ts`, and the root's own paths are the
// same with or without others. A folder's *top* is its own path: the empty string for the root, `../site` for that one.
// No mounted folder lies inside another, so a path belongs to one folder at most, and a path in none is never read.
import fs from 'node:fs';
import path from 'node:path';
import { isOutsideRoot, relativePath, toWorkspacePath } from './paths';

/** A folder that was asked for and is not mounted. `reason` follows its path in a sentence. */
export interface UnmountedFolder {
  file: string;
  reason: string;
}

/** The table as plain data, which can be sent to another thread. */
export interface FolderList {
  /** Absolute. */
  root: string;
  /** The tops of the other folders. */
  others?: readonly string[];
  /** The folders that lie inside a mounted one, and so are read as a part of it. Each keeps its exclusions and its git. */
  nested?: readonly UnmountedFolder[];
  /** The folders that cannot be mounted, and are not read. */
  leftOut?: readonly UnmountedFolder[];
}

export class Folders implements FolderList {
  readonly root: string;
  readonly others: readonly string[];
  readonly nested: readonly UnmountedFolder[];
  readonly leftOut: readonly UnmountedFolder[];
  /** The root's top, then the others. */
  readonly tops: readonly string[];
  /** The last names of the root's own path, as many as the other folders' paths climb. They lead back into the root. */
  readonly rootNames: readonly string[];

  constructor({ root, others = [], nested = [], leftOut = [] }: FolderList) {
    this.root = root;
    this.others = others;
    this.nested = nested;
    this.leftOut = leftOut;
    this.tops = ['', ...others];
    this.rootNames = others.length ? root.split(path.sep).slice(-Math.max(...others.map(levelsUp))) : [];
  }

  /** The top of the folder that holds a path or a symbol's id. Undefined if none does. */
  topOf(file: string): string | undefined {
    return isOutsideRoot(file) ? this.others.find((top) => isAtOrBelow(file, top)) : '';
  }

  /** A path as it is when its own folder is the root. */
  withinFolder(file: string): string {
    return below(this.topOf(file) ?? '', file);
  }

  /**
   * The one spelling of a path that was joined from another folder. With the root `api`, the path `../api/cart.ts`
   * is `cart.ts`.
   */
  normalize(file: string): string {
    if (!this.others.length || !isOutsideRoot(file)) return file;
    let up = levelsUp(file);
    const names = file.split('/').slice(up);
    for (; up > 0 && names.length && names[0] === this.rootNames.at(-up); up--) names.shift();
    return [...Array<string>(up).fill('..'), ...names].join('/');
  }

  /** The workspace's path for one that is absolute or relative to the root. Undefined if it lies in no mounted folder. */
  pathOf(file: string): string | undefined {
    const absolute = path.resolve(this.root, file);
    return this.pathAmong(absolute, (top) => this.absolute(top));
  }

  /** Like `pathOf`, for an absolute path that has its symbolic links resolved. */
  pathOfReal(real: string): string | undefined {
    return this.pathAmong(real, (top) => realPathOf(this.absolute(top)));
  }

  absolute(file: string): string {
    return path.join(this.root, file);
  }

  private pathAmong(absolute: string, placeOf: (top: string) => string): string | undefined {
    for (const top of this.tops) {
      const inner = toWorkspacePath(placeOf(top), absolute);
      if (inner !== undefined) return inFolder(top, inner);
    }
    return undefined;
  }
}

/** The workspace's path of a file that is given relative to a folder. */
export function inFolder(folder: string, file: string): string {
  return folder && file ? `${folder}/${file}` : folder || file;
}

export function isAtOrBelow(file: string, folder: string): boolean {
  if (!folder) return !isOutsideRoot(file);
  return file.startsWith(folder) && (file.length === folder.length || file[folder.length] === '/');
}

/** Of some folders, the innermost that holds a file. */
export function innermostOf(folders: Iterable<string>, file: string): string | undefined {
  return [...folders].filter((folder) => isAtOrBelow(file, folder)).sort((a, b) => b.length - a.length)[0];
}

/** The path of a file relative to a folder that holds it. */
export function below(folder: string, file: string): string {
  return folder ? file.slice(folder.length + 1) : file;
}

function levelsUp(file: string): number {
  return /^(?:\.\.(?:\/|$))*/.exec(file)![0].split('..').length - 1;
}

/** The path with its symbolic links resolved, or as it is if nothing is there. */
export function realPathOf(absolute: string): string {
  try {
    return fs.realpathSync.native(absolute);
  } catch {
    return absolute;
  }
}

/**
 * Makes the table for a root and the other folders that a user asked for. One that is missing is mounted all the same,
 * since it may appear later. The order in which they are given does not matter.
 */
export function mountFolders(root: string, asked: readonly string[] = []): Folders {
  const others: string[] = [];
  const nested: UnmountedFolder[] = [];
  const leftOut: UnmountedFolder[] = [];
  const places = [...new Set(asked.map((each) => path.resolve(root, each)))].sort();
  // A folder's path is shorter than that of any folder inside it, so the outer one is mounted first.
  const outerFirst = places.map((place) => ({ place, real: realPathOf(place) }));
  for (const { place, real } of outerFirst.sort((a, b) => a.real.length - b.real.length)) {
    const mounted = new Folders({ root, others });
    const inside = mounted.pathOfReal(real);
    // A link inside a mounted folder is not followed by the scan, so such a folder goes by its real path.
    const top = relativePath(root, mounted.pathOf(place) === undefined ? place : real);
    if (inside !== undefined) {
      if (mounted.tops.includes(inside) || nested.some(({ file }) => file === inside)) continue;
      const outer = mounted.topOf(inside) || 'the root';
      nested.push({ file: inside, reason: `lies inside ${outer}, so it is read as a part of that folder` });
    } else if (top === undefined) {
      leftOut.push({ file: place, reason: 'is on another drive than the root, so no path leads to it from there' });
    } else if (toWorkspacePath(real, realPathOf(root)) !== undefined || /(^|\/)\.\.$/.test(top)) {
      leftOut.push({ file: top, reason: 'holds the root. To read all of it, make it the root' });
    } else {
      others.push(top);
    }
  }
  return new Folders({ root, others: others.sort(), nested, leftOut });
}

export function isFolder(absolute: string): boolean {
  try {
    return fs.statSync(absolute).isDirectory();
  } catch {
    return false;
  }
}
