// What the files of one folder may see of the workspace's other folders.
//
// Folders that are opened together need not know each other. Two of them may both have the Java package `com.shop`, and
// neither means the other's. So a lookup by name (`Project.providers`, `filesNamed`) sees only the file's own folder, and
// those that its manifests depend on, directly or through each other. A lookup by path sees every folder, since a path
// that leads there was written on purpose.
//
// Each language reads its manifests into the one form below. With `"@shop/cart": "^2"` in site/package.json and
// `"name": "@shop/cart"` in lib/cart/package.json, the TypeScript of `site` sees `lib`, and its Java does not.
import { groupBy } from '../../common/collections';
import { isInFixtureFolder, isInTestFolder } from '../../common/file-roles';
import { folderOf, type Project } from './project';

/** What one manifest says, as far as other folders are concerned. */
export interface Manifest {
  path: string;
  /** The names by which another manifest can ask for its package. */
  names: readonly string[];
  /** The names of the packages that it asks for. */
  needs: readonly string[];
  /** The folders and manifests that it asks for by their paths, relative to the root. */
  paths: readonly string[];
}

export interface PackageRules {
  /** The manifests of all the folders that `project` sees. */
  manifests(project: Project): Manifest[];
  /**
   * A file also sees the folders that depend on its own, and what those see. That is for a language in which a
   * library's type can satisfy its user's interface without naming it.
   */
  readonly seesDependents?: boolean;
}

export interface FolderView {
  /** The top of the folder whose files are linked. */
  home: string;
  /** The tops of the folders that they see, `home` first. */
  seen: readonly string[];
  /** For the top of each folder, the packages of other folders that it depends on, directly or not. */
  dependencies: ReadonlyMap<string, readonly Manifest[]>;
}

/** @param project Sees every folder. */
export function viewFrom(home: string, rules: PackageRules | undefined, project: Project): FolderView {
  const { folders } = project;
  const byTop = groupBy(rules?.manifests(project) ?? [], ({ path }) => folders.topOf(path)!);
  // A sample in a test's data may have the name of any real package.
  const isSample = ({ path }: Manifest): boolean =>
    [isInFixtureFolder, isInTestFolder].some((test) => test(folders.withinFolder(path)));
  const real = new Map(folders.tops.map((top) => [top, (byTop.get(top) ?? []).filter((each) => !isSample(each))]));
  const reaches = new Map(folders.tops.map((top) => [top, reachOf(top, real, project)]));
  const holding = [...reaches.values()].filter(({ tops }) => tops.has(home));
  const seen = (rules?.seesDependents ? holding : [reaches.get(home)!]).flatMap(({ tops }) => [...tops]);
  return {
    home,
    seen: [...new Set([home, ...seen.sort()])],
    dependencies: new Map(Array.from(reaches, ([top, { packages }]) => [top, packages])),
  };
}

/** The folders that one folder depends on, itself included, and the packages that it asks for in the others. */
function reachOf(
  start: string,
  byTop: ReadonlyMap<string, readonly Manifest[]>,
  { folders }: Project,
): { tops: Set<string>; packages: Manifest[] } {
  const all = [...byTop.values()].flat();
  const topOf = ({ path }: Manifest): string => folders.topOf(path)!;
  const tops = new Set([start]);
  const packages = new Set<Manifest>();
  for (const top of tops) {
    const own = byTop.get(top)!;
    const ownNames = new Set(own.flatMap(({ names }) => names));
    const needs = new Set(own.flatMap((each) => each.needs));
    const paths = new Set(own.flatMap((each) => each.paths.map((path) => folders.normalize(path))));
    for (const manifest of all) {
      // A folder's own package comes before another folder's of the same name.
      const isNeeded = manifest.names.some(
        (name) => needs.has(name) && (!ownNames.has(name) || topOf(manifest) === top),
      );
      if (isNeeded || paths.has(manifest.path) || paths.has(folderOf(manifest.path))) packages.add(manifest);
    }
    for (const path of [...paths, ...Array.from(packages, (each) => each.path)]) tops.add(folders.topOf(path) ?? start);
  }
  return { tops, packages: [...packages].filter((each) => topOf(each) !== start) };
}
