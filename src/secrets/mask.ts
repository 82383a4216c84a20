// The one place that hides credentials in a repository's text. All text that leaves the engine has come through here.
//
// A file is searched whole, before a line is taken from it or clipped, since a value may stand on another line
// than its name, and half a credential no longer looks like one. Each search gives ranges, which become `[masked]` line
// by line, so that lines keep their numbers:
//
// - files.ts says by a file's name which of the searches apply.
// - shapes.ts finds what shows by its own shape, in every file.
// - code.ts, settings.ts, tables.ts and text.ts find values by their names, which names.ts and values.ts judge.
//
// Analysis reads the real text. Masks are for showing only, so two values that mask alike are still a change.
// The rules are described for users in docs/privacy.md, and `npm run bench -- masks` measures them on ordinary code.
import type { Range } from '../common/ranges';
import { findInCode } from './code';
import { holdsTranslations, kindOf } from './files';
import { findAllValues, findInSettings } from './settings';
import { findIssuedTokens, findShapes } from './shapes';
import { findInRows } from './tables';
import { findInText } from './text';
import { SYNTAXES } from './tokens';
import { looksMadeUp } from './values';

export const MASK = '[masked]';

/** How far past the end of an excerpt a credential that starts in it is followed. */
const LOOK_AHEAD = 400;
/** How far before an excerpt the name of a table of secrets is looked for. */
const LOOK_BEHIND = 4000;
const TABLE_HINT = /secrets|passwords|api[-_]?keys/i;
const WORD = /[^\s"'`,;:=()<>[\]{}]{8,}/g;

function findCredentials(path: string, text: string): Range[] {
  const file = kindOf(path);
  const shapes = findShapes(text);
  switch (file.kind) {
    case 'code':
      return shapes.concat(findInCode(text, file.syntax));
    case 'secrets':
      return shapes.concat(findAllValues(text, file.format));
    case 'settings': {
      const named = findInSettings(text, file.format).concat(findInText(text));
      return shapes.concat(holdsTranslations(path) ? named.filter((at) => looksMadeUp(text.slice(...at))) : named);
    }
    case 'rows':
      return shapes.concat(findInRows(text), findInText(text));
    case 'text':
      return shapes.concat(findInText(text), findInCode(text, SYNTAXES.prose));
  }
}

function hide(text: string, ranges: Range[]): string {
  const merged: Range[] = [];
  for (const [start, end] of ranges.sort(([a], [b]) => a - b)) {
    const last = merged.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else merged.push([start, end]);
  }
  let [shown, position] = ['', 0];
  for (const [start, end] of merged) {
    shown += text.slice(position, start) + text.slice(start, end).replace(/\S[^\n]*/g, MASK);
    position = end;
  }
  return shown + text.slice(position);
}

/** The values that are worth looking for again. One that reads as words would hide ordinary code. */
function madeUpValues(text: string, found: readonly Range[]): string[] {
  return found.map((range) => text.slice(...range)).filter((each) => each.length <= LOOK_AHEAD && looksMadeUp(each));
}

function findRepeats(text: string, known: ReadonlySet<string>): Range[] {
  if (!known.size) return [];
  return [...text.matchAll(WORD)].flatMap(({ 0: word, index }) =>
    known.has(word) ? [[index, index + word.length] as Range] : [],
  );
}

/**
 * Masks versions of one file, such as the two sides of a diff. A credential that is found in one place is also hidden
 * where it is repeated under a name that says nothing.
 */
export function maskVersions(path: string, texts: readonly string[]): string[] {
  const found = texts.map((text) => findCredentials(path, text));
  const known = new Set(texts.flatMap((text, index) => madeUpValues(text, found[index]!)));
  return texts.map((text, index) => hide(text, found[index]!.concat(findRepeats(text, known))));
}

/** A file's text, with as many lines as before. */
export function maskSource(path: string, text: string): string {
  return maskVersions(path, [text])[0]!;
}

/** A settings file with its keys alone. */
export function maskAllValues(path: string, text: string): string {
  const file = kindOf(path);
  return hide(text, findAllValues(text, 'format' in file ? file.format : undefined));
}

/** A line of a file that was written down elsewhere, as on a card. It is masked already unless a person copied it. */
export function maskCopy(path: string, text: string): string {
  return text.includes(MASK) ? maskMessage(text) : maskSource(path, text);
}

interface SearchedFile {
  path: string;
  text: string;
  found: Range[];
  known: ReadonlySet<string>;
}

/** The last two that were searched for their headers, which come file by file, or from the two sides of a diff in turn. */
let searchedFiles: SearchedFile[] = [];

function searchWhole(path: string, text: string): SearchedFile {
  const searched = searchedFiles.find((each) => each.path === path && each.text === text);
  if (searched) return searched;
  const found = findCredentials(path, text);
  searchedFiles = [{ path, text, found, known: new Set(madeUpValues(text, found)) }, ...searchedFiles.slice(0, 1)];
  return searchedFiles[0]!;
}

function hasMadeUpWord(text: string): boolean {
  return text.match(WORD)?.some(looksMadeUp) ?? false;
}

/**
 * A declaration's header. Nearly all hold no string, comment or long number, and cost one test. The whole file is
 * searched only for one that may repeat a credential or stand in a table of them, since indexing asks for every header.
 */
export function maskExcerpt(path: string, text: string, start: number, end: number): string {
  const excerpt = text.slice(start, end);
  if (!/["'`#]|\/[/*]|\d{4}/.test(excerpt)) return maskTokens(excerpt);
  const rest = text.slice(end, end + LOOK_AHEAD).split('\n', 1)[0]!;
  const ranges = findCredentials(path, excerpt + rest);
  if (hasMadeUpWord(excerpt + rest) || TABLE_HINT.test(text.slice(Math.max(0, start - LOOK_BEHIND), start))) {
    const { found, known } = searchWhole(path, text);
    for (const [from, to] of found) if (to > start) ranges.push([Math.max(from - start, 0), to - start]);
    ranges.push(...findRepeats(excerpt + rest, known));
  }
  return hide(
    excerpt,
    ranges.filter(([from]) => from < excerpt.length),
  );
}

/**
 * The name of a symbol in a file. An identifier is never masked for looking random. But a test's title and the key of an
 * object are names too, and may hold a token or repeat one of the file's credentials.
 */
export function maskName(path: string, text: string, name: string): string {
  const mayRepeat = /[^\w$]/.test(name) && hasMadeUpWord(name);
  return maskTokens(mayRepeat ? hide(name, findRepeats(name, searchWhole(path, text).known)) : name);
}

function maskTokens(text: string): string {
  return text.length >= 20 && /\d/.test(text) ? hide(text, findIssuedTokens(text)) : text;
}

/** Words that are no file's content but may quote some: a test's title, the reason for a gap, an error. */
export function maskMessage(text: string): string {
  return hide(text, findShapes(text).concat(findInText(text)));
}
