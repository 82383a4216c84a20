import type { Command } from 'commander';
import { addCommand, type GlobalOptions } from '../options';
import { printNote, printWarning } from '../output';
import { rootOf, withEngine } from '../session';

export function register(program: Command): void {
  addCommand(program, 'mcp', 'serve read-only tools to a coding assistant: MCP on standard input and output', [
    'mcp --root /path/to/project',
  ]).action((options: GlobalOptions) =>
    withEngine(options, async (engine) => {
      if (process.stdin.isTTY) printNote('Waiting for an MCP client on standard input. Ctrl+D ends the server.');
      const { serveOnStdio } = await import('../../mcp/server');
      await serveOnStdio(engine, rootOf(options), printWarning);
    }),
  );
}
