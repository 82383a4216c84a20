import { captures } from '../../../common/text';
import { elementsIn, type XmlElement } from '../../../common/xml';
import type { PackageList } from '../../language';

/** Matches a string, which is kept, or a comment. A comment's mark inside a string starts no comment. */
const GRADLE_COMMENT =
  /("{3}[^]*?"{3}|'{3}[^]*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')|\/\/.*|\/\*[^]*?(?:\*\/|$)/g;

export const withoutGradleComments = (text: string): string => text.replace(GRADLE_COMMENT, '$1');

export const packageLists: readonly PackageList[] = [
  { paths: /(^|\/)pom\.xml$/, read: (text) => elementsIn(text)?.flatMap(mavenDependency) },
  {
    paths: /(^|\/)build\.gradle(\.kts)?$/,
    read: (text) => captures(withoutGradleComments(text), /^\s*\w+[\s(]+["']([\w.-]+:[\w.-]+)/gm),
  },
];

/** As `group:artifact`, since two groups may publish artifacts of one name. */
function mavenDependency({ name, children }: XmlElement): string[] {
  if (name !== 'dependency') return [];
  const [group, artifact] = ['groupid', 'artifactid'].map(
    (part) => children.find((child) => child.name === part)?.text,
  );
  return artifact ? [group ? `${group}:${artifact}` : artifact] : [];
}
