import type { Language } from '../language';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { activePackagesIn } from './manifests/composer';
import { packageLists } from './manifests/package-lists';
import { PRELUDE } from './prelude';
import { rules } from './resolve/rules';
import { runners } from './runner';

export const php: Language = {
  id: 'php',
  extensions: ['.php', '.phtml'],
  documentPaths: /\.blade\.php$/,
  editorIds: ['php'],
  grammars: ['@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm'],
  testFormats: ['phpunit'],
  prelude: { path: '<builtin>/prelude.php', text: PRELUDE },
  rules,
  traits: {
    isCheckedBeforeRunning: false,
    declaresAllTypes: false,
    allowsPatching: false,
    classesAreValues: true,
    modulesAreValues: false,
    decoratorsRun: false,
    erasesTypeImports: true,
    initializesOnFirstUse: false,
    typeArgumentsSelectCode: false,
    callsFunctionsByName: true,
    bindsHooksByStaticType: false,
    implementsByShape: false,
    librariesImplementMethods: false,
  },
  conventions: {
    templates: ['twig', 'tpl', 'latte'],
    relatedCode: ['inc', 'module', 'install', 'theme', 'phpt'],
    // PHPStan's settings name code without running it. A script such as `bin/console` has no extension.
    // Composer's `scripts` name methods, and its `extra` names the classes of plugins and providers.
    configurationPaths: /^(?!.*phpstan).*\.neon$|(?:^|\/)(?:artisan|composer\.json|bin\/console)$/,
    activePackagesIn,
    generatedPaths: /(?:^|\/)(?:_ide_helper\w*|\.phpstorm\.meta)\.php$/,
    // Composer's folder of packages, which is `vendor` unless the manifest says otherwise.
    environments: {
      markers: ['composer/installed.json'],
      parts: /(?:^|\/)composer\/installed\.json$/g,
      projectFile: /^composer\.json$/,
      besideSource: ['composer/'],
    },
    toDotted: (name) => name.replace(/^\\/, '').replace(/\\|(?:->|::)\$|->/g, '.'),
  },
  syntax,
  constructs,
  overriding,
  flow,
  runners,
  packageLists,
};
