import { captures } from '../../../common/text';
import type { PackageList } from '../../language';

const INDIRECT = '// indirect';

export const packageLists: readonly PackageList[] = [
  { paths: /(^|\/)go\.mod$/, read: requirementsIn, indirectMark: INDIRECT },
];

function requirementsIn(text: string): string[] {
  const lines = text.replace(/^\s*exclude\s*\([^)]*\)/gm, '').split('\n');
  return lines
    .filter((line) => !line.includes(INDIRECT))
    .flatMap((line) => captures(line, /^\s*(?:require\s+)?"?([\w~-]+\.[\w.~/-]+)"?\s+v\d[^\s/]*\s*(?:\/\/.*)?$/g));
}
