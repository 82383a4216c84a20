import path from 'node:path';

/**
 * A path as the index writes it: relative to the root, with `/`; the root itself is the empty string.
 * Undefined if it lies outside. On Windows either separator and either case of the root will do.
 */
export function toWorkspacePath(root: string, file: string, platform: typeof path = path): string | undefined {
  const relative = relativePath(root, file, platform);
  return relative === undefined || isOutsideRoot(relative) ? undefined : relative;
}

/** Like `toWorkspacePath`, but it may start with `..`. Undefined only for a path on another drive. */
export function relativePath(root: string, file: string, platform: typeof path = path): string | undefined {
  const relative = platform.relative(root, platform.resolve(root, file));
  return platform.isAbsolute(relative) ? undefined : relative.split(platform.sep).join('/');
}

/** Whether a tidy relative path leaves the root. It may still be in another folder of the workspace (./folders.ts). */
export function isOutsideRoot(file: string): boolean {
  return file.startsWith('..') && (file.length === 2 || file[2] === '/');
}
