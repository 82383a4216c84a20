import { Option, type Command } from 'commander';
import type { ChangeSource } from '../../analysis/changes/model';
import { UserError } from '../../common/errors';
import type { Engine, Request } from '../../engine/api';
import { counted } from '../../analysis/wording';
import type { EarlierTurn, FollowUp, FollowUpQuestion } from '../../prompts/conversation';
import { addEndpointOptions, endpointOf, printAnswer, type EndpointOptions } from '../model';
import { addCommand } from '../options';
import { print, printError, printJson, printWarning } from '../output';
import { withEngine } from '../session';
import { addContextOptions, contextRequest, type ContextOptions } from './context';

type Options = ContextOptions & EndpointOptions & { question?: string; interactive?: boolean };

export function register(program: Command): void {
  const command = addCommand(
    program,
    'explain [target...]',
    'send the prompt of `context` to a model, and print its answer',
    [
      'explain Cart.total --endpoint http://localhost:11434/v1 --model qwen3',
      'explain --base main --question "Can this break an export?"',
      'explain src/cart.ts:12 --interactive',
    ],
  );
  addEndpointOptions(addContextOptions(command))
    .option('--question <text>', 'a question of your own, sent after the prompt')
    .addOption(new Option('-i, --interactive', 'then read follow-up questions, one a line').conflicts('json'))
    .action(explain);
}

function explain(targets: string[], options: Options): Promise<void> {
  const endpoint = endpointOf(options);
  const request = contextRequest(targets, options);
  return withEngine(options, async (engine) => {
    if ('change' in request) await requireChange(engine, request.change);
    const turns: EarlierTurn[] = [];
    const previews: string[] = [];
    const take = async (question: string | undefined): Promise<void> => {
      const { messages, prompt, tokens, budget, omittedTurns } = await compose(
        engine,
        request,
        { previews, turns },
        question,
      );
      // Files that change during the conversation add nothing to what it sends.
      previews[0] ??= prompt;
      if (omittedTurns) printWarning(`${counted(omittedTurns, 'earlier answer')} did not fit the budget whole.`);
      const answer = await printAnswer(endpoint, messages, options);
      turns.push({ question, text: answer });
      if (options.json) printJson({ answer, model: endpoint.model, tokens, budget });
    };
    await take(options.question);
    if (options.interactive) await followUps(take);
  });
}

async function requireChange(engine: Engine, change: ChangeSource): Promise<void> {
  const { changes, unanalysed, description } = await engine.ask('diff', { change });
  if (changes.length || unanalysed.length) return;
  throw new UserError(`No code changed (${description}), so nothing was sent. Name a target, or another change.`);
}

async function compose(
  engine: Engine,
  request: Request<'context'>,
  earlier: Omit<FollowUpQuestion, 'question'>,
  question: string | undefined,
): Promise<FollowUp> {
  if (question !== undefined) return engine.ask('followUp', { context: request, ...earlier, question });
  const { text, tokens, budget } = await engine.ask('context', request);
  return { messages: [{ role: 'user', text }], tokens, budget, prompt: text, omittedTurns: 0 };
}

/** Reads follow-up questions until the input ends. A question that fails does not end the conversation. */
async function followUps(take: (question: string) => Promise<void>): Promise<void> {
  const { createInterface } = await import('node:readline');
  const invite = (): void => void (process.stdin.isTTY && process.stderr.write('\n> '));
  invite();
  // The terminal keeps its own line editing, so Ctrl+C stops an answer as it stops any command.
  for await (const line of createInterface({ input: process.stdin, terminal: false })) {
    try {
      if (line.trim()) {
        print('\n');
        await take(line);
      }
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
      printError(error.message);
      process.exitCode = 2;
    }
    invite();
  }
}
