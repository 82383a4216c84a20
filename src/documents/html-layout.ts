// The text of an HTML template without what does not count as a change: runs of white space, and the text of comments.

/** Stands for a tag in the text around it. */
export const TAG_MARK = '\0';
/** A comment that is no conditional one, or an element or attribute value in which white space has a meaning. */
const HTML_PART = /<!--(?!\[|<!)[^]*?(?:-->|$)|<(pre|textarea|script)\b[^]*?(?:<\/\1|$)|="[^"\n<]*"/gi;

export function withoutHtmlLayout(html: string): string {
  const exact: string[] = [];
  const rest = html.replace(HTML_PART, (part) => {
    if (!part.startsWith('<!--')) return `\x01${exact.push(part)}`;
    const tags = part.replace(/[^\0]+/g, '');
    return tags && `<!--${tags}-->`;
  });
  return [rest.replace(/[ \t\n\f\r]+/g, ' ').trim(), ...exact].join('\x01');
}
