import js from '@eslint/js';
import { createTypeScriptImportResolver } from 'eslint-import-resolver-typescript';
import importX from 'eslint-plugin-import-x';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

// Data moves down this list, so a folder imports only from those above it. The front ends import no other front end.
const PIPELINE = [
  'graph',
  'common',
  'secrets',
  'syntax',
  'facts',
  'linker',
  'runners',
  'languages',
  'frameworks',
  'documents',
  'store',
  'indexing',
  'analysis',
  'prompts',
  'card',
  'models',
  'view',
  'engine',
  'tools',
];
const FRONT_ENDS = ['mcp', 'cli', 'editor'];
const LAYERS = [...PIPELINE, ...FRONT_ENDS];

const zone = (target, from, message) => ({ target, from: from.map((folder) => `src/${folder}`), message });
const zones = [
  ...LAYERS.slice(0, -1).map((layer, index) =>
    zone(`src/${layer}`, LAYERS.slice(index + 1), 'Imports point against the flow of data: see docs/code-map.md.'),
  ),
  zone('src/editor', ['cli', 'mcp'], 'Front ends share the engine, not each other.'),
];

export default defineConfig(
  { ignores: ['dist', 'out', '.vscode-test', 'test/**/fixtures'] },
  js.configs.recommended,
  tseslint.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['test/**', 'bench/**', 'scripts/**'],
    languageOptions: { globals: { ...globals.mocha, ...globals.browser } },
  },
  {
    files: ['src/**/*.ts', 'webview-ui/**/*.{ts,tsx}'],
    plugins: { 'import-x': importX },
    settings: {
      'import-x/extensions': ['.ts', '.tsx'],
      'import-x/resolver-next': [createTypeScriptImportResolver()],
    },
    rules: {
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'import-x/no-restricted-paths': ['error', { zones }],
      eqeqeq: 'error',
    },
  },
  {
    files: ['src/**/*.ts'],
    ignores: ['src/editor/**', 'src/extension.ts'],
    rules: { 'no-restricted-imports': ['error', { name: 'vscode', message: 'Only src/editor knows the editor.' }] },
  },
);
