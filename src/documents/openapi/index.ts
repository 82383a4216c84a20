// OpenAPI 2 and 3, in JSON or YAML. Operations and components are symbols, on which the routes that serve them, their
// requests and generated code depend. docs/services/openapi.md says what is known.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

const WORD = 'open-?api|swagger|oas\\d?|apis?|api-docs|specs?|specifications?|schemas?|contracts?';
/** The file's name, or that of its folder, has one of the words. The folder may have one for each version. */
const NAMED = new RegExp(
  `(?:^|/)(?:(?:${WORD}|docs?)/(?:v\\d[\\w.]*/)?[^/]*|[^/]*(?:${WORD})(?![a-z])[^/]*)\\.(?:json|ya?ml)$`,
  'i',
);
const OF_A_TOOL = /(?:^|\/)(?:package(?:-lock)?|[tj]sconfig[^/]*|project|pnpm-lock|appsettings[^/]*)\.\w+$/;
/** The version, as a key of the top level. Sorted keys put it at any place in the file. */
const VERSION =
  /"(?:openapi"\s*:\s*"3\.|swagger"\s*:\s*"2\.)|^["']?(?:openapi["']?:\s*["']?3\.|swagger["']?:\s*["']?2\.)/m;

export const openapi: DocumentFormat = {
  id: 'openapi',
  // A contract names no code, so any host would do.
  host: 'typescript',
  isContract: true,
  // JSON and YAML are mostly something else, so opening one must not start the extension.
  editorIds: [],
  paths: NAMED,
  isWanted: (path) => !OF_A_TOOL.test(path),
  recognizes: (text) => VERSION.test(text),
  syntax,
  rules,
};
