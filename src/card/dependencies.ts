// The packages that a change adds to a manifest. Each language reads its own manifests.
import { LANGUAGES } from '../languages/registry';

const PACKAGE_LISTS = LANGUAGES.flatMap(({ packageLists }) => packageLists);

/** The marks on the lines of a manifest for packages that only another dependency needs. */
export const INDIRECT_MARKS = PACKAGE_LISTS.flatMap(({ indirectMark }) => indirectMark ?? []);

/** Empty for a file that is no manifest. Undefined if either version of a manifest cannot be parsed. */
export function addedDependencies(path: string, before = '', after = ''): string[] | undefined {
  const list = PACKAGE_LISTS.find(({ paths }) => paths.test(path));
  if (!list || !after.trim()) return [];
  const canonical = (name: string): string => name.toLowerCase().replaceAll('_', '-');
  const [oldNames, newNames] = [before.trim() ? list.read(before) : [], list.read(after)];
  if (!oldNames || !newNames) return undefined;
  const known = new Set(oldNames.map(canonical));
  return [...new Set(newNames)].filter((name) => !known.has(canonical(name)));
}
