#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { messageOf } from '../common/errors';
import { register as card } from './commands/card';
import { register as context } from './commands/context';
import { register as diff } from './commands/diff';
import { register as entries } from './commands/entries';
import { register as explain } from './commands/explain';
import { register as exportGraph } from './commands/export';
import { register as flow } from './commands/flow';
import { register as impact } from './commands/impact';
import { register as index } from './commands';
import { register as mcp } from './commands/mcp';
import { register as path } from './commands/path';
import { register as rank } from './commands/rank';
import { register as tests } from './commands/tests';
import { addGlobalOptions } from './options';
import { endQuietlyOnClosedPipe, exitIfAllIsWritten, printError } from './output';

/** In the order of the help. */
const COMMANDS = [impact, diff, tests, entries, rank, path, flow, context, explain, card, exportGraph, index, mcp];
const COULD_NOT_ANSWER = 2;

const EPILOGUE = `
A target is a name (total, Cart.total), a symbol id (src/cart.ts#Cart.total),
file:line, a file, a folder or an entry point ("POST /api/orders").

Examples:
  blast-radius impact Cart.total
  blast-radius tests src/cart.ts:12
  blast-radius help impact

Exit status: 0 answered, 1 a gate or check failed, 2 could not answer.`;

async function main(): Promise<void> {
  endQuietlyOnClosedPipe();
  const program = new Command('blast-radius')
    .description('See what a change can reach: dependents, dependencies and tests.')
    .version(version)
    .configureHelp({ showGlobalOptions: true })
    .addHelpText('after', EPILOGUE)
    .exitOverride();
  addGlobalOptions(program);
  for (const register of COMMANDS) register(program);
  // The extension runs this script with the editor's Electron. Left to guess, commander would take that for a packaged
  // application, which has no script among its arguments, and read the script's path as a command.
  await program.parseAsync(process.argv, { from: 'node' });
}

function reportFailure(error: unknown): void {
  if (error instanceof CommanderError) {
    // Commander has printed its message, or the help that was asked for.
    process.exitCode = error.exitCode && COULD_NOT_ANSWER;
    return;
  }
  printError(process.env.BLAST_RADIUS_DEBUG && error instanceof Error ? `${error.stack}` : messageOf(error));
  process.exitCode = COULD_NOT_ANSWER;
}

void main().catch(reportFailure).then(exitIfAllIsWritten);
