// Credentials in rows of data, which the name of their column gives away.
import type { Range } from '../common/ranges';
import { secrecyOf } from './names';
import { isCredential } from './values';

const INSERT = /\binsert\s+into\s+[^\s(]{1,100}\s*\(([^()]{1,2000})\)\s*values\s*(?=\()/gi;
/** A string, a mark that gives rows their shape, or a run of anything else. */
const SQL_TOKEN = /'([^'\\]*(?:(?:''|\\[^])[^'\\]*)*)'|[(),]|[^'(),]+/y;
/** A column that says whether there is a credential: `has_password`. */
const SWITCH = /^\W*(?:has|is|uses?|needs?|requires?)[^a-z]/;

/** `INSERT INTO users (name, password) VALUES ('ann', 'x'), ('bob', 'y')`. */
export function findInInserts(text: string): Range[] {
  const found: Range[] = [];
  INSERT.lastIndex = 0;
  for (let insert; (insert = INSERT.exec(text));) {
    const columns = insert[1]!.split(',');
    const secrecies = columns.map((column) => secrecyOf(column));
    if (!secrecies.some(Boolean)) continue;
    let [depth, column] = [0, 0];
    SQL_TOKEN.lastIndex = insert.index + insert[0].length;
    for (let token; (token = SQL_TOKEN.exec(text));) {
      const { 0: written, 1: value, index } = token;
      if (!depth && !/^[\s,(]+$/.test(written)) break;
      // No text is read twice, even if a row is never closed.
      INSERT.lastIndex = SQL_TOKEN.lastIndex;
      if (written === '(' && !depth++) column = 0;
      else if (written === ')') depth--;
      else if (written === ',' && depth === 1) column++;
      const secrecy = secrecies[column];
      if (value && secrecy && isCredential(secrecy, columns[column]!, value)) {
        found.push([index + 1, index + 1 + value.length]);
      }
    }
  }
  return found;
}

/** A CSV file with a column of credentials, as cloud consoles and password managers export one, shows only its header. */
export function findInRows(text: string): Range[] {
  const header = text.split('\n', 1)[0]!;
  const holdsCredentials = header
    .split(/[,;\t]/)
    .some((column) => secrecyOf(column) === 'certain' && !SWITCH.test(column));
  return holdsCredentials ? [[header.length, text.length]] : [];
}
