// The client for OpenAI-compatible endpoints. Every failure is a `UserError`, or an `AbortError` after a cancellation.
import { UserError } from '../common/errors';
import type { Message } from '../prompts/conversation';
import { connectionTo, type Endpoint, type OnRetry } from './endpoint';

export interface StreamEvents {
  onRetry?: OnRetry;
}

/** The answer as it arrives, without the model's reasoning. If it ends without an error, it is complete and not empty. */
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
