import { foldersAbove, folderOf } from '../../linker/tracking/project';
import type { DocumentRules } from '../format';
import { rowsOfKeys } from '../settings/resolve';

export const rules: DocumentRules = {
  rows({ file, project }) {
    const projects = project.filesNamed('.csproj').map(folderOf);
    return rowsOfKeys(file, foldersAbove(file.path).find((folder) => projects.includes(folder)) ?? '');
  },
};
