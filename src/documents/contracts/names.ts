import { fileNameOf } from '../../common/strings';

/** Generators spell one name as `SayHello`, `sayHello` or `say_hello`. This is the form in which all are equal. */
export const folded = (name: string): string => name.replace(/`\d+$|[_$-]/g, '').toLowerCase();

/** The name of a file without its folders and extensions. */
export const stemOf = (path: string): string => fileNameOf(path).replace(/\..*/, '');

/** The names on the way to a symbol within its file, folded, and without what tells overloads apart. */
export function foldedPathOf(id: string, file: string): string[] {
  return id
    .slice(file.length + 1)
    .replace(/\(.*|<[^<>]*>|~\d+/g, '')
    .split('.')
    .map(folded);
}
