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

export const csharp: Language = {
  id: 'csharp',
  extensions: ['.cs'],
  editorIds: ['csharp'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm'],
  testFormats: ['dotnet'],
  prelude: { path: '<builtin>/Prelude.cs', text: PRELUDE },
  rules,
  traits: COMPILED_TRAITS,
  conventions: {
    templates: [],
    relatedCode: ['fs', 'vb', 'cshtml', 'razor', 'xaml', 'aspx'],
  },
  syntax,
  flow,
  constructs,
  overriding,
  runners,
  packageLists,
};
