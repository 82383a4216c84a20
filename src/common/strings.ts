// Small operations on strings. This module imports nothing, so the webview can use it too.

/** What follows the last `/` of a path, or the whole of a path that has none. */
export const fileNameOf = (path: string): string => path.slice(path.lastIndexOf('/') + 1);

/** A pattern that matches exactly this text. Node 20 lacks `RegExp.escape`. */
export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

export function capitalized(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
