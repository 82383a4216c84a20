import { packageLists } from '../jvm/manifests/package-lists';
import { conventions, PRELUDE_PATH } from '../jvm/platform';
import { PRELUDE as JVM_PRELUDE } from '../jvm/prelude';
import { runners } from '../jvm/runners';
import type { Language } from '../language';
import { COMPILED_TRAITS } from '../traits';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';

export const kotlin: Language = {
  id: 'kotlin',
  platform: 'java',
  // A `.kts` script is not indexed. Nearly all are Gradle's, which are read as manifests.
  extensions: ['.kt'],
  editorIds: ['kotlin'],
  grammars: ['@tree-sitter-grammars/tree-sitter-kotlin/tree-sitter-kotlin.wasm'],
  testFormats: ['maven', 'gradle'],
  prelude: { path: '<builtin>/Prelude.kt', text: PRELUDE, base: { path: PRELUDE_PATH, text: JVM_PRELUDE } },
  rules,
  traits: { ...COMPILED_TRAITS, marksOverrides: true, importsFunctionsUnnamed: true },
  conventions,
  syntax,
  flow,
  constructs,
  overriding,
  runners,
  packageLists,
};
