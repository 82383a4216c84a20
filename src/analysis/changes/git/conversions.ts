// What git does to a file between its objects and the work tree, as .gitattributes asks.
//
// Line ends need no care, since all text is compared with `\n`. `ident` and `working-tree-encoding` are built into git
// and can be reproduced. A filter is a program, which is never run, so what it would check out is not known.
import type { Git } from '../../../common/git';

export interface Conversion {
  /** The name of the filter, if its driver is configured. Without a driver git ignores the attribute. */
  filter: string | undefined;
  /** The filter changes the file on its way to the work tree, so a blob is not the source as people edit it. */
  isSmudged: boolean;
  /** `$Id$` is expanded to hold the blob's id. */
  hasIdent: boolean;
  /** The blob is UTF-8, and the file in the work tree has another encoding. */
  isReencoded: boolean;
}

const ATTRIBUTES = ['filter', 'ident', 'working-tree-encoding'];
/** For each attribute of a path, `git check-attr` prints the path, the attribute and its value. */
const RECORDS_PER_ATTRIBUTE = 3;

/** The conversion of each path. Paths are relative to the folder in which `git` runs. */
export async function conversionsOf(
  git: Git,
  settings: ReadonlyMap<string, string>,
  paths: readonly string[],
): Promise<Map<string, Conversion>> {
  if (!paths.length) return new Map();
  const records = await git.records(['check-attr', '-z', '--stdin', ...ATTRIBUTES], `${paths.join('\0')}\0`);
  return new Map(
    paths.map((path, index) => {
      const [name, ident, encoding] = ATTRIBUTES.map(
        (_, position) => records[(index * ATTRIBUTES.length + position + 1) * RECORDS_PER_ATTRIBUTE - 1]!,
      );
      const [clean, smudge, both] = ['clean', 'smudge', 'process'].map((key) => settings.get(`filter.${name}.${key}`));
      const conversion: Conversion = {
        filter: clean || smudge || both ? name : undefined,
        // `cat` is the customary way to say that a filter works in one direction only.
        isSmudged: !!both || (!!smudge && smudge !== 'cat'),
        hasIdent: ident === 'set',
        isReencoded: !/^(unspecified|unset|set|utf-?8|)$/i.test(encoding!),
      };
      return [path, conversion];
    }),
  );
}

const IDENT = /\$Id(?::[^$\n]*)?\$/g;

/** Gives the text's `$Id$` keywords the spelling that they have in the other version, so that they do not differ. */
export function withIdentsOf(other: string, text: string): string {
  const spellings = other.match(IDENT) ?? [];
  let index = 0;
  return text.replace(IDENT, (own) => spellings[index++] ?? spellings[0] ?? own);
}
