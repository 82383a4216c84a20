// The views of Rails: ERB, and the builders of JSON and XML, which are plain Ruby. docs/languages/ruby.md says what users
// can expect.
//
// The code in a view is Ruby already, so Ruby's extractor reads it with all else blanked out (./extract). What a view
// does not declare is a helper, a variable of its controller or a local that it is given (./resolve/names.ts), and what
// renders which view becomes rows of the channel `template` (./resolve/rows.ts).
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { FORMAT_ID, VIEW_FOLDER } from './names';
import { rules } from './resolve';

export const erb: DocumentFormat = {
  id: FORMAT_ID,
  host: 'ruby',
  editorIds: ['erb'],
  // ERB is also used for settings and by generators, with variables of which nothing is known.
  paths: new RegExp(`${VIEW_FOLDER.source}.*\\.(?:erb|jbuilder|builder)$`),
  readsOutside: {
    'io:network': /\b(params|request|cookies|session)\b/,
    'io:env': /\bENV\b/,
    'io:file': /\b(File|IO|Dir)\./,
    // Any model or variable may run a query.
    'io:database': /(\b[A-Z]|@)\w+\.\w/,
  },
  syntax,
  rules,
};
