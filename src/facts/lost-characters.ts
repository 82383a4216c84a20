import { REPLACEMENT_CHARACTER } from '../common/text';
import type { FileFacts } from './facts';

const CAUSE = 'the file is not valid UTF-8; save it as UTF-8';

/**
 * Reports the effects of invalid UTF-8, whose bytes are decoded as U+FFFD. A syntax error is given that cause. Names
 * that differ only in the lost characters look the same, so they are a blind spot.
 */
export function reportLostCharacters(facts: FileFacts, text: string): FileFacts {
  if (!text.includes(REPLACEMENT_CHARACTER)) return facts;
  for (const spot of facts.blindSpots) if (spot.kind === 'syntaxError') spot.reason += ` (${CAUSE})`;

  const garbledName = /[\w$\x80-\ufffc]*\ufffd/y;
  const isGarbledAt = (at: number): boolean => {
    garbledName.lastIndex = at;
    return garbledName.test(text);
  };
  const at =
    facts.symbols.slice(1).find(({ name }) => name.includes(REPLACEMENT_CHARACTER))?.spans[0]!.start ??
    facts.references.find((reference) => isGarbledAt(reference.at))?.at;
  if (at === undefined) return facts;
  const reason = `names that have lost characters may be mixed up (${CAUSE})`;
  facts.blindSpots.push({
    kind: 'syntaxError',
    from: facts.symbols[0]!,
    at,
    reason,
    receiver: undefined,
    prefix: undefined,
  });
  return facts;
}
