// Text can hold U+FFFD in place of characters that were lost: in a file that is not UTF-8, in an editor's buffer of one,
// or because the file was saved so. Most grammars stop at it in a name. The parser is shown letters of the same length
// instead, so that the code around keeps its structure.

const LETTER = 'x';
const NON_ASCII_RUN = /[\x80-\uffff]+/g;

export function withLettersForReplaced(text: string): string {
  return text.replace(NON_ASCII_RUN, (run) => (run.includes('\ufffd') ? LETTER.repeat(run.length) : run));
}

/** The second byte of a lost character can be that of a backslash, which then seems to escape a closing quote. */
export function withLettersForStrayBackslashes(text: string): string {
  return withLettersForReplaced(text.replace(/(?<=[\x80-\uffff])\\/g, LETTER));
}
