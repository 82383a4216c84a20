import path from 'node:path';
import type picomatch from 'picomatch';
import { countBefore } from '../common/order';
import { isOutsideRoot } from '../common/paths';

export type PathTest = (file: string) => boolean;

export const withoutExtension = (file: string): string => file.replace(/\.[^./]*$/, '');

export const isUnder = (file: string, folder: string): boolean =>
  folder ? file[folder.length] === '/' && file.startsWith(folder) : !isOutsideRoot(file);

/** The sorted paths that are in a folder or below it. */
export function pathsUnder(sorted: readonly string[], folder: string): readonly string[] {
  const firstFrom = (bound: string): number => countBefore(sorted, (each) => each < bound);
  // `0` is the character after `/`.
  if (folder) return sorted.slice(firstFrom(`${folder}/`), firstFrom(`${folder}0`));
  const [start, end] = [firstFrom('../'), firstFrom('..0')];
  return start === end ? sorted : sorted.toSpliced(start, end - start);
}

/**
 * A file's path relative to a folder. Both arguments are relative to the root, which is the empty string. A folder
 * outside the root must be in the same mounted folder as the file.
 */
export function relativeTo(folder: string, file: string): string {
  if (isUnder(file, folder)) return folder ? file.slice(folder.length + 1) : file;
  if (isOutsideRoot(file) && !isOutsideRoot(folder)) return path.posix.join(relativeTo(folder, ''), file);
  return path.posix.relative(`/${folder}`, `/${file}`);
}

/** A relative path that no runner takes for an option (`-x`) or for a file of arguments (`@x`). */
export function asArgument(folder: string, file: string): string {
  const relative = relativeTo(folder, file) || '.';
  return /^[-@+]/.test(relative) ? `./${relative}` : relative;
}

export const pathArguments = (files: readonly string[], folder: string): string[] =>
  files.map((file) => asArgument(folder, file));

export const distinct = <T>(items: Iterable<T>): T[] => [...new Set(items)];

/** Escapes a path for use as the start of a glob. */
export const escapeGlob = (text: string): string => text.replace(/[\\*?[\]{}()!+@|^$]/g, '\\$&');

/** Matches a path against any of the globs. A glob that cannot be compiled matches nothing. */
export function globTest(globs: readonly string[]): PathTest {
  if (!globs.length) return () => false;
  // Loaded on first use, since most runs need no glob.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { makeRe } = require('picomatch') as typeof picomatch;
  const patterns = globs.flatMap((glob) => {
    try {
      // `**` never matches `..`, with which the paths of other mounted folders start.
      const { source, flags } = makeRe(glob, { dot: true, windows: false });
      return new RegExp(glob.startsWith('**') ? source.replace(/^\^/, '^(?:\\.\\./)*') : source, flags);
    } catch {
      return [];
    }
  });
  return (file) => patterns.some((pattern) => pattern.test(file));
}

const SEPARATE_SUITE =
  /(^|[/._-])(e2e|end[_-]?to[_-]?end|integration|acceptance|functional|smoke|slow)([/._-]|tests?\b)/i;

/** Projects leave such tests out of their default run, and start them by a command that we may not see. */
export const isInSeparateSuite = (file: string): boolean => SEPARATE_SUITE.test(file);
