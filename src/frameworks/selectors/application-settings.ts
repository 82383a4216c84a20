// The selector `setting:name`: a value from the `application.properties` or `application.yml` of a file's project.
//
// A setting may hold a secret, so only the keys that a framework lists in its `settings` are read. Those are parts of paths.
import { readYaml } from '../../common/settings-files/nested';
import { readProperties } from '../../common/settings-files/properties';
import { UNKNOWN_VALUE } from '../../facts/expressions';
import type { Expression } from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { joinPath, type Project } from '../../linker/tracking/project';
import { projectFolderOf } from '../projects';
import type { Framework } from '../schema';
import { canonicalKey } from '../settings/rows';

const FILE = /^\/(?:config\/)?(?:application|bootstrap)(-[\w.-]+)?\.(?:properties|ya?ml)$/;
const PLACEHOLDER_WITH_DEFAULT = /\$\{[^{}:]*:([^{}]*)\}/g;
/** A placeholder that is filled in as the program starts, or as it is built. */
const COMPUTED = /[$#]\{|@/;

interface Setting {
  key: string;
  value: string;
  /** It holds only under a profile. */
  isConditional: boolean;
}

/** Empty if no file sets it. A value that a profile or a placeholder may replace has an unknown one beside it. */
export function settingOf(name: string, framework: Framework, { file, project }: Inference): Expression[] {
  const folder = joinPath(projectFolderOf(file.path, framework, project), 'src/main/resources');
  return project.cached(`setting ${name} of ${framework.name} in ${folder}`, () => {
    const keys = (framework.settings?.[name] ?? []).map(canonicalKey);
    const found = settingsIn(folder, project).filter(({ key }) => keys.includes(key));
    if (!found.length) return [];
    const usual = keys.flatMap((key) => found.find((each) => each.key === key && !each.isConditional) ?? []);
    const written = usual.map(({ value }) => value).join('/');
    const text = written.replace(PLACEHOLDER_WITH_DEFAULT, '$1');
    if (COMPUTED.test(text)) return [UNKNOWN_VALUE];
    const isFixed =
      text === written &&
      found.every((each) => usual.some(({ key, value }) => key === each.key && value === each.value));
    return [{ kind: 'text', text }, ...(isFixed ? [] : [UNKNOWN_VALUE])];
  });
}

function settingsIn(folder: string, project: Project): Setting[] {
  return project.filesUnder(folder).flatMap((path) => {
    const [isSettings, profile] = FILE.exec(path.slice(folder.length)) ?? [];
    const text = isSettings && project.text(path);
    if (!text) return [];
    const isYaml = !path.endsWith('.properties');
    return (isYaml ? readYaml(text) : readProperties(text)).entries.map(({ key, value, condition }) => ({
      key: canonicalKey(key),
      value: isYaml ? scalarIn(value) : value.trim(),
      isConditional: profile !== undefined || condition !== '0',
    }));
  });
}

function scalarIn(json: string): string {
  const value: unknown = JSON.parse(json);
  return typeof value === 'string' ? value : '';
}
