// What a mediator says of its messages, which ../messages carries out. A message is an object, and its class chooses the handlers.
import * as z from 'zod/mini';
import { flag, pattern, words } from './parts';

const kind = z.strictObject({
  name: z.string(),
  /** The outside interfaces that make a class a message of this kind. */
  bases: pattern,
  /** The methods that take such a message as their first argument. */
  sentBy: words,
  /** The outside generic types that make a class a handler of their first type argument. */
  handlers: pattern,
  /** The same for the classes that run around each handler of that message, or of any where it is a type parameter. */
  wrappers: z.optional(pattern),
  /**
   * Such messages are often put aside and sent later, from a list whose type says nothing of them. The code that makes one
   * then counts as its sender.
   */
  isCollected: flag,
});

export const messageTraits = {
  messages: z.optional(
    z.strictObject({
      /** The API paths of the objects that send messages. On any other, a method sends only what is known to be a message. */
      senders: pattern,
      /** The methods of handlers and wrappers that are called, with the message as their first argument. */
      members: words,
      kinds: z.array(kind),
    }),
  ),
};
