// Twig. It is written as Jinja is, so its readers extend those of ../templating/extract. docs/services/php.md says what is known.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { FORMAT_ID } from './names';
import { rules } from './resolve';

export const twig: DocumentFormat = {
  id: FORMAT_ID,
  host: 'php',
  editorIds: ['twig'],
  paths: /\.twig$/,
  /** Generators of static sites read Twig too. */
  isWanted: (_, workspace) => workspace.hasSourceUnder('', 'php'),
  syntax,
  rules,
};
