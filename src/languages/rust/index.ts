import type { Language } from '../language';
import { constructs } from './constructs';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests/package-lists';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runner';

export const rust: Language = {
  id: 'rust',
  extensions: ['.rs'],
  editorIds: ['rust'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm'],
  testFormats: ['cargo'],
  prelude: { path: '<builtin>/std.rs', text: PRELUDE },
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
    folderModule: 'mod',
    templates: ['tera'],
    relatedCode: [],
    toDotted: (name) => name.replace(/^crate::/, ''),
  },
  syntax,
  flow,
  constructs,
  runners,
  packageLists,
};
