// Reads the format of `java.util.Properties`. The libraries for it give no positions.
import type { Range } from '../ranges';
import { withConditions, type Entry, type SettingsFile } from './entries';

/** A comment, or a line with those that a backslash joins to it. */
const LINE =
  /(?<comment>[#!].*)|(?=\S)(?<key>(?:\\.|[^\s=:\\])*)[ \t\f]*(?<sign>[=:]?)[ \t\f]*(?<value>(?:\\\r?\n|\\.?|[^\\\r\n])*)/g;
const KEY = /^[\p{L}%_][\p{L}\p{N}_.,%$/*[\]\\:-]*$/u;

export function readProperties(text: string): SettingsFile {
  const documents: Omit<Entry, 'condition'>[][] = [[]];
  const comments: Range[] = [];
  const errors: Range[] = [];
  for (const { 0: line, index: start, groups } of text.matchAll(LINE)) {
    const { comment, key = '', sign, value = '' } = groups!;
    const end = start + line.length;
    if (comment) {
      comments.push([start, end]);
      if (/^[#!]---$/.test(comment)) documents.push([]);
    } else if (!KEY.test(key) || !(sign || (value && key.includes('.')))) {
      errors.push([start, end]);
    } else {
      const joined = value.replace(/\\\r?\n[ \t\f]*/g, '');
      const keyEnd = start + key.length;
      documents.at(-1)!.push({ key: key.replaceAll('\\', ''), start, keyEnd, end, value: joined, isSection: false });
    }
  }
  return { entries: withConditions(documents), comments, errors };
}
