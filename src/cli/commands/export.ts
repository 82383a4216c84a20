import path from 'node:path';
import { Option, type Command } from 'commander';
import { messageOf, UserError } from '../../common/errors';
import { replaceFile } from '../../common/files';
import type { Request } from '../../engine/api';
import type { WalkOptions } from '../../analysis/impact/model';
import { addCommand, addWalkOptions, walkOptionsOf, type GlobalOptions } from '../options';
import { print } from '../output';
import { withEngine } from '../session';

type Format = Request<'export'>['format'];

const EXTENSIONS: Record<Format, string[]> = {
  jsonl: ['.jsonl'],
  dot: ['.dot', '.gv'],
  mermaid: ['.mmd', '.mermaid'],
  graphml: ['.graphml'],
  html: ['.html', '.htm'],
  sqlite: ['.sqlite', '.db'],
};
const FORMATS = Object.keys(EXTENSIONS) as Format[];

export function register(program: Command): void {
  const command = addCommand(
    program,
    'export [target...]',
    'write the whole graph, or one blast radius, for other tools',
    [
      'export --format jsonl > graph.jsonl',
      'export Cart.total --out cart.html',
      'export Cart.total --depth 1 --format mermaid',
    ],
  )
    .addOption(new Option('-f, --format <format>', 'by default that of --out, else jsonl').choices(FORMATS))
    .option('-o, --out <file>', 'write to a file instead of standard output');
  addWalkOptions(command).action(run);
}

async function run(
  targets: string[],
  options: GlobalOptions & WalkOptions & { format?: Format; out?: string },
): Promise<void> {
  const { out } = options;
  const extension = path.extname(out ?? '').toLowerCase();
  const format = options.format ?? FORMATS.find((each) => EXTENSIONS[each].includes(extension)) ?? 'jsonl';
  if (format === 'sqlite' && out === undefined && process.stdout.isTTY) {
    throw new UserError('A SQLite database is not text. Give --out FILE.');
  }
  await withEngine(options, async (engine) => {
    const content = await engine.ask('export', { targets, cwd: process.cwd(), format, ...walkOptionsOf(options) });
    if (out === undefined) return print(content);
    try {
      replaceFile(out, content);
    } catch (error) {
      throw new UserError(`Could not write ${out}: ${messageOf(error)}`);
    }
  });
}
