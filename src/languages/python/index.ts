import type { Language } from '../language';
import { constructs } from './constructs';
import { syntax } from './extract';
import { flow } from './flow';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runners';

export const python: Language = {
  id: 'python',
  extensions: ['.py', '.pyi', '.pyw'],
  editorIds: ['python'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm'],
  testFormats: ['pytest', 'django'],
  prelude: { path: '<builtin>/builtins.pyi', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: true,
    classesAreValues: true,
    modulesAreValues: true,
    decoratorsRun: true,
    erasesTypeImports: false,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    bindsHooksByStaticType: false,
    librariesImplementMethods: false,
  },
  syntax,
  constructs,
  runners,
  flow,
};
