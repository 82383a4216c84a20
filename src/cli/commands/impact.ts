import type { Command } from 'commander';
import type { WalkOptions } from '../../analysis/impact/model';
import { addCommand, addWalkOptions, walkOptionsOf, type GlobalOptions } from '../options';
import { print, printJson } from '../output';
import { withEngine } from '../session';
import { impactText } from '../text/impact';

export function register(program: Command): void {
  const command = addCommand(program, 'impact <target...>', 'show what depends on a symbol, and what it depends on', [
    'impact Cart.total',
    'impact src/cart.ts:12 --depth 3 --direction dependents',
    'impact src/billing --json',
  ]);
  addWalkOptions(command)
    .option('--all', 'do not shorten long lists')
    .action((targets: string[], options: GlobalOptions & WalkOptions & { all?: boolean }) =>
      withEngine(options, async (engine) => {
        const impact = await engine.ask('impact', { targets, cwd: process.cwd(), ...walkOptionsOf(options) });
        if (options.json) printJson(impact);
        else print(impactText(impact, options));
      }),
    );
}
