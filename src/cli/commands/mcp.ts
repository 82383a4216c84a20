import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import type { Command } from 'commander';
import { UserError } from '../../common/errors';
import { mountFolders } from '../../common/folders';
import { startEngine } from '../../engine/client';
import { ProgressReporter } from '../../mcp/progress';
import { addCommand, repeated, type GlobalOptions } from '../options';
import { printNote, printWarning } from '../output';
import { cacheOf, otherFoldersOf, rootOf } from '../session';

export function register(program: Command): void {
  addCommand(program, 'mcp', 'serve read-only tools to a coding assistant: MCP on standard input and output', [
    'mcp --root /path/to/project',
    'mcp --root /path/to/api --with /path/to/site',
  ])
    .option('--exclude <glob>', 'leave these files out, beside those of .blast-radius.json; can be repeated', repeated)
    .action(serve);
}

/**
 * Refuses the home folder and `/`. Some clients start their servers there, and a model must not be offered those files
 * unless the user asks.
 */
function checkDefaultRoot(root: string): void {
  const home = fs.existsSync(os.homedir()) ? fs.realpathSync(os.homedir()) : undefined;
  const holdsHome = home !== undefined && /^(?!\.\.(?:$|[/\\])|\w:)/.test(path.relative(root, home));
  if (!holdsHome && root !== path.dirname(root)) return;
  const what = root === path.dirname(root) ? 'the root of a file system' : 'a home folder, or holds one';
  throw new UserError(
    `${root} is ${what}, so it is not taken for the project. Add --root and the project's folder to the server's arguments.`,
  );
}

async function serve(options: GlobalOptions & { exclude?: string[] }): Promise<void> {
  const root = rootOf(options);
  if (options.root === undefined) checkDefaultRoot(root);
  const otherFolders = otherFoldersOf(options);
  const progress = new ProgressReporter();
  const engine = startEngine(
    {
      root,
      otherFolders,
      ...cacheOf(options, root),
      assetsFolder: __dirname,
      useGit: true,
      isLongLived: true,
      exclude: options.exclude,
    },
    { onLog: printWarning, onProgress: progress.onProgress },
  );
  try {
    // Any other folder may not be a project, so it is indexed only when a tool is called.
    const isProject = options.root !== undefined || fs.existsSync(path.join(root, '.git'));
    // A failure is ignored here, because the first tool call meets it again and reports it.
    if (isProject) engine.ask('index', {}).catch(() => undefined);
    if (process.stdin.isTTY) printNote('Waiting for an MCP client on standard input. Ctrl+D ends the server.');
    const { serveOnStdio } = await import('../../mcp/server');
    await serveOnStdio(engine, mountFolders(root, otherFolders), printWarning, progress);
  } finally {
    await engine.dispose();
  }
}
