// Reads the reply to a chat completion request, and decides whether the answer in it is complete.
//
// "OpenAI-compatible" servers differ from OpenAI, and from the `openai` library's types, in these ways:
// - Some ignore `stream: true` and send one JSON document.
// - Mistral sends content as a list of typed parts, and may mix lists and strings in one answer.
// - vLLM, OpenRouter and Mistral have finish reasons of their own, such as `abort` and `error`.
// - After the status 200 has gone out, a failure arrives in the body. Older llama.cpp servers send it as an `error:`
//   line, which is no field of server-sent events, and then close the stream with the usual `[DONE]`.
// The library's stream hides both `[DONE]` and `error:` lines, so the events are parsed here.
import { createParser } from 'eventsource-parser';
import { APIError } from 'openai';
import { UserError } from '../common/errors';
import type { Connection } from './endpoint';
import { notAnEndpoint, quoted } from './failures';

/** `stop` is the protocol's word. The others are names for the same thing that servers pass on from their engines. */
const NORMAL_STOP = /^(stop|stop_sequence|eos|eos_token|end_turn)$/i;

const TOKEN_LIMIT = 'the model reached its limit of tokens. A smaller budget leaves more room for the answer';
const TOOL_CALL = 'the model stopped to call a tool, and none is offered';
const EARLY_STOPS = new Map([
  ['length', TOKEN_LIMIT],
  ['model_length', TOKEN_LIMIT],
  ['content_filter', "the endpoint's content filter stopped it"],
  ['tool_calls', TOOL_CALL],
  ['function_call', TOOL_CALL],
  ['abort', 'the server aborted it'],
  ['error', 'the server failed while it was answering'],
  ['repetition', 'the server stopped the model because it repeated itself'],
]);

/** One event of a stream, or the whole reply of a server that does not stream. */
interface Chunk {
  choices?: { delta?: Content; message?: Content; finish_reason?: unknown; error?: unknown }[];
  error?: unknown;
}
type Content = { content?: unknown; refusal?: unknown };
type Part = { type?: unknown; text?: unknown; refusal?: unknown } | string | null;

/** Stands for a stream's `[DONE]`, and for the end of a JSON document. */
const END = Symbol('end of the reply');
type Chunks = AsyncIterable<Chunk | null | typeof END>;

/** Yields the text of the answer, and then throws if the answer is not complete. */
export async function* readAnswer(
  headers: Headers,
  body: AsyncIterable<string>,
  connection: Connection,
): AsyncIterable<string> {
  const isStream = !/^application\/json\b/i.test(headers.get('content-type') ?? '');
  let [hasChoices, hasText] = [false, false];
  for await (const chunk of isStream ? eventsOf(body) : documentOf(body)) {
    if (chunk === END) {
      if (!hasChoices && !isStream) throw notAnEndpoint(connection);
      return;
    }
    const choice = chunk?.choices?.[0];
    const { content, refusal } = choice?.delta ?? choice?.message ?? {};
    const text = textOf(content) || textOf(refusal);
    hasChoices ||= !!choice;
    hasText ||= !!text;
    if (text) yield text;
    const error = chunk?.error ?? choice?.error;
    // LM Studio answers an unknown route with the status 200 and a sentence.
    if (typeof error === 'string' && !isStream) throw notAnEndpoint(connection, ` (${quoted(error, connection)})`);
    // Once text has been shown, the failure gets no status, so that the request is not sent again.
    if (error) throw new APIError(hasText ? undefined : statusOf(error), error as object, undefined, headers);
    if (choice?.finish_reason) return requireNormalStop(String(choice.finish_reason), connection);
  }
  if (!hasChoices) throw notAnEndpoint(connection);
  throw new UserError(`The answer is incomplete: ${connection.address} stopped before its end.`);
}

function requireNormalStop(reason: string, connection: Connection): void {
  if (NORMAL_STOP.test(reason)) return;
  const cause = EARLY_STOPS.get(reason) ?? `the server ended it with the reason "${quoted(reason, connection)}"`;
  throw new UserError(`The answer is incomplete: ${cause}.`);
}

/** Leaves out parts of other types, such as `thinking`. */
function textOf(content: unknown): string {
  const textOfPart = (part: Part): unknown => {
    if (typeof part !== 'object' || !part) return part;
    if (part.type === 'refusal') return part.refusal;
    return part.type === undefined || part.type === 'text' ? part.text : undefined;
  };
  const texts = ([content].flat() as Part[]).map(textOfPart);
  return texts.filter((text) => typeof text === 'string').join('');
}

/** OpenRouter, vLLM and llama.cpp put the HTTP status of a failure in its `code`. */
function statusOf(error: unknown): number | undefined {
  const { code } = error as { code?: unknown };
  return typeof code === 'number' && code >= 400 && code < 600 ? code : undefined;
}

async function* documentOf(body: AsyncIterable<string>): Chunks {
  let text = '';
  for await (const piece of body) text += piece;
  yield JSON.parse(text) as Chunk | null;
  yield END;
}

async function* eventsOf(body: AsyncIterable<string>): Chunks {
  const pending: { data: string; isError: boolean }[] = [];
  const parser = createParser({
    onEvent: ({ data, event }) => pending.push({ data, isError: event === 'error' }),
    onError: ({ field, value }) => field === 'error' && pending.push({ data: value ?? '', isError: true }),
  });
  function* feed(text: string): Iterable<Chunk | null | typeof END> {
    parser.feed(text);
    for (const { data, isError } of pending.splice(0)) {
      if (isError) yield { error: errorIn(data) };
      else if (data.startsWith('[DONE]')) yield END;
      else if (data.trim()) yield JSON.parse(data) as Chunk | null;
    }
  }
  for await (const piece of body) yield* feed(piece);
  // The last event may lack the blank line that closes it.
  yield* feed('\n\n');
}

function errorIn(data: string): unknown {
  if (!data.startsWith('{')) return { message: data };
  const parsed = JSON.parse(data) as Chunk;
  return parsed.error ?? parsed;
}
