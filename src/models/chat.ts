// The protocol's two requests: a chat completion, with its retries, and the list of models.
// client.ts loads this file on first use, because the `openai` library is large.
import { setTimeout as sleep } from 'node:timers/promises';
import type { OpenAI } from 'openai';
import { abortError } from '../common/abort';
import { UserError } from '../common/errors';
import { compareText } from '../common/order';
import { listed } from '../analysis/wording';
import type { Message } from '../prompts/conversation';
import type { Connection, OnRetry } from './endpoint';
import { Exchange } from './exchange';
import { describeFailure, isUnknownModel, notAnEndpoint, quoted, temporaryFailure, timedOut } from './failures';
import { withoutReasoning } from './reasoning';
import { readAnswer } from './reply';

const MAX_RETRIES = 3;
const MAX_WAIT_SECONDS = 30;
/** The list of models only adds to a message, so it is not waited for long. */
const HINT_SECONDS = 3;

export async function* answerOf(
  connection: Connection,
  model: string,
  messages: readonly Message[],
  signal: AbortSignal | undefined,
  onRetry: OnRetry | undefined,
): AsyncIterable<string> {
  const body = { model, messages: messages.map(({ role, text }) => ({ role, content: text })), stream: true as const };
  for (let retries = 0; ; retries++) {
    const exchange = new Exchange(connection, signal);
    let retry: { seconds: number; cause: string };
    try {
      return yield* read(exchange, connection, body);
    } catch (error) {
      throwIfEnded(exchange, connection, signal);
      if (isUnknownModel(error, model)) throw await unknownModel(connection, model, signal);
      const temporary = temporaryFailure(error);
      const seconds = temporary?.seconds ?? 2 ** retries;
      if (!temporary || retries === MAX_RETRIES || seconds > MAX_WAIT_SECONDS) throw describeFailure(error, connection);
      retry = { seconds, cause: temporary.cause };
    } finally {
      exchange.end();
    }
    onRetry?.(retry.seconds, retry.cause);
    await sleep(retry.seconds * 1000, undefined, { signal });
  }
}

export async function modelsOf(connection: Connection, signal: AbortSignal | undefined): Promise<string[]> {
  const exchange = new Exchange(connection, signal);
  try {
    const response = await exchange.client.models.list({ signal: exchange.signal }).asResponse();
    const data = ((await response.json()) as { data?: { id?: unknown }[] } | null)?.data;
    if (!Array.isArray(data)) throw notAnEndpoint(connection);
    return data.flatMap((entry) => (typeof entry?.id === 'string' ? [entry.id] : [])).sort(compareText);
  } catch (error) {
    throwIfEnded(exchange, connection, signal);
    throw describeFailure(error, connection);
  } finally {
    exchange.end();
  }
}

async function* read(
  exchange: Exchange,
  connection: Connection,
  body: OpenAI.ChatCompletionCreateParamsStreaming,
): AsyncIterable<string> {
  const response = await exchange.client.chat.completions.create(body, { signal: exchange.signal }).asResponse();
  let hasText = false;
  for await (const text of withoutReasoning(readAnswer(response.headers, exchange.textOf(response), connection))) {
    exchange.signal.throwIfAborted();
    hasText ||= !!text.trim();
    yield text;
  }
  if (!hasText) throw new UserError(`${body.model} gave an empty answer.`);
}

function throwIfEnded(exchange: Exchange, connection: Connection, signal: AbortSignal | undefined): void {
  if (signal?.aborted) throw abortError();
  if (exchange.hasTimedOut) throw timedOut(connection);
}

async function unknownModel(connection: Connection, model: string, signal: AbortSignal | undefined): Promise<Error> {
  const names = await modelsOf({ ...connection, timeoutSeconds: HINT_SECONDS }, signal).catch(() => []);
  if (signal?.aborted) return abortError();
  const offer = names.length ? ` It offers: ${quoted(listed(names, 8), connection)}.` : '';
  return new UserError(`${connection.address} has no model "${model}", or the API key has no access to it.${offer}`);
}
