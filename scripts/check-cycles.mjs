// Fails if modules of src/ or webview-ui/ import each other in a cycle. An import of types alone does not count, nor does
// a call of `require`, with which a module puts off loading another.
import fs from 'node:fs';
import path from 'node:path';
import * as esbuild from 'esbuild';
import { root } from './lib/project.mjs';

/** For each module, the modules that it imports when it runs. */
async function importGraph(folders) {
  const modules = folders.flatMap((folder) =>
    fs
      .readdirSync(path.join(root, folder), { recursive: true })
      .filter((name) => /(?<!\.d)\.tsx?$/.test(name))
      .map((name) => path.join(root, folder, name)),
  );
  const { metafile } = await esbuild.build({
    stdin: { contents: modules.map((file) => `import ${JSON.stringify(file)};`).join('\n'), resolveDir: root },
    absWorkingDir: root,
    bundle: true,
    platform: 'node',
    packages: 'external',
    loader: { '.css': 'empty', '.svg': 'empty' },
    metafile: true,
    write: false,
    logLevel: 'error',
  });
  const importsOf = ({ imports }) =>
    imports.filter(({ external, kind }) => !external && kind !== 'require-call').map((each) => each.path);
  return new Map(Object.entries(metafile.inputs).map(([file, input]) => [file, importsOf(input)]));
}

/** A depth-first search, which finds at least one cycle in each group of modules that has any. */
function cyclesIn(graph) {
  const cycles = [];
  const finished = new Set();
  function visit(file, importers) {
    if (finished.has(file)) return;
    if (importers.includes(file)) return void cycles.push([...importers.slice(importers.indexOf(file)), file]);
    for (const imported of graph.get(file)) visit(imported, [...importers, file]);
    finished.add(file);
  }
  for (const file of graph.keys()) visit(file, []);
  return cycles;
}

const cycles = cyclesIn(await importGraph(['src', 'webview-ui']));
for (const cycle of cycles) console.error(`An import cycle:\n  ${cycle.join('\n  imports ')}\n`);
process.exitCode = cycles.length > 0 ? 1 : 0;
