import type { Language } from '../language';
import { COMPILED_TRAITS } from '../traits';
import { constructs } from './constructs';
import { overriding } from './overriding';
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
  traits: COMPILED_TRAITS,
  conventions: {
    folderModule: 'mod',
    templates: ['tera'],
    relatedCode: [],
    toDotted: (name) => name.replace(/^crate::/, ''),
  },
  syntax,
  flow,
  constructs,
  overriding,
  runners,
  packageLists,
};
