// The templates of Go's html/template and text/template. docs/services/go.md says what users can expect.
import { folderOf } from '../../linker/tracking/project';
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { FORMAT_ID, OWN_EXTENSION } from './names';
import { rules } from './resolve';

export const goTemplate: DocumentFormat = {
  id: FORMAT_ID,
  host: 'go',
  editorIds: ['html', 'gotmpl', 'gohtml'],
  paths: OWN_EXTENSION,
  shares: {
    paths: /(?:^|\/)templates\/.*\.(?:html|txt)$|(?:^|\/)(?:template|tmpl|views)\/.*(?<!\/index)\.html$/,
    // No other engine starts a name with a dot, or writes `define` and `template` between braces.
    text: /\{\{-?\s*(?:(?:(?:if|range|with|not)\s+)*(?:\.[A-Z]|\.\s*-?\}\}|\$\w*\.[A-Z])|(?:define|template|block)\s+["`])/,
  },
  /** Helm's charts are written so too, and name no code. */
  isWanted(path, workspace) {
    if (workspace.isBelow(path, 'Chart.yaml')) return false;
    return workspace.isBelow(path, 'go.mod') || workspace.hasSourceUnder(folderOf(folderOf(path)), 'go');
  },
  syntax,
  rules,
};
