import type { Language } from '../language';
import { COMPILED_TRAITS } from '../traits';
import { constructs } from './constructs';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests/package-lists';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runner';

export const go: Language = {
  id: 'go',
  extensions: ['.go'],
  editorIds: ['go'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm'],
  testFormats: ['go'],
  prelude: { path: '<builtin>/builtin.go', text: PRELUDE },
  rules,
  traits: COMPILED_TRAITS,
  conventions: {
    templates: ['tmpl', 'gohtml', 'tpl'],
    relatedCode: ['templ'],
    generatedPaths: /\.pb\.go$/i,
    toDotted: (name) => name.replace(/\(\*?(\w+)\)\./, '$1.'),
  },
  syntax,
  flow,
  constructs,
  runners,
  packageLists,
};
