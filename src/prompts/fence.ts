// Markdown that keeps a repository's text as text, whatever it holds.
import { maskMessage } from '../secrets/mask';
import { clipped } from './source-lines';

function backticksFor(text: string, least: number): string {
  let longest = least - 1;
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length);
  return '`'.repeat(longest + 1);
}

/** A block that nothing inside it can close. The text must be masked already. */
export function fenced(text: string, language = ''): string {
  const fence = backticksFor(text, 3);
  return `${fence}${language}\n${text}\n${fence}`;
}

/** A name or a sentence: masked, on one line, and clipped. A line of source must come from source-lines.ts. */
export function oneLine(text: string, maxLength?: number): string {
  return clipped(maskMessage(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' ')), maxLength).trimEnd();
}

/** A name or a path as inline code. */
export function quoted(name: string): string {
  const text = oneLine(name);
  const ticks = backticksFor(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `\`${text}\``;
}
