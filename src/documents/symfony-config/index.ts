// Symfony's routes and services in YAML. docs/services/php.md says what is known.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

const FOLDER = /(?:^|\/)config\//;

export const symfonyConfig: DocumentFormat = {
  id: 'symfony-config',
  host: 'php',
  // YAML is mostly something else, so opening it must not start the extension.
  editorIds: [],
  paths: new RegExp(`${FOLDER.source}(?:(?:routes|routing|services)/.*|(?:routes|routing|services)[^/]*)\\.ya?ml$`),
  isWanted: (path, workspace) =>
    workspace.hasSourceUnder(path.slice(0, FOLDER.exec(path)!.index).replace(/(?:^|\/)(?:app|Resources)$/, ''), 'php'),
  holdsSettings: true,
  syntax,
  rules,
};
