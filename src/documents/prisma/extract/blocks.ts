// Splits a schema into blocks, and a block into lines of tokens. The language has one declaration to a line, so a line
// that cannot be read spoils nothing else.
import type { Range } from '../../../common/ranges';
import type { Token, Tokens } from '../../format';
import { endOf } from '../../tokens';

export interface Block {
  /** `model`, `enum`, `generator` and so on. */
  keyword: Token;
  name: Token;
  /** The offset of the opening brace. */
  bodyStart: number;
  end: number;
  /** None is empty. A line goes on for as long as a bracket is open. */
  lines: Token[][];
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|@{0,2}[\p{L}\p{N}_]+|[\r\n]|\S/gu;
const KEYWORD = /^(model|view|type|enum|generator|datasource)$/;

export const isWord = (token: Token | undefined): boolean => !!token && /^[\p{L}\p{N}_]/u.test(token.text);

export function readSchema(text: string): Tokens & { blocks: Block[] } {
  const comments: Range[] = [];
  const errors: Range[] = [];
  const blocks: Block[] = [];
  const lines = linesOf(text, comments);
  let block: Block | undefined;
  const leaveOpenBlock = (): void => void (block && errors.push([block.keyword.start, block.bodyStart]));
  for (const line of lines) {
    const [keyword, name, brace] = line as [Token, ...Token[]];
    let content = line;
    if (KEYWORD.test(keyword.text) && name && isWord(name) && brace?.text === '{') {
      leaveOpenBlock();
      blocks.push((block = { keyword, name, bodyStart: brace.start, end: endOf(brace), lines: [] }));
      content = line.slice(3);
    }
    const last = line.at(-1)!;
    const closes = last.text === '}';
    if (closes) content = content.slice(0, -1);
    if (!block || (content.length && !isDeclaration(content, block))) errors.push([keyword.start, endOf(last)]);
    else if (content.length) block.lines.push(content);
    if (block) block.end = endOf(last);
    if (closes) block = undefined;
  }
  leaveOpenBlock();
  return { tokens: lines.flat(), comments, errors: errors.sort((a, b) => a[0] - b[0]), blocks };
}

function isDeclaration([first, second]: readonly Token[], { keyword }: Block): boolean {
  if (first!.text.startsWith('@@')) return true;
  return isWord(first) && (keyword.text === 'enum' || isWord(second) || second?.text === '=');
}

function linesOf(text: string, comments: Range[]): Token[][] {
  const lines: Token[][] = [[]];
  let depth = 0;
  for (const { 0: token, index: start } of text.matchAll(TOKEN)) {
    if (token.startsWith('//') || token.startsWith('/*')) comments.push([start, start + token.length]);
    else if (token !== '\n' && token !== '\r') lines.at(-1)!.push({ start, text: token });
    else if (depth <= 0) lines.push([]);
    if (token === '(' || token === '[') depth++;
    else if (token === ')' || token === ']') depth--;
    else if (token === '}') depth = 0;
  }
  return lines.filter(({ length }) => length);
}
