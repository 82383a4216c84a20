import { ABSENT, firstOf } from '../../linker/inference/resolution';
import { nearest } from '../../linker/tracking/project';
import type { DocumentRules } from '../format';
import { blockKey } from './names';

export const rules: DocumentRules = {
  /** A schema may be spread over several files, which see each other's names without imports. */
  globalName(name, space, file, { project, names }) {
    const paths = nearest(project.providerPaths(blockKey(name)), file.path);
    return firstOf(paths, (path) => {
      const other = project.facts(path);
      return other ? names.inScope(other.scope, name, space) : ABSENT;
    });
  },
};
