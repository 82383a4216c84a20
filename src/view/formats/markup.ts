/** XML has no way to write most control characters, lone surrogates, U+FFFE and U+FFFF. They become U+FFFD. */
export function toXmlCharacters(text: string): string {
  return text.replace(/[^\t\n\r\u0020-\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu, '\ufffd');
}

/** For the text and the attributes of XML and HTML. */
export function escapeMarkup(text: string): string {
  return toXmlCharacters(text).replace(/[&<>"'\r]/g, (char) => `&#${char.charCodeAt(0)};`);
}
