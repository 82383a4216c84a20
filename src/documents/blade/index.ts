// Blade. The code in a view is PHP already, so it is copied into a program, which PHP's extractor reads
// (./extract/program.ts). docs/services/php.md says what is known.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { ENDING, FORMAT_ID } from './names';
import { rules } from './resolve';

export const blade: DocumentFormat = {
  id: FORMAT_ID,
  host: 'php',
  editorIds: ['blade'],
  paths: ENDING,
  foldersSetIn: /(^|\/)config\/view\.php$/i,
  syntax,
  rules,
};
