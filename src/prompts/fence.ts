// Markdown that keeps a repository's text as text, whatever it holds.
import { maskText, type Masking } from './mask';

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

/** Masked, on one line. */
export function oneLine(text: string, masking?: Masking): string {
  return maskText(text.replace(/[\p{Cc}\p{Zl}\p{Zp}]+/gu, ' '), masking);
}

/** A name or a path as inline code. */
export function quoted(name: string): string {
  const text = oneLine(name);
  const ticks = backticksFor(text, 1);
  return ticks.length > 1 ? `${ticks} ${text} ${ticks}` : `\`${text}\``;
}
