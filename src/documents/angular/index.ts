// Angular's templates, in files of their own and inline. docs/components.md says what users can expect.
//
// A template is lowered to ordinary references (./extract/template.ts), which the host's inference binds. Three things
// in it are not TypeScript: its component, the directives that an element matches, and its pipes. Each is a `special`
// expression that ./resolve evaluates to an instance of the right class. The rest is member lookup, because
// ./extract/classes.ts gives each decorated class hidden members for the names by which templates know it (./names.ts).
//
// So `<app-dial [level]="wind">` is a use of the members `<app-dial>` and `[level]` of the element's directives, and of
// the member `wind` of the component. Inheritance, updates of the index and broken uses then need nothing of their own.
import { folderOf } from '../../linker/tracking/project';
import type { DocumentFormat, Listing } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

const WORKSPACE_FILES = ['angular.json', 'nx.json', 'ng-package.json'];

export const angular: DocumentFormat = {
  id: 'angular',
  host: 'typescript',
  editorIds: ['html'],
  paths: /(?<!(?:^|\/)index)\.html$/,
  isWanted,
  syntax,
  rules,
};

/** A template lies beside its component, or in a folder next to it. Other packages' HTML is not Angular's. */
function isWanted(path: string, workspace: Listing): boolean {
  const folder = folderOf(path);
  const isBelow = (name: string): boolean => workspace.isBelow(path, name);
  if (path.endsWith('.component.html')) return workspace.hasSourceUnder(folderOf(folder), 'typescript');
  return workspace.hasSourceUnder(folder, 'typescript') && (WORKSPACE_FILES.some(isBelow) || !isBelow('package.json'));
}
