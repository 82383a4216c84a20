// Which file a `require` loads.
import { fileNameOf } from '../../../common/strings';
import type { FileFacts } from '../../../facts/facts';
import { OUTSIDE_TYPE, UNKNOWN, type Type } from '../../../linker/inference/types';
import { folderOf, joinPath, nearest, type Project } from '../../../linker/tracking/project';

/** The folders that Bundler, Rails and the test runners put on the load path. */
const LOAD_PATH = /(^|\/)(lib|spec|test|app\/[^/]+)\/$/;

/** The specifier of `require_relative` starts with `./`. Any other is looked for on the load path, and is else a gem's. */
export function resolveRequire(specifier: string, from: FileFacts, project: Project): Type {
  const name = specifier.endsWith('.rb') ? specifier : `${specifier}.rb`;
  if (specifier.startsWith('.')) {
    // `require './x'` starts at the working folder, which is mostly the top.
    const files = [folderOf(from.path), project.topOf(from.path)].map((folder) =>
      project.facts(joinPath(folder, name)),
    );
    return moduleOf(files.find(Boolean)) ?? (/\.(so|bundle)$/.test(specifier) ? OUTSIDE_TYPE : UNKNOWN);
  }
  const paths = project
    .filesNamed(fileNameOf(name))
    .filter((path) => path !== from.path && path.endsWith(name) && LOAD_PATH.test(path.slice(0, -name.length)));
  const [path] = nearest(paths, from.path);
  return moduleOf(path === undefined ? undefined : project.facts(path)) ?? OUTSIDE_TYPE;
}

const moduleOf = (file: FileFacts | undefined): Type | undefined => file && { kind: 'module', key: file.path, file };
