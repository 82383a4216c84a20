// A reasoning model writes its thoughts before its answer. A server that knows the model's format moves them to a field
// of their own, which we never read. Any other server leaves them at the start of the text, between tags.
import { UserError } from '../common/errors';

const TAGS = [
  ['<think>', '</think>'],
  ['<thinking>', '</thinking>'],
  ['<thought>', '</thought>'],
  ['[THINK]', '[/THINK]'],
] as const;

/**
 * Passes an answer on without the blocks of reasoning that open it. A tag may be split over several chunks.
 * Tags later in the answer stay, since there the model is quoting code.
 * @param needsAnswer Asked when the text ends inside a block. That is an error, unless the model went on to call a tool.
 */
export async function* withoutReasoning(
  chunks: AsyncIterable<string>,
  needsAnswer = (): boolean => true,
): AsyncIterable<string> {
  let held = '';
  /** The tag that ends the block we are in. */
  let closing: string | undefined;
  let [hasReasoned, isAnswering] = [false, false];
  for await (const chunk of chunks) {
    if (isAnswering) {
      yield chunk;
      continue;
    }
    held += chunk;
    for (;;) {
      if (closing) {
        const end = held.indexOf(closing);
        held = held.slice(end < 0 ? -closing.length : end + closing.length);
        if (end < 0) break;
      }
      const start = held.trimStart();
      if (hasReasoned) held = start;
      closing = TAGS.find(([opening]) => start.startsWith(opening))?.[1];
      if (!closing) {
        isAnswering = !TAGS.some(([opening]) => opening.startsWith(start));
        break;
      }
      hasReasoned = true;
    }
    if (isAnswering) yield held;
  }
  if (closing && needsAnswer())
    throw new UserError('The answer is incomplete: the model stopped while it was still reasoning.');
  if (!closing && !isAnswering && held.trim()) yield held;
}
