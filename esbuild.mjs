// Builds dist/: one bundle per thread or process, the page, and the WebAssembly that they load.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import * as esbuild from 'esbuild';

const root = path.dirname(fileURLToPath(import.meta.url));
const dist = path.join(root, 'dist');
const watch = process.argv.includes('--watch');

const NODE_ENTRIES = {
  extension: 'src/extension.ts',
  cli: 'src/cli/launch.ts',
  'engine-worker': 'src/engine/worker.ts',
  'parser-worker': 'src/engine/parser-worker.ts',
  'store-worker': 'src/store/store-worker.ts',
  tokenizer: 'src/review/tokenizer-bundle.ts',
};
const GRAMMARS = ['typescript', 'tsx', 'python', 'go', 'java', 'rust', 'c-sharp'];
const WASM = [
  'web-tree-sitter/web-tree-sitter.wasm',
  'sql.js/dist/sql-wasm.wasm',
  ...GRAMMARS.map((name) => `@vscode/tree-sitter-wasm/wasm/tree-sitter-${name}.wasm`),
];

const read = (...segments) => fs.readFileSync(path.join(root, ...segments));

// A cache is only good for the code that filled it.
const CACHE_MAKERS = ['graph', 'common', 'languages', 'store', 'indexing', 'flow'];
function writeBuildId() {
  const hash = createHash('sha1').update(JSON.stringify(JSON.parse(read('package.json')).devDependencies));
  for (const folder of CACHE_MAKERS) {
    const names = fs.readdirSync(path.join(root, 'src', folder), { recursive: true }).sort();
    for (const name of names) if (/\.\w+$/.test(name)) hash.update(read('src', folder, name));
  }
  fs.writeFileSync(path.join(dist, 'build-id.txt'), `${hash.digest('hex')}\n`);
}

/** esbuild leaves it in regular expressions, and one such character doubles the cost of loading the whole source. */
function escapeUnicode(bundle) {
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  fs.writeFileSync(path.join(dist, bundle), String(read('dist', bundle)).replace(/[\x80-\uffff]/g, escape));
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
  // web-tree-sitter reads import.meta.url, which a CommonJS bundle lacks.
  define: { 'import.meta.url': '__importMetaUrl' },
  banner: { js: 'const __importMetaUrl = require("node:url").pathToFileURL(__filename).href;' },
};
const builds = [
  {
    ...forNode,
    entryPoints: NODE_ENTRIES,
    plugins: [{ name: 'build-id', setup: (build) => build.onEnd(writeBuildId) }],
  },
  {
    ...forNode,
    // cli.js runs it as a function from V8's code cache, where there is no `import()`.
    entryPoints: { 'cli-main': 'src/cli/main.ts' },
    supported: { 'dynamic-import': false },
    banner: { js: `(function (require, __filename, __dirname) { ${forNode.banner.js}` },
    footer: { js: '})' },
    plugins: [{ name: 'ascii', setup: (build) => build.onEnd(() => escapeUnicode('cli-main.js')) }],
  },
  {
    ...shared,
    entryPoints: { webview: 'webview-ui/main.tsx' },
    platform: 'browser',
    format: 'iife',
    target: 'es2022',
    minify: true,
    loader: { '.ttf': 'dataurl', '.svg': 'text' },
  },
];

fs.mkdirSync(dist, { recursive: true });
for (const file of WASM) fs.copyFileSync(path.join(root, 'node_modules', file), path.join(dist, path.basename(file)));
await Promise.all(
  builds.map(async (options) => (watch ? (await esbuild.context(options)).watch() : esbuild.build(options))),
);
