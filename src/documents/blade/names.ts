// How Blade's views are named, and the vocabulary that the extractor and the resolver share. ../templating/names.ts has
// the rest of it.
import { fileNameOf } from '../../common/strings';
import { READ_BY_FORMAT } from '../format';

export const FORMAT_ID = 'blade';
export const ENDING = /\.blade\.php$/;

/** A variable that the view does not set itself. The operand is its name. */
export const VARIABLE = `${FORMAT_ID}:variable`;
/** The tag of a component, which may have a class. The operand is the tag's name. */
export const COMPONENT = `${READ_BY_FORMAT}component`;

/** The views that Laravel or a package renders by their names. */
export const RENDERED_BY_NAME = /(?:^|\/)views\/(?:errors|vendor)\//;

/** What a string must look like to be taken for a view's name where no rule says that it is one. */
export const looksLikeView = (text: string): boolean => /^(?:[\w-]+::[\w./-]+|[\w-]+(?:\.[\w-]+)+)$/.test(text);

/** The names of a view: its path below each folder `views` with dots for slashes, and the name of what it replaces. */
export function viewNamesOf(path: string): string[] {
  const stem = path.replace(ENDING, '');
  const below = Array.from(stem.matchAll(/(?:^|\/)views\//gi), ({ 0: folder, index }) =>
    stem.slice(index + folder.length),
  );
  const names = (below.length ? below : [fileNameOf(stem)]).map((name) => name.replaceAll('/', '.'));
  return names.flatMap((name) =>
    name.startsWith('vendor.') ? [name, name.replace(/^vendor\.([^.]+)\./, '$1::')] : name,
  );
}
