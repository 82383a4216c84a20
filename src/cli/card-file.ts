import { isUtf8 } from 'node:buffer';
import fs from 'node:fs';
import path from 'node:path';
import { codeOf, messageOf, UserError } from '../common/errors';
import { replaceFile } from '../common/files';
import { decodeText } from '../common/text';
import { CARD_FILE, type CardFile } from '../card/model';

/** A card on disk. */
export interface SavedCard extends CardFile {
  absolute: string;
  isUtf8: boolean;
}

/** A path is tried against the current folder, then the root. */
export function loadCard(given: string | undefined, root: string): SavedCard {
  const candidates = given ? [path.resolve(given), path.resolve(root, given)] : [path.join(root, CARD_FILE)];
  const absolute = candidates.find((each) => fs.existsSync(each)) ?? candidates[0]!;
  const file = path.relative(root, absolute).split(path.sep).join('/');
  let bytes: Buffer;
  try {
    bytes = fs.readFileSync(absolute);
  } catch (error) {
    if (codeOf(error) === 'ENOENT') return { absolute, file, text: undefined, isUtf8: true };
    throw new UserError(`Cannot read ${file}: ${messageOf(error)}`);
  }
  const text = decodeText(bytes);
  if (text === undefined) throw new UserError(`${file} is not a card: it is not text.`);
  // Keep the text exactly as it was saved, so that its line ends and byte order mark survive.
  const isPlain = isUtf8(bytes) && !bytes.includes(0);
  return { absolute, file, text: isPlain ? bytes.toString() : text, isUtf8: isPlain };
}

/** Writes a card atomically, so a failure leaves the old card intact. */
export function saveCard({ absolute, file, text: old }: SavedCard, text: string): void {
  try {
    if (old !== undefined && fs.readFileSync(absolute, 'utf8') !== old)
      throw new Error('it was edited meanwhile. Run the command again');
    fs.mkdirSync(path.dirname(absolute), { recursive: true });
    replaceFile(absolute, text);
  } catch (error) {
    throw new UserError(`Cannot write ${file}: ${messageOf(error)}.`);
  }
}
