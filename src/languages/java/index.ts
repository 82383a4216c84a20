import type { Language } from '../language';
import { COMPILED_TRAITS } from '../traits';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from '../jvm/manifests/package-lists';
import { PRELUDE } from '../jvm/prelude';
import { rules } from './resolve/rules';
import { runners } from '../jvm/runners';
import { conventions, PRELUDE_PATH } from '../jvm/platform';

export const java: Language = {
  id: 'java',
  extensions: ['.java'],
  editorIds: ['java'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm'],
  testFormats: ['maven', 'gradle'],
  prelude: { path: PRELUDE_PATH, text: PRELUDE },
  rules,
  traits: COMPILED_TRAITS,
  conventions,
  syntax,
  flow,
  constructs,
  overriding,
  runners,
  packageLists,
};
