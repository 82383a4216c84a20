import { entriesMatching, isTable, parseToml } from '../../../common/config-formats';
import type { PackageList } from '../../language';

/** Deep enough for `[target.'cfg(unix)'.dependencies]` and `[workspace.dependencies]`. */
const MAX_DEPTH = 5;

export const packageLists: readonly PackageList[] = [
  {
    paths: /(^|\/)Cargo\.toml$/,
    read(text) {
      const manifest = parseToml(text);
      return (
        manifest &&
        entriesMatching(manifest, /dependencies$/, MAX_DEPTH).flatMap(([, list]) =>
          isTable(list) ? Object.keys(list) : [],
        )
      );
    },
  },
];
