// What a framework says of its remote procedures: functions that a record names, and that a typed proxy calls by those names.
import * as z from 'zod/mini';
import { flag, optional, pattern, words } from './parts';

export const procedureTraits = {
  procedures: z.optional(
    z.strictObject({
      /** The call that makes a router of a record. Each entry is a procedure, a router or a further record. */
      router: pattern,
      /** The call that makes one router of the procedures of its arguments. */
      merge: z.optional(pattern),
      /** The call that is given a function which loads a router. */
      lazy: z.optional(pattern),
      /** The members whose call ends the definition of a procedure, and says what kind it is. */
      kinds: words,
      /** The calls that make a client, and the generic types of clients. */
      clients: z.array(
        z.strictObject({
          api: pattern,
          /** Where the router is given. If nothing is written there, the first type argument is the router's type. */
          router: optional,
          /** The client runs procedures in its own process. */
          isLocal: flag,
        }),
      ),
      /** The members of a client that are a client again, or that give one when they are called. */
      clientMembers: words,
      /** The generic types that have a member for each procedure of the router whose type they are given. */
      types: z.optional(pattern),
    }),
  ),
};
