// The settings files of .NET. ../settings has what all such formats share.
import { folderOf } from '../../linker/tracking/project';
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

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
