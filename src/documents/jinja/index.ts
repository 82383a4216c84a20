// The templates of Django and of Jinja. The two are written alike, share their folders, and are told apart only by
// settings, so one format reads both.
import { roleOf } from '../../common/file-roles';
import { folderOf } from '../../linker/tracking/project';
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { FORMAT_ID, OWN_EXTENSION, TEMPLATE_FOLDER, TEXT_EXTENSION } from './names';
import { rules } from './resolve';
import { engine } from './engine';

export const jinja: DocumentFormat = {
  id: FORMAT_ID,
  host: 'python',
  editorIds: ['html', 'django-html', 'django-txt', 'jinja', 'jinja-html'],
  // A file such as `list.component.html` is Angular's, wherever it lies.
  paths: new RegExp(`${TEMPLATE_FOLDER.source}.*(?<!\\.component)${TEXT_EXTENSION.source}|${OWN_EXTENSION.source}`),
  /** Many tools have a folder of templates, and Ansible writes Jinja too. Python's code has to lie beside them. */
  isWanted(path, workspace) {
    const end = TEMPLATE_FOLDER.exec(path)?.index;
    const folder = end === undefined ? folderOf(folderOf(path)) || folderOf(path) : path.slice(0, end);
    const isOther = ['documentation', 'lockFile'].includes(roleOf(path)) || path.endsWith('/package.json');
    return !isOther && workspace.hasSourceUnder(folder, 'python');
  },
  engine,
  syntax,
  rules,
};
