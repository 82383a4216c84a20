import type { Language } from '../language';
import { constructs } from './constructs';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runner';

export const ruby: Language = {
  id: 'ruby',
  extensions: ['.rb', '.rake', '.ru'],
  editorIds: ['ruby'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm'],
  testFormats: ['rspec', 'minitest'],
  prelude: { path: '<builtin>/core.rb', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: true,
    classesAreValues: true,
    modulesAreValues: false,
    decoratorsRun: false,
    erasesTypeImports: false,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    bindsHooksByStaticType: false,
    implementsByShape: false,
    librariesImplementMethods: false,
  },
  conventions: {
    templates: ['erb', 'haml', 'slim', 'rabl', 'jbuilder', 'builder'],
    relatedCode: ['thor', 'gemspec'],
    generatedPaths: /_pb\.rb$|(^|\/)db\/\w*schema\.rb$/,
    installedFolders: ['.bundle'],
  },
  syntax,
  constructs,
  runners,
  packageLists,
  flow,
};
