// The functions of Node.js and of build tools that configuration files compute paths and objects with.
import { posix } from 'node:path';
import {
  absolutePath,
  fromAbsolute,
  isConfigObject,
  markIncomplete,
  merged,
  NOT_KNOWN,
  spreadInto,
} from './config-values';

/** Something that is imported or global, by its dotted name: `path.resolve`. */
export class Outside {
  constructor(readonly name: string) {}
}

const areStrings = (values: readonly unknown[]): values is string[] => values.every((each) => typeof each === 'string');

/** A file's URL is kept as its path. `folder` is that of the configuration file, where tools are started. */
export function callOutside({ name }: Outside, args: readonly unknown[], folder: string): unknown {
  const [first, ...others] = args;
  const last = name.slice(name.lastIndexOf('.') + 1);
  if (/^(path|pathe|upath)\b/.test(name)) return areStrings(args) ? callPath(last, args, folder) : NOT_KNOWN;
  if (name === 'process.cwd') return absolutePath(folder);
  if (last === 'URL') return args.length === 2 && areStrings(args) ? resolveUrl(args[0]!, args[1]!) : NOT_KNOWN;
  if (name === 'RegExp') return areStrings(args) ? regExpOf(args[0] ?? '', args[1]) : NOT_KNOWN;
  if (name === 'require.resolve' || name === 'import.meta.resolve') {
    if (typeof first !== 'string') return NOT_KNOWN;
    return first.startsWith('.') ? posix.join(absolutePath(folder), first) : first;
  }
  if (name === 'Object.assign')
    return isConfigObject(first) ? others.reduce(spreadInto, first) : args.reduce(spreadInto, {});
  if (last === 'createRequire') return new Outside('require');
  if (/^(mergeConfig|merge|webpack-merge)$/.test(last)) return args.reduce(merged, undefined);
  if (/^(fileURLToPath|pathToFileURL|normalizePath|realpathSync|freeze|define[A-Z]\w*)$/.test(last)) return first;
  return callUnknown(args);
}

/** A function that is handed one object is taken for a wrapper, which keeps its settings and may add others. */
export function callUnknown([first]: readonly unknown[]): unknown {
  return isConfigObject(first) ? markIncomplete({ ...first }) : NOT_KNOWN;
}

export function regExpOf(pattern: string, flags: string | undefined): RegExp | typeof NOT_KNOWN {
  try {
    return new RegExp(pattern, flags);
  } catch {
    return NOT_KNOWN;
  }
}

function callPath(name: string, args: string[], folder: string): unknown {
  if (name === 'resolve') return posix.resolve(absolutePath(folder), ...args);
  if (name === 'join' || name === 'normalize') return posix.join(...args);
  return (name === 'dirname' || name === 'basename') && args.length === 1 ? posix[name](args[0]!) : NOT_KNOWN;
}

function resolveUrl(url: string, base: string): unknown {
  if (fromAbsolute(base) === undefined || /^(\/|\w+:)/.test(url)) return NOT_KNOWN;
  const path = posix.join(base.slice(0, base.lastIndexOf('/')), url);
  return /(^|\/)\.\.?$/.test(url) ? `${path}/` : path;
}
