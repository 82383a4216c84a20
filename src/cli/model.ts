// What the commands that ask a model share: naming the endpoint, and printing its answer.
import type { Command } from 'commander';
import { UserError } from '../common/errors';
import { counted } from '../analysis/wording';
import type { Message } from '../prompts/conversation';
import { streamChat } from '../models/client';
import { connectionTo, DEFAULT_TIMEOUT_SECONDS, MAX_TIMEOUT_SECONDS, type Endpoint } from '../models/endpoint';
import { proxyFor } from '../models/proxy';
import { wholeNumber, type GlobalOptions } from './options';
import { clearProgress, printNote, printWarning } from './output';

export interface EndpointOptions {
  endpoint?: string;
  model?: string;
  timeout?: number;
}

export function addEndpointOptions(command: Command): Command {
  return command
    .option('--endpoint <url>', 'an OpenAI-compatible server (default: $BLAST_RADIUS_ENDPOINT)')
    .option('--model <name>', 'its model (default: $BLAST_RADIUS_MODEL); a key is read from $BLAST_RADIUS_API_KEY')
    .option(
      '--timeout <seconds>',
      `the longest silence to wait through (default: ${DEFAULT_TIMEOUT_SECONDS})`,
      wholeNumber(1, MAX_TIMEOUT_SECONDS),
    );
}

/** From the flags and the environment alone. The key has no flag, since other users can read a command line. */
export function endpointOf(options: EndpointOptions, env: NodeJS.ProcessEnv = process.env): Endpoint {
  const url = (options.endpoint ?? env.BLAST_RADIUS_ENDPOINT)?.trim();
  const model = (options.model ?? env.BLAST_RADIUS_MODEL)?.trim();
  if (!url) {
    throw new UserError(
      'No model endpoint is set, so nothing was sent. Give --endpoint and --model, or set BLAST_RADIUS_ENDPOINT and ' +
        'BLAST_RADIUS_MODEL. For Ollama the endpoint is http://localhost:11434/v1.',
    );
  }
  const settings = { url, apiKey: env.BLAST_RADIUS_API_KEY, timeoutSeconds: options.timeout };
  const { address } = connectionTo(settings);
  if (!model) throw new UserError(`No model is named for ${address}. Give --model, or set BLAST_RADIUS_MODEL.`);
  return { ...settings, model, proxy: proxyFor(address, env) };
}

/**
 * Prints an answer as it arrives, and returns it. With `--json` it prints nothing.
 * @param present Rewrites the answer on its way.
 */
export async function printAnswer(
  endpoint: Endpoint,
  messages: readonly Message[],
  { json }: GlobalOptions,
  present = (chunks: AsyncIterable<string>): AsyncIterable<string> => chunks,
): Promise<string> {
  clearProgress();
  if (process.stderr.isTTY) printNote(`Asking ${endpoint.model} at ${connectionTo(endpoint).address}…`);
  const onRetry = (seconds: number, cause: string): void =>
    printWarning(`The endpoint ${cause}. Trying again in ${counted(seconds, 'second')}.`);
  let answer = '';
  let isUnread = false;
  try {
    for await (const chunk of present(streamChat(endpoint, messages, undefined, { onRetry }))) {
      // Stop once the reader is gone, as after `| head`: the rest would be paid for and never read.
      if (isUnread) break;
      answer += chunk;
      // Control characters are removed, so that an answer cannot drive the terminal.
      if (!json) process.stdout.write(chunk.replace(/[^\P{Cc}\n\t]/gu, ''), (error) => (isUnread ||= !!error));
    }
  } finally {
    if (!json && answer && !answer.endsWith('\n')) process.stdout.write('\n');
  }
  return answer;
}
