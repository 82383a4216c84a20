// The way in to an OpenAI-compatible endpoint. Every failure is a `UserError`, or an `AbortError` after a cancellation.
import { UserError } from '../common/errors';
import type { Message } from '../prompts/conversation';
import { connectionTo, type Endpoint } from './endpoint';

export interface StreamEvents {
  /** The endpoint is rate-limited, and will be asked again after this long. */
  onRetry?(seconds: number): void;
}

/** The answer as it arrives. If it ends without an error, it is whole and not empty. */
export async function* streamChat(
  endpoint: Endpoint,
  messages: readonly Message[],
  signal?: AbortSignal,
  events: StreamEvents = {},
): AsyncIterable<string> {
  const connection = connectionTo(endpoint);
  const model = endpoint.model.trim();
  if (!model) throw new UserError(`No model is named for ${connection.address}.`);
  const { answerOf } = await import('./chat');
  yield* answerOf(connection, model, messages, signal, events.onRetry);
}

/** The names of the models that an endpoint offers, sorted. */
export async function listModels(endpoint: Omit<Endpoint, 'model'>, signal?: AbortSignal): Promise<string[]> {
  const connection = connectionTo(endpoint);
  return (await import('./chat')).modelsOf(connection, signal);
}
