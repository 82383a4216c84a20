// What the build takes from the registry of languages (src/languages/registry.ts).
import path from 'node:path';
import * as esbuild from 'esbuild';
import { root } from './project.mjs';

/** For each file or folder of a language or a document format that holds code, the programs that run it. */
const PROGRAMS_OF_PART = new Map([
  ['extract', ['parser-worker']],
  ['constructs', ['parser-worker', 'engine']],
  ['flow', ['parser-worker', 'engine']],
  ['engine', ['engine']],
  ...['prelude', 'resolve', 'manifests', 'runner', 'runners'].map((part) => [part, ['engine', 'link-worker']]),
]);
const LANGUAGE_INDEX = /[\\/]src[\\/](?:languages|documents)[\\/][^\\/]+[\\/]index\.ts$/;

/**
 * An esbuild plugin that leaves out the parts of each language that `program` never runs: what the language's `index.ts`
 * imports from them is undefined there. The extractors and the resolvers each take about 20 ms to load, which every command
 * and every parser thread would otherwise pay. Without a program, only the languages' plain data is left.
 */
export function languagePartsFor(program) {
  return {
    name: 'language-parts',
    setup(build) {
      build.onResolve({ filter: /^\.\.?\// }, ({ path: specifier, importer }) => {
        // A part is in the language's own folder, or in that of its platform, as `../jvm/runners` is.
        const part = specifier.split('/')[specifier.startsWith('./') ? 1 : 2];
        const programs = LANGUAGE_INDEX.test(importer) && !specifier.startsWith('../..') && PROGRAMS_OF_PART.get(part);
        return programs && !programs.includes(program) ? { path: 'part', namespace: 'left-out' } : undefined;
      });
      build.onLoad({ filter: /./, namespace: 'left-out' }, () => ({ contents: 'module.exports = {};' }));
    },
  };
}

/** The module paths of the WebAssembly that is copied into dist/: the parser, the database, and each language's grammars. */
export async function wasmFiles() {
  const { outputFiles } = await esbuild.build({
    entryPoints: [path.join(root, 'src/languages/registry.ts')],
    bundle: true,
    format: 'esm',
    write: false,
    plugins: [languagePartsFor()],
  });
  const { LANGUAGES } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
  const grammars = new Set(LANGUAGES.flatMap((language) => language.grammars));
  return ['web-tree-sitter/web-tree-sitter.wasm', 'sql.js/dist/sql-wasm.wasm', ...grammars];
}
