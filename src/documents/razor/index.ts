// Razor: the components of Blazor (`.razor`), and the views and pages of MVC (`.cshtml`). docs/services/razor.md says what
// users can expect.
//
// The code in such a file is C# already, so it is copied into a class, much as the compiler does, and C#'s extractor reads
// that class (./extract/program.ts). A component is a type that other code can name, and so has a symbol. A view is only
// found by its path, so its markup belongs to the file itself. languages/csharp/resolve/razor-files.ts gives both their
// namespaces and the usings of their `_Imports`.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

export const razor: DocumentFormat = {
  id: 'razor',
  host: 'csharp',
  editorIds: ['razor', 'aspnetcorerazor'],
  paths: /\.(razor|cshtml)$/,
  readsOutside: {
    'io:network': /\b(Request|HttpContext|HttpClient)\b/,
    'io:env': /\b(Environment\.|IConfiguration\b|IOptions\w*<)/,
    'io:file': /\b(File|Directory)\./,
    'io:database': /\b\w*Db(Context|Connection)\b/,
  },
  syntax,
  rules,
};
