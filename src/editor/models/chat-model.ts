import type { Message } from '../../prompts/conversation';

/** A language model, wherever it runs. Its failures are `UserError`s. */
export interface ChatModel {
  /** The value of the `blastRadius.model` setting that chooses it. */
  id: string;
  name: string;
  detail: string;
  /** Set if the model has a known limit and its own tokenizer. Counting may send the text to its provider. */
  limit?: { tokens: number; count(messages: Message[], signal: AbortSignal): Promise<number> };
  stream(messages: Message[], signal: AbortSignal): AsyncIterable<string>;
}
