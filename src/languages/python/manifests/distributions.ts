// Which distribution a project builds, and which it asks for, by name or by path.
import { parseIni, parseToml, stringsIn, valueAt } from '../../../common/config-formats';
import { captures } from '../../../common/text';
import type { Manifest, PackageRules } from '../../../linker/tracking/folder-view';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { nameOfRequirement, requirementLists } from './dependencies';
import { normalized } from './library-names';

/** A line of a requirements file that installs a folder: `-e ../shop[dev]`. */
const LOCAL_REQUIREMENT = /^\s*(?:(?:-e|--editable)[\s=]*)?(?:file:)?(\.\.[^\s[#;]*)/;

export const packages: PackageRules = {
  manifests: (project) =>
    requirementLists(project).map(({ path, requirements }): Manifest => {
      const text = project.text(path) ?? '';
      // Of the script's strings, only those after a keyword such as `install_requires` are certainly requirements.
      const asked = path.endsWith('setup.py') ? requirementsInScript(text) : requirements;
      const local = asked.flatMap((each) => LOCAL_REQUIREMENT.exec(each)?.[1] ?? []);
      // pip reads a path from the folder that it is started in, which is mostly the project's.
      const starts = [folderOf(path), project.topOf(path)];
      return {
        path,
        names: namesIn(path, text).map(normalized),
        needs: asked.flatMap((each) => nameOfRequirement(each) ?? []).map(normalized),
        paths: local.flatMap((each) => starts.map((start) => joinPath(start, each))),
      };
    }),
};

function namesIn(path: string, text: string): string[] {
  if (path.endsWith('setup.py')) return captures(text, /\bsetup\s*\([^]*?\bname\s*=\s*["']([\w.-]+)["']/g);
  if (path.endsWith('setup.cfg')) return stringsIn(parseIni(text).get('metadata')?.get('name'));
  const file = path.endsWith('pyproject.toml') ? parseToml(text) : undefined;
  return stringsIn(valueAt(file, 'project', 'name') ?? valueAt(file, 'tool', 'poetry', 'name'));
}

function requirementsInScript(text: string): string[] {
  const lists = captures(text, /require\w*["']?\s*[=:]\s*(\[(?:"[^"]*"|'[^']*'|[^\]"'])*\]|\{[^}]*\})/gi);
  // The keys of `extras_require` name extras.
  return lists.flatMap((list) => captures(list.replace(/(["'])[\w.-]*\1\s*:/g, ''), /["']([^"'\n]+)["']/g));
}
