// The plain data that a configuration file written as code is read into.
import { posix } from 'node:path';
import { joinPath } from '../../../linker/tracking/project';

/** Stands for a value that only running the file would give. */
export const NOT_KNOWN = Symbol('not known');

const LEVEL = '/<workspace>';
/**
 * The absolute path that the workspace's root has in what a configuration file computes from `__dirname`. It is deep,
 * so that the paths of other mounted folders can climb out of it.
 */
export const WORKSPACE_ROOT = LEVEL.repeat(12);

export const absolutePath = (path: string): string => posix.join(WORKSPACE_ROOT, path);

/** Undoes `absolutePath`. Undefined for any other path. */
export function fromAbsolute(path: string): string | undefined {
  return path.startsWith(LEVEL) ? posix.relative(WORKSPACE_ROOT, path) : undefined;
}

export type ConfigObject = Record<string, unknown>;

const incomplete = new WeakSet<object>();

/** Whether an object may have more keys than it shows: something unknown was spread into it, or it passed through a wrapper. */
export const isIncomplete = (value: object): boolean => incomplete.has(value);

export function markIncomplete<T extends object>(value: T): T {
  incomplete.add(value);
  return value;
}

export function isConfigObject(value: unknown): value is ConfigObject {
  return typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** A path of a configuration file, relative to the workspace's root. One that is not absolute starts at `folder`. */
export function configuredPath(folder: string, written: string): string {
  const path = written.replaceAll('\\', '/');
  return fromAbsolute(path) ?? joinPath(folder, path);
}

/** Reads an own property only, so that a configuration file cannot name anything of this process. */
export function propertyOf(owner: unknown, key: string): unknown {
  if (!isConfigObject(owner) && !Array.isArray(owner)) return NOT_KNOWN;
  if (Object.hasOwn(owner, key)) return (owner as ConfigObject)[key];
  return isIncomplete(owner) || Array.isArray(owner) ? NOT_KNOWN : undefined;
}

export function setProperty(owner: ConfigObject, key: string, value: unknown): void {
  if (key !== '__proto__') owner[key] = value;
}

/** `{ ...target, ...source }`, in place. */
export function spreadInto(target: ConfigObject, source: unknown): ConfigObject {
  if (source === NOT_KNOWN || (isConfigObject(source) && isIncomplete(source))) markIncomplete(target);
  if (isConfigObject(source)) for (const [key, value] of Object.entries(source)) setProperty(target, key, value);
  return target;
}

/** What is known of a value that is one of two: whatever they agree on. */
export function eitherOf(a: unknown, b: unknown): unknown {
  if (a === b) return a;
  if (Array.isArray(a) && Array.isArray(b) && a.length === b.length) return a.map((each, i) => eitherOf(each, b[i]));
  if (a instanceof RegExp && b instanceof RegExp && String(a) === String(b)) return a;
  if (!isConfigObject(a) || !isConfigObject(b)) return NOT_KNOWN;
  const common: ConfigObject = isIncomplete(a) || isIncomplete(b) ? markIncomplete({}) : {};
  for (const key of Object.keys({ ...a, ...b }))
    setProperty(common, key, eitherOf(propertyOf(a, key), propertyOf(b, key)));
  return common;
}

/** As vite's `mergeConfig` and webpack-merge do it: objects are merged, arrays are joined, and the later value wins. */
export function merged(base: unknown, over: unknown): unknown {
  if (over === undefined) return base;
  if (Array.isArray(base) && Array.isArray(over)) return [...base, ...over];
  if (over === NOT_KNOWN && isConfigObject(base)) return spreadInto(spreadInto({}, base), over);
  if (!isConfigObject(over)) return over;
  const result = spreadInto({}, base);
  if (isIncomplete(over)) markIncomplete(result);
  for (const [key, value] of Object.entries(over))
    setProperty(result, key, Object.hasOwn(result, key) ? merged(result[key], value) : value);
  return result;
}
