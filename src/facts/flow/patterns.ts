export const wordsOf = (names: string): string[] => names.split(/\s+/).filter(Boolean);

/** Every name of the one list with every name of the other. */
export function each(owners: string, members: string): string {
  return wordsOf(owners)
    .flatMap((owner) => wordsOf(members).map((member) => `${owner}.${member}`))
    .join(' ');
}

/** The first part of a dotted name. */
export const packageOf = (name: string): string => /^(@[^/]+\/)?[^./([]*/.exec(name)![0];

const escaped = (text: string): string => text.replace(/[\\^$.+?()[\]{}|]/g, '\\$&');

/** Tells whether a name fits one of the patterns. The case of a name that is only written, `?.…`, does not count. */
export function matcherOf(patterns: readonly string[]): (name: string) => boolean {
  const compile = (isWritten: boolean): RegExp => {
    const chosen = patterns.filter((pattern) => pattern.startsWith('?') === isWritten);
    const options = chosen.map((pattern) => escaped(pattern).replace(/\*+/g, '.*'));
    return new RegExp(`^(?:${options.join('|')})$`, isWritten ? 'i' : '');
  };
  const [traced, written] = [compile(false), compile(true)];
  return (name) => name !== '' && (name.startsWith('?') ? written : traced).test(name);
}

/** The patterns, and all that is taken from what they name. */
export function withMembers(patterns: readonly string[]): string[] {
  return patterns.flatMap((pattern) => ['', '.*', '(*', '[*', '/*'].map((suffix) => pattern + suffix));
}

/** A regular expression's source for the word that a file must contain to use the pattern. */
export function triggerOf(pattern: string): string {
  const last = pattern.replace(/(\(\))+$/, '').replace(/.*\./, '');
  return `\\b${escaped(last).replace(/\*+/g, '\\w*')}\\b`;
}
