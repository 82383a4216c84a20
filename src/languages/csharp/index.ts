import type { Language } from '../language';
import { constructs } from './constructs';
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
    templates: [],
    relatedCode: ['fs', 'vb', 'cshtml', 'razor', 'xaml', 'aspx'],
  },
  syntax,
  flow,
  constructs,
  runners,
  packageLists,
};
