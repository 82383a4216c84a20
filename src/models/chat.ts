// The two calls of the protocol. client.ts loads this file on first use, because the library is large.
import { setTimeout as sleep } from 'node:timers/promises';
import { RateLimitError, type OpenAI } from 'openai';
import { abortError } from '../common/abort';
import { UserError } from '../common/errors';
import { compareText } from '../common/order';
import { listed } from '../analysis/wording';
import type { Message } from '../prompts/conversation';
import type { Connection } from './endpoint';
import { Exchange } from './exchange';
import { describeFailure, isUnknownModel, notAnEndpoint, requestedWait, shown, timedOut } from './failures';

const MAX_RETRIES = 3;
const MAX_WAIT_SECONDS = 30;
/** The list of models only adds to a message, so it is not waited for long. */
const HINT_SECONDS = 3;

const CUT_SHORT: Record<string, string> = {
  length: 'the model reached its limit of tokens. A smaller budget leaves more room for it',
  content_filter: "the endpoint's content filter stopped it",
};

/** As servers send it, which is with fewer guarantees than the library's types give. */
type Reply = { choices?: { delta?: Content; message?: Content; finish_reason?: string | null }[] } | null;
type Content = { content?: unknown; refusal?: unknown };

export async function* answerOf(
  connection: Connection,
  model: string,
  messages: readonly Message[],
  signal: AbortSignal | undefined,
  onRetry: ((seconds: number) => void) | undefined,
): AsyncIterable<string> {
  const body = { model, messages: messages.map(({ role, text }) => ({ role, content: text })), stream: true as const };
  for (let retries = 0; ; retries++) {
    const exchange = new Exchange(connection, signal);
    let wait: number;
    try {
      return yield* read(exchange, connection, body);
    } catch (error) {
      throwIfEnded(exchange, connection, signal);
      if (isUnknownModel(error, model)) throw await unknownModel(connection, model, signal);
      if (!(error instanceof RateLimitError) || error.code === 'insufficient_quota' || retries === MAX_RETRIES) {
        throw describeFailure(error, connection);
      }
      wait = requestedWait(error) ?? 2 ** retries;
      if (wait > MAX_WAIT_SECONDS) throw describeFailure(error, connection);
    } finally {
      exchange.end();
    }
    onRetry?.(wait);
    await sleep(wait * 1000, undefined, { signal });
  }
}

export async function modelsOf(connection: Connection, signal: AbortSignal | undefined): Promise<string[]> {
  const exchange = new Exchange(connection, signal);
  try {
    exchange.expectReply();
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
  exchange.expectReply();
  const { data, response } = await exchange.client.chat.completions
    .create(body, { signal: exchange.signal })
    .withResponse();
  // A server that cannot stream sends the whole answer at once.
  const isWhole = /^application\/json\b/i.test(response.headers.get('content-type') ?? '');
  const replies = isWhole ? [(await response.json()) as Reply] : (data as AsyncIterable<Reply>);
  let [hasChoices, hasText] = [false, false];
  let ending: string | null | undefined;
  for await (const reply of replies) {
    exchange.signal.throwIfAborted();
    // The time that the reader takes is not the endpoint's silence.
    exchange.stopWaiting();
    const choice = reply?.choices?.[0];
    const { content, refusal } = choice?.delta ?? choice?.message ?? {};
    const text = content || refusal;
    hasChoices ||= !!choice;
    if (typeof text === 'string' && text) {
      hasText ||= !!text.trim();
      yield text;
    }
    if ((ending = choice?.finish_reason)) break;
    exchange.expectReply();
  }
  // The library ends an aborted stream as if it were whole.
  exchange.signal.throwIfAborted();
  if (!hasChoices && !exchange.hasEndMark) throw notAnEndpoint(connection);
  if (ending && Object.hasOwn(CUT_SHORT, ending))
    throw new UserError(`The answer is incomplete: ${CUT_SHORT[ending]}.`);
  if (!ending && !isWhole && !exchange.hasEndMark) {
    throw new UserError(`The answer is incomplete: ${connection.address} stopped before its end.`);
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
  const offer = names.length ? ` It offers: ${shown(listed(names, 8), connection)}.` : '';
  return new UserError(`${connection.address} has no model "${model}", or the API key has no access to it.${offer}`);
}
