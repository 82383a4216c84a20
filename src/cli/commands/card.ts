import type { Command } from 'commander';
import { UserError } from '../../common/errors';
import { counted, filesReached } from '../../analysis/wording';
import { presentReviewStream } from '../../card/citations';
import { CARD_FILE, type CardCheck, type CardDraft } from '../../card/model';
import { loadCard, saveCard, type SavedCard } from '../card-file';
import { addEndpointOptions, endpointOf, printAnswer, type EndpointOptions } from '../model';
import {
  addChangeOptions,
  addCommand,
  changeOf,
  wholeNumber,
  type ChangeOptions,
  type GlobalOptions,
} from '../options';
import { plain, print, printJson, printWarning, style } from '../output';
import { rootOf, withEngine } from '../session';
import { tierText } from '../text/impact';
import { blocks, place } from '../text/layout';
import type { Engine } from '../../engine/api';

type CardOptions = GlobalOptions & ChangeOptions & { out?: string };
type ReviewOptions = CardOptions & EndpointOptions & { budget?: number; prompt?: boolean };

export function register(program: Command): void {
  const command = addCommand(
    program,
    'card [target...]',
    `write or refresh ${CARD_FILE}: the sites and contract of a planned change`,
    ['card Cart.total', 'card', 'card check --base origin/main', 'card review'],
  );
  addChangeOptions(command).option('--out <file>', `the card (default: ${CARD_FILE} in the root)`).action(write);

  // The flags of `card` are those of its subcommands too.
  addCommand(command, 'check [file]', 'check a change against its card; exit 1 if there are findings', [
    'card check',
    'card check --staged',
  ]).action(check);
  const reviewCommand = addCommand(command, 'review [file]', 'have a model review a change against its card alone', [
    'card review --base origin/main --endpoint http://localhost:11434/v1 --model qwen3',
    'card review --prompt > prompt.md',
  ]);
  addEndpointOptions(reviewCommand)
    .option('--budget <tokens>', 'the most tokens in the prompt (default: 8000)', wholeNumber(1))
    .option('--prompt', 'print the prompt, and send nothing')
    .action(review);
}

/** A card is committed with its folder, so it must say the same whichever folders lie beside that. */
function withRootAlone(options: CardOptions, command: (engine: Engine) => Promise<void>): Promise<void> {
  if (options.with) printWarning('A card is about the root alone, so --with is not used.');
  return withEngine({ ...options, with: undefined }, command);
}

function write(targets: string[], options: CardOptions): Promise<void> {
  const saved = loadCard(options.out, rootOf(options));
  if (!saved.isUtf8)
    throw new UserError(
      `${saved.file} is not UTF-8 or holds a NUL character, so refreshing it could garble your words. Save it as plain UTF-8 first.`,
    );
  return withRootAlone(options, async (engine) => {
    const draft = await engine.ask('card', { targets, cwd: process.cwd(), card: saved, change: changeOf(options) });
    if (draft.text !== saved.text) saveCard(saved, draft.text);
    if (options.json) printJson({ file: saved.file, ...draft });
    else print(draftText(saved, draft));
  });
}

function check(file: string | undefined, options: CardOptions): Promise<void> {
  const card = loadCard(file ?? options.out, rootOf(options));
  return withRootAlone(options, async (engine) => {
    const result = await engine.ask('cardCheck', { card, change: changeOf(options) });
    if (options.json) printJson(result);
    else print(checkText(result));
    if (result.findings.length) process.exitCode = 1;
  });
}

function review(file: string | undefined, options: ReviewOptions): Promise<void> {
  const card = loadCard(file ?? options.out, rootOf(options));
  const endpoint = options.prompt ? undefined : endpointOf(options);
  return withRootAlone(options, async (engine) => {
    const prompt = await engine.ask('cardReview', { card, change: changeOf(options), budget: options.budget });
    const { text, tokens, budget, omitted, findings, locations } = prompt;
    if (omitted)
      printWarning(`${counted(omitted, 'row or hunk', 'rows or hunks')} did not fit ${budget} tokens (--budget).`);
    if (!endpoint) return options.json ? printJson(prompt) : print(text);
    const answer = await printAnswer(endpoint, [{ role: 'user', text }], options, (chunks) =>
      presentReviewStream(chunks, locations),
    );
    if (options.json) printJson({ answer, model: endpoint.model, tokens, budget, omitted, findings });
  });
}

function draftText(
  { file, text }: SavedCard,
  { symbols, sites, excluded, radius, emptyFields, suggestions }: CardDraft,
): string {
  const counts = `${counted(symbols.length, 'symbol')}, ${counted(sites, 'site')}, ${excluded} excluded`;
  const reach = radius.open ? `, reaches ${filesReached(radius, 'other file')}` : '';
  return [
    `${text ? 'Refreshed' : 'Wrote'} ${place({ file })}: ${counts}. ${tierText(radius)}${reach}.`,
    ...(emptyFields.length ? [`Yours to fill in: ${emptyFields.join('; ')}.`] : []),
    ...suggestions,
  ].join('\n');
}

function checkText({ findings, needsCard, suggestions }: CardCheck): string {
  const lines = findings.map(
    (finding) => `${place(finding)}: ${plain(finding.message)} ${style.dim(`[${finding.rule}]`)}`,
  );
  const passed = needsCard ? 'The change keeps to its card.' : 'This change needs no card: it edits no code.';
  return blocks(lines, suggestions, [
    findings.length ? style.red(`${counted(findings.length, 'finding')}.`) : style.green(passed),
  ]);
}
