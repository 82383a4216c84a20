// Names and paths come from the repository under review. In Markdown they must stay text.

const oneLine = (text: string): string => text.replace(/[\r\n\u2028\u2029]+/g, ' ');

/** A code span that the text cannot end. */
export function code(text: string): string {
  const longest = Math.max(0, ...(text.match(/`+/g) ?? []).map((run) => run.length));
  const fence = '`'.repeat(longest + 1);
  const padding = /^[` ]|[` ]$/.test(text) ? ' ' : '';
  return text ? fence + padding + oneLine(text) + padding + fence : '';
}

/** Escapes one of our own messages, in which names stand between backticks. */
export function prose(message: string): string {
  // The joiner keeps GitHub from reading a mention, an issue number or an emoji.
  const plain = (text: string): string =>
    text.replace(/[\\`*_[\]<>&~$!]/g, '\\$&').replace(/[@#:](?=\S)/g, '$&&#8288;');
  return oneLine(message)
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? code(part) : plain(part)))
    .join('');
}

/** The cells are Markdown already. */
export function tableRow(cells: readonly string[]): string {
  return `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`;
}

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => '---'), ...rows].map(tableRow).join('\n');
}
