// The XML files on a Java module's class path: the mappers of MyBatis, and Spring's definitions of beans.
// docs/services/jvm-documents.md says what users can expect.
//
// A path does not say which of the two a file is, so one format reads both and goes by the root element. Any other XML
// there names classes and settings at most. It stays exposed, and is searched as text too.
import type { DocumentFormat } from '../format';
import { moduleFolderOf } from '../jvm/paths';
import { syntax } from './extract';
import { rules } from './resolve';

export const jvmXml: DocumentFormat = {
  id: 'jvm-xml',
  host: 'java',
  editorIds: ['xml'],
  // The XML among a test's resources is most often its data.
  paths: /(?:^|\/)src\/main\/(?:resources|java|kotlin|webapp\/WEB-INF)\/.*\.xml$/,
  isWanted: (path, workspace) => workspace.hasSourceUnder(moduleFolderOf(path), 'java'),
  syntax,
  rules,
};
