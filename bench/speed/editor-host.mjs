// Stands for the editor's extension host, in a cold index of the current folder: editor-host.mjs DIST CACHE
// It starts the engine as src/editor/workspace/root.ts does. The clock starts here, since a host is already running.
import { startEngine } from '../../src/engine/client.ts';

async function main([assetsFolder, cacheFolder]) {
  const start = performance.now();
  const seconds = () => (performance.now() - start) / 1000;
  const folders = { root: process.cwd(), cacheFolder, sharedFolder: `${cacheFolder}-shared`, assetsFolder };
  const engine = startEngine({ ...folders, useGit: true, isLongLived: true });
  await engine.ask('index', {});
  const firstAnswer = seconds();
  await engine.dispose();
  console.log(JSON.stringify({ firstAnswer, wall: seconds(), hostMegabytes: process.resourceUsage().maxRSS / 1024 }));
}

void main(process.argv.slice(2));
