import type { Language } from '../language';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { SOURCE_EXTENSIONS } from './files';
import { packageLists } from './manifests/package-lists';
import { dependencies } from './manifests/versions';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runners';

/** TypeScript and JavaScript import each other, so they are one language here. */
export const typescript: Language = {
  id: 'typescript',
  extensions: SOURCE_EXTENSIONS,
  editorIds: ['typescript', 'typescriptreact', 'javascript', 'javascriptreact', 'vue', 'svelte'],
  grammars: [
    '@vscode/tree-sitter-wasm/wasm/tree-sitter-typescript.wasm',
    '@vscode/tree-sitter-wasm/wasm/tree-sitter-tsx.wasm',
  ],
  testFormats: ['jest', 'vitest'],
  prelude: { path: '<builtin>/lib.d.ts', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: true,
    classesAreValues: true,
    modulesAreValues: true,
    decoratorsRun: true,
    erasesTypeImports: true,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    hasTypeQueries: true,
    bindsHooksByStaticType: false,
    implementsByShape: true,
    librariesImplementMethods: false,
  },
  conventions: {
    folderModule: 'index',
    templates: ['ejs', 'hbs', 'handlebars', 'pug', 'njk'],
    relatedCode: ['astro', 'mdx', 'coffee', 'marko', 'gjs', 'gts', 'res'],
    declarationPaths: /\.d\.\w+$/,
    installedFolders: ['node_modules', 'bower_components'],
    toDotted: (name) => name.replaceAll('.prototype.', '.'),
  },
  syntax,
  constructs,
  overriding,
  runners,
  packageLists,
  dependencies,
  flow,
};
