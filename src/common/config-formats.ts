// Reads the general formats that manifests and configuration files are written in.
import { parse, TomlError } from 'smol-toml';

export type Table = Readonly<Record<string, unknown>>;
/** Options by section. The lines of a value that is continued are joined by line breaks. */
export type IniFile = Map<string, Map<string, string>>;

/**
 * Undefined for text that is not valid TOML.
 *
 * The masking of secrets has a second parser (secrets/formats.ts), since it needs the positions that this one does not give.
 * That one takes about nine times as long on a large file, which is too slow for the manifests that every index reads.
 */
export function parseToml(text: string): Table | undefined {
  try {
    return parse(text, { integersAsBigInt: 'asNeeded' });
  } catch (error) {
    if (error instanceof TomlError) return undefined;
    throw error;
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** The value under a path of keys, if each step is a table. */
export function valueAt(table: unknown, ...keys: string[]): unknown {
  return keys.reduce((value, key) => (isTable(value) ? value[key] : undefined), table);
}

/** The entries whose key matches, in a table and in the tables inside it, down to a depth. */
export function entriesMatching(table: unknown, keys: RegExp, depth: number): [string, unknown][] {
  if (!depth || !isTable(table)) return [];
  return Object.entries(table).flatMap(([key, value]) =>
    keys.test(key) ? [[key, value] as [string, unknown]] : entriesMatching(value, keys, depth - 1),
  );
}

/** Reads Python's dialect of INI, in which an indented line continues the value above it. */
export function parseIni(text: string): IniFile {
  const sections: IniFile = new Map();
  let section: Map<string, string> | undefined;
  let key: string | undefined;
  for (const line of text.split(/\r?\n/)) {
    if (/^\s*([#;]|$)/.test(line)) continue;
    const header = /^\[([^\]]+)\]/.exec(line)?.[1];
    const separator = line.search(/[=:]/);
    if (header !== undefined) {
      sections.set(header, (section = sections.get(header) ?? new Map<string, string>()));
      key = undefined;
    } else if (key !== undefined && /^\s/.test(line)) {
      section?.set(key, `${section.get(key)}\n${line.trim()}`.trimStart());
    } else if (separator > 0) {
      key = line.slice(0, separator).trim();
      section?.set(key, line.slice(separator + 1).trim());
    }
  }
  return sections;
}

const SHELL_WORD = /(?:[^\s"'\\]|\\[^]|"(?:[^"\\]|\\[^])*"|'[^']*')+/g;
const QUOTED_PART = /\\([^])|"((?:[^"\\]|\\[^])*)"|'([^']*)'/g;

/** Splits at white space outside quotes, as Python's `shlex.split` does. */
export function shellWords(text: string): string[] {
  const unquote = (_part: string, escaped?: string, double?: string, single?: string): string =>
    escaped ?? single ?? double!.replace(/\\(["\\])/g, '$1');
  return (text.match(SHELL_WORD) ?? []).map((word) => word.replace(QUOTED_PART, unquote));
}

/** A string, or the strings of a list. */
export function stringsIn(value: unknown): string[] {
  return [value].flat().filter((each) => typeof each === 'string');
}
