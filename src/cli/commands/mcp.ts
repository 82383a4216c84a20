import fs from 'node:fs';
import path from 'node:path';
import type { Command } from 'commander';
import { startEngine } from '../../engine/client';
import { ProgressReporter } from '../../mcp/progress';
import { defaultCacheFolder } from '../../store/cache-folder';
import { addCommand, type GlobalOptions } from '../options';
import { printNote, printWarning } from '../output';
import { rootOf } from '../session';

export function register(program: Command): void {
  addCommand(program, 'mcp', 'serve read-only tools to a coding assistant: MCP on standard input and output', [
    'mcp --root /path/to/project',
  ]).action(serve);
}

async function serve(options: GlobalOptions): Promise<void> {
  const root = rootOf(options);
  const cacheFolder = options.cache || defaultCacheFolder(root);
  const progress = new ProgressReporter();
  const engine = startEngine(
    { root, cacheFolder, assetsFolder: __dirname, useGit: true, isLongLived: true },
    { onLog: printWarning, onProgress: progress.onProgress },
  );
  try {
    // Some clients start their servers in the home folder, which nobody wants indexed unasked.
    const isProject = options.root !== undefined || fs.existsSync(path.join(root, '.git'));
    // The first call meets the same failure, and reports it.
    if (isProject) engine.ask('index', {}).catch(() => undefined);
    if (process.stdin.isTTY) printNote('Waiting for an MCP client on standard input. Ctrl+D ends the server.');
    const { serveOnStdio } = await import('../../mcp/server');
    await serveOnStdio(engine, root, printWarning, progress);
  } finally {
    await engine.dispose();
  }
}
