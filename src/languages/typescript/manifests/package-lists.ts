import { parse } from 'jsonc-parser';
import { entriesMatching, isTable } from '../../../common/config-formats';
import type { PackageList } from '../../language';

export const packageLists: readonly PackageList[] = [
  {
    paths: /(^|\/)package\.json$/,
    read: (text) =>
      entriesMatching(parse(text), /^(dev|peer|optional)?dependencies$/i, 1).flatMap(([, list]) =>
        isTable(list) ? Object.keys(list) : [],
      ),
  },
];
