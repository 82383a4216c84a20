import type { Language } from '../language';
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
  traits: {
    isCheckedBeforeRunning: true,
    declaresAllTypes: true,
    allowsPatching: false,
    classesAreValues: false,
    modulesAreValues: false,
    decoratorsRun: false,
    erasesTypeImports: true,
    initializesOnFirstUse: true,
    typeArgumentsSelectCode: true,
    bindsHooksByStaticType: true,
    implementsByShape: false,
    librariesImplementMethods: true,
  },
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
