// Splits a .proto file into nested statements. The libraries that parse the language give no offsets and stop at the first
// error, and an index needs both the offsets and the rest of a half-typed file.
import type { Range } from '../../../common/ranges';
import type { Token, Tokens } from '../../format';
import { endOf } from '../../tokens';

export interface Statement {
  /** The tokens before the semicolon or the block. There is at least one. */
  tokens: Token[];
  block?: { start: number; statements: Statement[] };
  end: number;
}

const TOKEN = /\/\/.*|\/\*[^]*?(?:\*\/|$)|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|[\w.]+|\S/g;
/** The compiler refuses deeper nesting too. */
const MAX_DEPTH = 64;

export function readStatements(text: string): Tokens & { statements: Statement[] } {
  const tokens: Token[] = [];
  const comments: Range[] = [];
  const errors: Range[] = [];
  const statements: Statement[] = [];
  const open: Statement[] = [];
  let pending: Token[] = [];
  /** Of the brackets within a statement. The value of an option may have braces and semicolons. */
  let depth = 0;
  const finish = (end: number): Statement => {
    const statement = { tokens: pending, end };
    if (pending.length) (open.at(-1)?.block!.statements ?? statements).push(statement);
    pending = [];
    return statement;
  };
  const dropPending = (): void => void (pending.length && errors.push([pending[0]!.start, endOf(pending.at(-1)!)]));

  for (const { 0: written, index: start } of text.matchAll(TOKEN)) {
    const token = { start, text: written };
    if (written.startsWith('//') || written.startsWith('/*')) {
      comments.push([start, endOf(token)]);
      continue;
    }
    tokens.push(token);
    if (written === '[' || (written === '{' && (depth || /^[=:]$/.test(pending.at(-1)?.text ?? '')))) depth++;
    if (depth) {
      if (written === ']' || written === '}') depth--;
      pending.push(token);
    } else if (written === ';') finish(endOf(token));
    else if (written === '{' && open.length < MAX_DEPTH) {
      if (!pending.length) errors.push([start, start + 1]);
      open.push(Object.assign(finish(text.length), { block: { start, statements: [] } }));
    } else if (written === '}') {
      dropPending();
      pending = [];
      if (open.length) open.pop()!.end = endOf(token);
      else errors.push([start, start + 1]);
    } else pending.push(token);
  }
  dropPending();
  for (const { tokens: own, block } of open) errors.push([own[0]?.start ?? block!.start, block!.start]);
  return { tokens, comments, errors, statements };
}
