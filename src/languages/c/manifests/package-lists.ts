import { parse, type ParseError } from 'jsonc-parser';
import { valueAt } from '../../../common/config-formats';
import { captures } from '../../../common/text';
import type { PackageList } from '../../language';

export const packageLists: readonly PackageList[] = [
  { paths: /(^|\/)vcpkg\.json$/, read: portsIn },
  { paths: /(^|\/)conanfile\.txt$/, read: recipesIn },
];

function portsIn(text: string): string[] | undefined {
  const errors: ParseError[] = [];
  const manifest: unknown = parse(text, errors);
  if (errors.length) return undefined;
  const holders = [manifest, ...Object.values(valueAt(manifest, 'features') ?? {})];
  return holders
    .flatMap((holder) => valueAt(holder, 'dependencies') ?? [])
    .map((each) => (typeof each === 'string' ? each : valueAt(each, 'name')))
    .filter((name) => typeof name === 'string');
}

function recipesIn(text: string): string[] {
  const sections = text.split(/^(?=\[)/m).filter((section) => /^\[(\w+_)?requires\]/.test(section));
  return sections.flatMap((section) => captures(section, /^\s*([\w.+-]+)\//gm));
}
