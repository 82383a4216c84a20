import { elementsIn, type XmlElement } from '../../../common/xml';
import type { PackageList } from '../../language';

export const packageLists: readonly PackageList[] = [
  {
    paths: /\.((cs|fs|vb)proj|props|targets)$|(^|\/)packages\.config$/i,
    read: (text) => elementsIn(text)?.flatMap(nugetPackages),
  },
];

/** An item with `Update` or `Remove` in place of `Include` adds no package. `<package id>` is that of packages.config. */
function nugetPackages({ name, attributes }: XmlElement): string[] {
  const isItem = /^((global)?packagereference|packageversion)$/.test(name);
  const names = isItem ? attributes.get('include') : name === 'package' ? attributes.get('id') : undefined;
  return (names ?? '').split(';').flatMap((each) => each.trim() || []);
}
