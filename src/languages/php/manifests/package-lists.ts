import type { PackageList } from '../../language';
import { parseComposer, requirementsOf } from './composer';

export const packageLists: readonly PackageList[] = [
  {
    paths: /(^|\/)composer\.json$/,
    read(text) {
      const manifest = parseComposer(text);
      return manifest && requirementsOf(manifest);
    },
  },
];
