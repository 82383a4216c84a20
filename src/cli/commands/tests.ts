import { Option, type Command } from 'commander';
import { groupBy } from '../../common/collections';
import { UserError } from '../../common/errors';
import { mountFolders } from '../../common/folders';
import type { Engine } from '../../engine/api';
import type { TestSelection } from '../../analysis/impact/model';
import { counted, listed } from '../../analysis/wording';
import type { TestCommands } from '../../analysis/tests/commands';
import { LANGUAGES } from '../../languages/registry';
import { addChangeOptions, addCommand, originOf, type ChangeOptions, type GlobalOptions } from '../options';
import { plain, print, printJson, printLineAndWait, printNote, printWarning } from '../output';
import { runTests } from '../run-tests';
import { otherFoldersOf, rootOf, withEngine } from '../session';

interface Options extends GlobalOptions, ChangeOptions {
  each?: boolean;
  safe?: boolean;
  cases?: boolean;
  run?: boolean;
  format?: string;
  z?: boolean;
}

/** How many reasons for widening, and how many kinds of gap, the text shows. */
const MAX_NOTES = 5;

function namesOf(selection: TestSelection, { cases }: Options): string[] {
  return cases ? selection.tests : selection.testFiles;
}

/** A target that cannot be resolved does not stop the others. */
async function lineFor(engine: Engine, target: string, options: Options): Promise<string | undefined> {
  try {
    const selection = await engine.ask('tests', { ...originOf([target], options), safe: options.safe });
    if (options.json) return JSON.stringify({ target, ...selection });
    return [target, ...namesOf(selection, options)].map(plain).join('\t');
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    if (options.json) return JSON.stringify({ target, error: error.message });
    printWarning(`${target}: ${error.message}`);
    return undefined;
  }
}

async function printEach(engine: Engine, targets: readonly string[], options: Options): Promise<void> {
  for (const target of targets) {
    const line = await lineFor(engine, target, options);
    if (line !== undefined && !(await printLineAndWait(line))) return;
  }
}

function printList(items: readonly string[], { z }: Options): void {
  print(z ? Buffer.from(items.map((item) => `${item}\0`).join('')) : items.map(plain).join('\n'));
}

/** One line for each distinct text, with the first of its places. */
function briefly(notes: readonly { text: string; file?: string; line?: number }[]): string[] {
  const lines = Array.from(
    groupBy(notes, ({ text }) => text),
    ([text, [first]]) => {
      const { file, line } = first!;
      return file && (line || !text.includes(file)) ? `${text} (${file}${line ? `:${line}` : ''})` : text;
    },
  );
  const rest = lines.length - MAX_NOTES;
  return rest > 1 ? [...lines.slice(0, MAX_NOTES), `${rest} more, which --json lists`] : lines;
}

function printRemarks({ testFiles, widened, gaps }: TestSelection): void {
  if (!testFiles.length)
    printNote(`No test was found that can execute this${gaps.length ? ', but one may: see the warnings' : ''}.`);
  for (const line of briefly(widened.map((each) => ({ ...each, text: each.reason })))) printNote(`widened: ${line}`);
  for (const line of briefly(gaps.map((gap) => ({ ...gap, text: gap.summary })))) printWarning(line);
}

/** Where the user's own runner starts: the current folder, or the root if that is outside the workspace. */
const workingFolder = (options: Options): string =>
  mountFolders(rootOf(options), otherFoldersOf(options)).pathOf(process.cwd()) ?? '';

async function argumentsOf(
  engine: Engine,
  files: string[],
  options: Options,
  command: readonly string[] = [],
): Promise<string[][]> {
  const { format = 'paths', run } = options;
  const request = { files, format, folder: workingFolder(options), inBatches: run, command };
  const { batches, leftOut } = await engine.ask('testArguments', request);
  if (leftOut.length)
    printNote(
      `Left out ${counted(leftOut.length, 'test file')} that ${format} does not run${options.with ? ' from this folder' : ''}: ${listed(leftOut, 3)}`,
    );
  return batches;
}

async function commandsOf(
  engine: Engine,
  files: string[],
  words: readonly string[],
  options: Options,
): Promise<TestCommands> {
  const [runner, ...given] = words;
  if (runner === undefined) return engine.ask('testCommands', { files });
  const folder = workingFolder(options);
  const commands = (await argumentsOf(engine, files, options, words)).map((args) => ({
    runner,
    folder,
    program: { path: runner, args: [...given, ...args] },
    files: [],
  }));
  return { commands, unrunnable: [] };
}

/** With `--run`, what follows `--` is a command. The parser has put it after the targets. */
function splitOperands(operands: string[], { run }: Options): { targets: string[]; words: string[] } {
  const dashes = process.argv.indexOf('--');
  const words = run && dashes >= 0 ? process.argv.slice(dashes + 1) : [];
  return { targets: operands.slice(0, operands.length - words.length), words };
}

function checkOptions(targets: readonly string[], words: readonly string[], options: Options): void {
  if (options.each && !targets.length) throw new UserError('--each needs at least one target.');
  if (options.json && (options.run || options.format || options.z))
    throw new UserError('--json cannot be used with --run, --format or -z.');
  if (options.run && options.format && !words.length)
    throw new UserError('With --run, --format needs a command to pass the arguments to: --run -- COMMAND.');
  if (words[0] === '') throw new UserError('The command after -- is empty.');
}

async function action(operands: string[], options: Options): Promise<void> {
  const { targets, words } = splitOperands(operands, options);
  const origin = originOf(targets, options);
  checkOptions(targets, words, options);
  const commands = await withEngine(options, async (engine): Promise<TestCommands | void> => {
    if (options.each) return printEach(engine, targets, options);
    const selection = await engine.ask('tests', { ...origin, safe: options.safe });
    if (options.json) return printJson(selection);
    printRemarks(selection);
    if (options.run) return commandsOf(engine, selection.testFiles, words, options);
    if ((options.format ?? 'paths') === 'paths') return printList(namesOf(selection, options), options);
    printList((await argumentsOf(engine, selection.testFiles, options)).flat(), options);
  });
  // By now the engine has saved its cache and stopped.
  if (commands) process.exitCode = await runTests(rootOf(options), commands);
}

export function register(program: Command): void {
  const command = addCommand(
    program,
    'tests [target...]',
    'list or run the test files that can execute targets, or a change',
    [
      'tests Cart.total',
      'tests --base main --run',
      'tests --run --format pytest -- pytest -x',
      'tests src/cart.ts:12 src/tax.ts:40 --each --json',
    ],
  );
  addChangeOptions(command)
    .option('--safe', 'every test file whose imports reach the code')
    .option('--cases', 'list the ids of test cases instead of files')
    .option('--each', 'answer for each target on a line of its own')
    .addOption(
      new Option('--run', "run them with each project's own runner, or append them to the command after --").conflicts([
        'each',
        'cases',
      ]),
    )
    .addOption(
      new Option('--format <runner>', "write them as this runner's arguments")
        .choices(['paths', ...new Set(LANGUAGES.flatMap(({ testFormats }) => testFormats))])
        .conflicts(['each', 'cases']),
    )
    .addOption(new Option('-z', 'end each item with NUL instead of a newline').conflicts('each'))
    .action(action);
}
