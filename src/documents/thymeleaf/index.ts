// The templates of Thymeleaf. docs/services/jvm-documents.md says what users can expect.
//
// ./extract lowers a template's attributes to terms (../jvm/terms.ts). A template does not say who renders it, so
// ./resolve/variables.ts finds the controllers that return its name, and the templates that include it, and takes the types
// of its variables from them. The names of views and fragments are rows of the channel `template`, and links are requests.
import type { DocumentFormat } from '../format';
import { moduleFolderOf } from '../jvm/paths';
import { syntax } from './extract';
import { TEMPLATE_FOLDER } from './names';
import { rules } from './resolve';
import { engine } from './engine';

export const thymeleaf: DocumentFormat = {
  id: 'thymeleaf',
  host: 'java',
  editorIds: ['html'],
  paths: new RegExp(`${TEMPLATE_FOLDER.source}.*(?<!\\.component)\\.html$`),
  isWanted: (path, workspace) => workspace.hasSourceUnder(moduleFolderOf(path), 'java'),
  engine,
  readsOutside: { 'io:env': /@(?:environment|systemEnvironment)\b|\bgetenv\(/ },
  syntax,
  rules,
};
