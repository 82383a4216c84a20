// The one place that hides credentials in a repository's text. All text that leaves the engine has come through here.
//
// A file is always searched whole, before a line is taken from it or clipped, since a value may stand on another line
// than its name, and half a credential no longer looks like one. Each search gives ranges, which become `[masked]` line
// by line, so that lines keep their numbers:
//
// - files.ts says by a file's name which of the searches apply.
// - shapes.ts finds what shows by its own shape, in every file.
// - code.ts, settings.ts and text.ts find values by their names, which names.ts and values.ts judge.
//
// Analysis reads the real text. Masks are for showing only, so two values that mask alike are still a change.
// The rules are described for users in docs/privacy.md, and `npm run bench -- masks` measures them on ordinary code.
import type { Range } from '../common/ranges';
import { findInCode } from './code';
import { kindOf } from './files';
import { findAllValues, findInSettings } from './settings';
import { findIssuedTokens, findShapes } from './shapes';
import { findInText } from './text';
import { SYNTAXES } from './tokens';
import { looksMadeUp } from './values';

export const MASK = '[masked]';

/** How far past the end of an excerpt a credential that starts in it is followed. */
const LOOK_AHEAD = 400;
const WORD = /[^\s"'`,;:=()<>[\]{}]{8,}/g;

function findCredentials(path: string, text: string): Range[] {
  const file = kindOf(path);
  const shapes = findShapes(text);
  switch (file.kind) {
    case 'code':
      return shapes.concat(findInCode(text, file.syntax));
    case 'secrets':
      return shapes.concat(findAllValues(text, file.format));
    case 'settings':
      return shapes.concat(findInSettings(text, file.format), findInText(text));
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

/**
 * Masks versions of one file, such as the two sides of a diff. A credential that is found in one place is also hidden
 * where it is repeated under a name that says nothing.
 */
export function maskVersions(path: string, texts: readonly string[]): string[] {
  const found = texts.map((text) => findCredentials(path, text));
  const values = texts.flatMap((text, index) => found[index]!.map((range) => text.slice(...range)));
  const known = new Set(values.filter((value) => value.length <= LOOK_AHEAD && looksMadeUp(value)));
  return texts.map((text, index) => {
    const ranges = found[index]!;
    for (const { 0: word, index: at } of known.size ? text.matchAll(WORD) : []) {
      if (known.has(word)) ranges.push([at, at + word.length]);
    }
    return hide(text, ranges);
  });
}

/** A file's text, with as many lines as before. */
export function maskSource(path: string, text: string): string {
  return maskVersions(path, [text])[0]!;
}

/** A line of a file that was written down elsewhere, as on a card. It is masked already unless a person copied it. */
export function maskCopy(path: string, text: string): string {
  return text.includes(MASK) ? maskMessage(text) : maskSource(path, text);
}

/** A declaration's header. Nearly all hold neither a string nor a comment, and cost one test. */
export function maskExcerpt(path: string, text: string, start: number, end: number): string {
  const excerpt = text.slice(start, end);
  if (!/["'`#]|\/[/*]/.test(excerpt)) return maskName(excerpt);
  const rest = text.slice(end, end + LOOK_AHEAD).split('\n', 1)[0]!;
  const ranges = findCredentials(path, excerpt + rest).filter(([from]) => from < excerpt.length);
  return hide(excerpt, ranges);
}

/** Names, which are never masked for looking random, but may be a token: the key of an object can be a symbol. */
export function maskName(name: string): string {
  return name.length >= 20 && /\d/.test(name) ? hide(name, findIssuedTokens(name)) : name;
}

/** Words that are no file's content but may quote some: a test's title, the reason for a gap, an error. */
export function maskMessage(text: string): string {
  return hide(text, findShapes(text).concat(findInText(text)));
}
