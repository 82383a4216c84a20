// The settings files of Spring Boot and of .NET. Each key is a symbol, and the channel `setting` joins it to the code that
// reads it (frameworks/settings). docs/services/settings.md says what users can expect.
//
// A value may be a secret, so none is kept in the facts. Only the keys of its placeholders are, and the names of classes.
import { folderOf } from '../../linker/tracking/project';
import type { DocumentFormat } from '../format';
import { moduleFolderOf } from '../jvm/paths';
import { syntax } from './extract';
import { rules } from './resolve';

export const springSettings: DocumentFormat = {
  id: 'spring-settings',
  host: 'java',
  editorIds: ['properties', 'java-properties', 'spring-boot-properties', 'spring-boot-properties-yaml'],
  paths: /(?:^|\/)src\/\w+\/resources\/(?:config\/)?(?:application|bootstrap)(?:-[\w.-]+)?\.(?:properties|ya?ml)$/,
  isWanted: (path, workspace) => workspace.hasSourceUnder(moduleFolderOf(path), 'java'),
  holdsSettings: true,
  syntax,
  rules,
};

export const appSettings: DocumentFormat = {
  id: 'appsettings',
  host: 'csharp',
  // The editor's menus would show in every JSON file.
  editorIds: [],
  paths: /(?:^|\/)app[sS]ettings(?:\.[\w-]+)*\.json$/,
  isWanted: (path, workspace) => workspace.hasSourceUnder(folderOf(path), 'csharp'),
  holdsSettings: true,
  syntax,
  rules,
};
