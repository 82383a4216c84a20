// MSBuild's `$(Property)`, the property functions that make paths, and conditions.
import { foldersAbove, joinPath } from '../../../linker/tracking/project';

export interface Environment {
  /** A property's value, by its name in lower case. Undefined if no file that was read sets it. */
  property(name: string): string | undefined;
  exists(path: string): boolean;
  /** A path from the workspace's root, which is `/`. */
  absolute(path: string): string;
}

/** Stands for a value that only a build knows. No path holds it, so it names no file. */
const UNKNOWN = '\0';
/** A property that includes itself twice doubles with each definition. */
const MAX_LENGTH = 4096;
/** The innermost `$(…)`, which may hold one list of arguments. */
const INNERMOST = /\$\(([^$()]*)(?:\(([^$()]*)\))?\s*\)/g;

/** `unset` stands for a property that no file sets. */
export function expand(value: string, environment: Environment, unset = ''): string {
  let text = value;
  for (let before = ''; before !== text;) {
    if (text.length > MAX_LENGTH) return UNKNOWN;
    before = text;
    text = text.replace(INNERMOST, (_, head: string, list: string | undefined) => {
      const name = head.trim().toLowerCase();
      if (list === undefined) return /^[\w-]+$/.test(name) ? (environment.property(name) ?? unset) : UNKNOWN;
      const args = list.split(',').map((each) => each.trim().replace(/^['"`]|['"`]$/g, ''));
      return callFunction(name.replace(/^\[.*\]::/, ''), args, environment);
    });
  }
  // What is left is a function of a form that is not read.
  return text.includes('$(') ? UNKNOWN : text;
}

function callFunction(name: string, args: readonly string[], environment: Environment): string {
  const [first = '', second] = args;
  const combined = args.reduce((path, part) => (part.startsWith('/') ? part : `${path}/${part}`));
  const folderWith = (file: string, start: string): string | undefined =>
    foldersAbove(joinPath(environment.absolute(start), file)).find((each) => environment.exists(`/${each}/${file}`));
  switch (name) {
    case 'combine':
      return combined;
    case 'getfullpath':
    case 'normalizepath':
      return environment.absolute(combined) + (/[\\/]$/.test(combined) ? '/' : '');
    case 'normalizedirectory':
      return `${environment.absolute(combined)}/`;
    case 'ensuretrailingslash':
      return first && `${first}/`;
    case 'getdirectoryname':
      return first.replace(/[\\/][^\\/]*$/, '') || '/';
    case 'valueordefault':
      return first || (second ?? '');
    case 'getdirectorynameoffileabove': {
      const folder = folderWith(second ?? '', first);
      return folder === undefined ? '' : `/${folder}`;
    }
    case 'getpathoffileabove': {
      const folder = folderWith(first, second ?? environment.property('msbuildthisfiledirectory') ?? '');
      return folder === undefined ? '' : `/${folder}/${first}`;
    }
    default:
      return UNKNOWN;
  }
}

/**
 * Evaluates a condition. Undefined if its syntax is not supported, or if it depends on the build, as the target
 * framework and the configuration do.
 */
export function conditionHolds(condition: string, environment: Environment): boolean | undefined {
  // `'$(Name)' == ''` gives a default to what nothing else has set.
  const asksIfSet = /^\s*'\$\([\w-]+\)'\s*==\s*''\s*$/.test(condition);
  const options = condition.split(/\s+or\s+/i).map((option) => {
    const terms = option.split(/\s+and\s+/i).map((term) => {
      // The build may set these otherwise, whatever default a file gives.
      if (!asksIfSet && /\$\((Configuration|Platform|TargetFramework)\)/i.test(term)) return undefined;
      return termHolds(expand(term, environment, asksIfSet ? '' : UNKNOWN).trim(), environment);
    });
    return terms.includes(false) ? false : terms.includes(undefined) ? undefined : true;
  });
  // Parentheses that group terms leave those terms unread, and change what the others mean.
  if (/(^|\b(and|or))\s*!?\s*\(/i.test(condition)) return undefined;
  return options.includes(true) ? true : options.includes(undefined) ? undefined : false;
}

function termHolds(term: string, environment: Environment): boolean | undefined {
  if (term.includes(UNKNOWN)) return undefined;
  const [, not, path] = /^(!?)\s*exists\s*\(\s*'([^']*)'\s*\)$/i.exec(term) ?? [];
  if (path !== undefined) return (path !== '' && environment.exists(path)) === !not;
  const [, left, operator, right] = /^'?([^'=!]*?)'?\s*([=!]=)\s*'?([^'=!]*?)'?$/.exec(term.toLowerCase()) ?? [];
  if (operator) return (left === right) === (operator === '==');
  return /^'?(true|false)'?$/i.test(term) ? /true/i.test(term) : undefined;
}
