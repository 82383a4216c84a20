import type { Language } from '../language';
import { constructs } from './constructs';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests/package-lists';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runners';

export const java: Language = {
  id: 'java',
  extensions: ['.java'],
  editorIds: ['java'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm'],
  testFormats: ['maven', 'gradle'],
  prelude: { path: '<builtin>/Prelude.java', text: PRELUDE },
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
    templates: ['jsp', 'ftl', 'ftlh', 'vm', 'fxml'],
    relatedCode: ['kt', 'kts', 'scala', 'groovy', 'gradle', 'clj'],
    configurationPaths: /(?:^|\/)META-INF\/services\//,
  },
  syntax,
  flow,
  constructs,
  runners,
  packageLists,
};
