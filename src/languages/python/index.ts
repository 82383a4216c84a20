import type { Language } from '../language';
import { constructs } from './constructs';
import { overriding } from './overriding';
import { syntax } from './extract';
import { flow } from './flow';
import { packageLists } from './manifests/package-lists';
import { dependencies } from './manifests/versions';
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
    implementsByShape: false,
    librariesImplementMethods: false,
  },
  conventions: {
    folderModule: '__init__',
    templates: ['jinja', 'jinja2', 'j2', 'mako'],
    relatedCode: ['pyx', 'pxd', 'ipynb'],
    generatedPaths: /_pb2(_grpc)?\.pyi?$/i,
    installedFolders: ['site-packages', '__pycache__'],
    // Virtual environments, and conda's.
    environments: {
      markers: ['pyvenv.cfg', 'conda-meta'],
      parts: /(?:^|\/)(?:(?:bin|Scripts|conda-meta)\/|pyvenv\.cfg$)/g,
      projectFile: /^(?:pyproject\.toml|setup\.cfg|[^/]+\.py)$/,
      besideSource: ['bin/', 'Scripts/', 'conda-meta/'],
    },
  },
  syntax,
  constructs,
  overriding,
  runners,
  packageLists,
  dependencies,
  flow,
};
