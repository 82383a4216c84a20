// The parts of a workspace between which no value can pass, such as a Python server and the scripts of its pages.
import { groupBy, remember } from '../../../common/collections';
import { compareText } from '../../../common/order';
import type { PackedFile } from '../../../graph/packed/packed-file';

export interface Part {
  /** Sorted by path. */
  files: PackedFile[];
  rowCount: number;
}

interface Summary {
  file: PackedFile;
  rowCount: number;
  /** The other files whose symbols its rows name. */
  named: string[];
}

const summaries = new WeakMap<PackedFile, Summary>();

/** Two files are in one part if the rows of one name a symbol of the other. Parts are sorted by their first files. */
export function partsOf(files: readonly PackedFile[]): Part[] {
  const withRows = files
    .map((file) => remember(summaries, file, () => summaryOf(file)))
    .filter(({ rowCount }) => rowCount)
    .sort((a, b) => compareText(a.file.path, b.file.path));
  // A union-find structure: each path leads to another of its part, and one of them leads nowhere.
  const parents = new Map<string, string>();
  const rootOf = (path: string): string => {
    let root = path;
    while (parents.has(root)) root = parents.get(root)!;
    for (let each = path; each !== root;) {
      const parent = parents.get(each)!;
      parents.set(each, root);
      each = parent;
    }
    return root;
  };
  for (const { file, named } of withRows) {
    for (const path of named) {
      const [own, other] = [rootOf(file.path), rootOf(path)];
      if (own !== other) parents.set(own, other);
    }
  }
  return [...groupBy(withRows, ({ file }) => rootOf(file.path)).values()].map((part) => ({
    files: part.map(({ file }) => file),
    rowCount: part.reduce((sum, { rowCount }) => sum + rowCount, 0),
  }));
}

function summaryOf(file: PackedFile): Summary {
  const table = file.rowsIn('value');
  const last = table.count - 1;
  const named = last >= 0 && table.roleAt(last) === 'names' ? (JSON.parse(table.keyAt(last)) as string[]) : [];
  return { file, rowCount: table.count, named };
}
