import path from 'node:path';

/**
 * A path as the index writes it: relative to the root, with `/`; the root itself is the empty string.
 * Undefined if it lies outside. On Windows either separator and either case of the root will do.
 */
export function toWorkspacePath(root: string, file: string, platform: typeof path = path): string | undefined {
  const relative = platform.relative(root, platform.resolve(root, file));
  const segments = relative.split(platform.sep);
  return segments[0] === '..' || platform.isAbsolute(relative) ? undefined : segments.join('/');
}
