// Splits a template into its actions, and an action into its words.
import type { Range } from '../../../common/ranges';

export interface Word {
  text: string;
  at: number;
  /** No space stands before it, so a field continues what it follows. */
  isAttached: boolean;
}

interface Action {
  range: Range;
  /** Undefined for a comment. */
  words: Word[] | undefined;
  /** Its marks for trimming the white space before and after it. */
  trims: string;
}

const WORD =
  /\s*(\/\*[^]*?\*\/|-?\}\}|"(?:[^"\\\n]|\\.)*"|`[^`]*`|'(?:[^'\\\n]|\\.)+'|:=|[.$]?[\p{L}_][\p{L}\p{N}_]*|-?\d[\w.]*|\S)/uy;

/** An action that is never closed ends the template, as it does for Go. */
export function actionsIn(text: string): { actions: Action[]; unclosed: number | undefined } {
  const actions: Action[] = [];
  for (let start = text.indexOf('{{'); start >= 0; start = text.indexOf('{{', WORD.lastIndex)) {
    const trimsBefore = /^-\s/.test(text.slice(start + 2, start + 4));
    const words: Word[] = [];
    WORD.lastIndex = start + (trimsBefore ? 3 : 2);
    let match = WORD.exec(text);
    for (; match && !/^-?\}\}$/.test(match[1]!); match = WORD.exec(text))
      words.push({ text: match[1]!, at: WORD.lastIndex - match[1]!.length, isAttached: match[0] === match[1] });
    if (!match) return { actions, unclosed: start };
    const trims = `${trimsBefore ? '<' : ''}${match[1]!.startsWith('-') ? '>' : ''}`;
    actions.push({ range: [start, WORD.lastIndex], words: words[0]?.text.startsWith('/*') ? undefined : words, trims });
  }
  return { actions, unclosed: undefined };
}
