// The selector `setting:name`: a value from the `application.properties` or `application.yml` of a file's project.
//
// A setting may hold a secret, so only the keys that a framework lists in its `settings` are read. Those are parts of paths.
import { UNKNOWN_VALUE } from '../facts/expressions';
import type { Expression } from '../facts/facts';
import { joinPath } from '../linker/tracking/project';
import { projectFolderOf } from './activation';
import type { Reader } from './selectors';

const FILE = /^\/(?:config\/)?(?:application|bootstrap)(-[\w.-]+)?\.(?:properties|ya?ml)$/;

/** Empty if no file sets it. */
export function settingOf(name: string, { inference: { file, project }, model: { framework } }: Reader): Expression[] {
  const folder = joinPath(projectFolderOf(file.path, framework, project), 'src/main/resources');
  const paths = project.filesUnder(folder).filter((path) => FILE.test(path.slice(folder.length)));
  const words = (framework.settings?.[name] ?? []).map((key) => key.split('.').at(-1)!.replaceAll('-', ''));
  const isSet = paths.some((path) =>
    words.some((word) => project.text(path)?.toLowerCase().replaceAll('-', '').includes(word)),
  );
  return isSet ? [UNKNOWN_VALUE] : [];
}
