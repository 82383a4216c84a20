const WORD_CHARACTER = /[\p{L}\p{N}_$]/u;

/** A name as the languages write one. The pattern is global, so use it only with `match` and `matchAll`. */
export const IDENTIFIER = /[\p{L}_$][\p{L}\p{N}_$]*/gu;

export const identifiersIn = (text: string): string[] => text.match(IDENTIFIER) ?? [];

/** The items of a list that is written with spaces or line breaks between them. */
export const wordsOf = (list: string): string[] => list.split(/\s+/).filter(Boolean);

export const wordSet = (list: string): ReadonlySet<string> => new Set(wordsOf(list));

/** Where the name stands in the text as a whole word. */
export function offsetsOfWord(text: string, name: string): number[] {
  const offsets: number[] = [];
  for (let at = name ? text.indexOf(name) : -1; at >= 0; at = text.indexOf(name, at + 1)) {
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + name.length))) offsets.push(at);
  }
  return offsets;
}

/** One line for each word, as a prelude writes alike declarations. */
export function linePerWord(words: string, write: (word: string) => string): string {
  return wordsOf(words).map(write).join('\n');
}
