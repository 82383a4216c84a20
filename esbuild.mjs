// Builds dist/: one bundle per thread or process, the page, and the WebAssembly that they load.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';
import { languagePartsFor, wasmFiles } from './scripts/lib/languages.mjs';

const root = path.dirname(fileURLToPath(import.meta.url));
const dist = path.join(root, 'dist');
const watch = process.argv.includes('--watch');

/** The scripts that start as a process or a thread of their own. */
const PROGRAMS = {
  cli: 'src/cli/main.ts',
  engine: 'src/engine-main.ts',
  'parser-worker': 'src/engine/parser-worker.ts',
  'link-worker': 'src/indexing/link-worker.ts',
  'store-worker': 'src/store/store-worker.ts',
};
/** Large libraries that few runs use, each with the modules that we import. Every start would have to read them. */
const APART = {
  openai: ['openai'],
  undici: ['undici'],
  zod: ['zod'],
  'babel-parser': ['@babel/parser'],
  'angular-compiler': ['@angular/compiler'],
  'vue-compiler': ['@vue/compiler-dom'],
  'svelte-compiler': ['svelte/compiler'],
  yaml: ['yaml'],
  graphql: ['graphql/language'],
  sax: ['sax'],
  htmlparser2: ['htmlparser2'],
  'toml-parser': ['toml-eslint-parser'],
  'markdown-it': ['markdown-it'],
  mcp: ['server/index.js', 'server/stdio.js', 'types.js'].map((name) => `@modelcontextprotocol/sdk/${name}`),
};

const read = (...segments) => fs.readFileSync(path.join(root, ...segments));

// A cache is only good for the code that filled it.
const CACHE_MAKERS = [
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
];
function writeBuildId() {
  const hash = createHash('sha1').update(JSON.stringify(JSON.parse(read('package.json')).devDependencies));
  for (const folder of CACHE_MAKERS) {
    const names = fs.readdirSync(path.join(root, 'src', folder), { recursive: true }).sort();
    for (const name of names) if (/\.\w+$/.test(name)) hash.update(read('src', folder, name));
  }
  fs.writeFileSync(path.join(dist, 'build-id.txt'), `${hash.digest('hex')}\n`);
}

const afterBuild = (action) => ({ name: 'after', setup: (build) => build.onEnd(action) });

const leaveLibrariesApart = {
  name: 'apart',
  setup(build) {
    for (const [name, modules] of Object.entries(APART)) {
      const filter = new RegExp(`^(${modules.join('|')})$`);
      build.onResolve({ filter }, () => ({ path: `./${name}.js`, external: true }));
    }
  },
};

/** For each module that imports one whole, esbuild would copy all its properties at the start, as getters. */
const shareNodeModules = {
  name: 'node-modules',
  setup(build) {
    build.onResolve({ filter: /^node:(fs|path|os|crypto)$/ }, ({ path: name, importer, kind }) =>
      kind === 'import-statement' && importer.startsWith(path.join(root, 'src'))
        ? { path: name, namespace: 'whole' }
        : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'whole' }, (module) => ({
      contents: `export default require('${module.path}'); export * from '${module.path}';`,
    }));
  },
};

function libraryBuild([name, modules]) {
  const contents = modules.map((module) => `export * from '${module}';`).join('');
  const entry = modules.length > 1 ? { stdin: { contents, resolveDir: root } } : { entryPoints: modules };
  return { ...forNode, ...entry, outdir: undefined, outfile: path.join(dist, `${name}.js`) };
}

const shared = { absWorkingDir: root, outdir: dist, bundle: true, sourcemap: 'linked', logLevel: 'warning' };
const forNode = {
  ...shared,
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  mainFields: ['module', 'main'],
  external: ['vscode'],
  // Less for each thread to read at its start. Names stay, for stack traces.
  minifyWhitespace: true,
  lineLimit: 500,
  // Its ES module needs `import()` and `import.meta`, which these bundles lack.
  alias: { 'web-tree-sitter': createRequire(import.meta.url).resolve('web-tree-sitter') },
};
const builds = [
  {
    ...forNode,
    entryPoints: { extension: 'src/extension.ts', tokenizer: 'src/prompts/tokenizer-bundle.ts' },
    plugins: [languagePartsFor()],
  },
  ...Object.entries(PROGRAMS).map(([name, source]) => ({
    ...forNode,
    entryPoints: { [name]: source },
    // `import()` becomes `require`, which spares each start the loader of ES modules.
    supported: { 'dynamic-import': false },
    plugins: [
      leaveLibrariesApart,
      languagePartsFor(name),
      shareNodeModules,
      ...(name === 'engine' ? [afterBuild(writeBuildId)] : []),
    ],
  })),
  ...Object.entries(APART).map(libraryBuild),
  {
    ...shared,
    entryPoints: { webview: 'webview-ui/main.tsx' },
    platform: 'browser',
    format: 'iife',
    target: 'es2022',
    minify: true,
    plugins: [languagePartsFor()],
    loader: { '.ttf': 'dataurl', '.svg': 'text' },
  },
];

fs.mkdirSync(dist, { recursive: true });
// Everything in dist/ is packaged, so a bundle of an earlier build must not stay behind.
for (const name of fs.readdirSync(dist)) if (/\.js(\.map)?$/.test(name)) fs.rmSync(path.join(dist, name));
for (const file of await wasmFiles())
  fs.copyFileSync(path.join(root, 'node_modules', file), path.join(dist, path.basename(file)));
await Promise.all(
  builds.map(async (options) => (watch ? (await esbuild.context(options)).watch() : esbuild.build(options))),
);
