// The actions of the channels `event`, `queue`, `command` and `token`, which ../keyed carries out.
//
// A *key* is a text, or a value that is known by its identity, such as a signal, a token or a class. A *scope* is the
// emitter, queue, sender or group within which the key counts.
import * as z from 'zod/mini';
import { ENTRY_KINDS } from '../../graph/rows';
import { flag, optional, pattern, selector, words } from './parts';

const text = z.optional(z.string().check(z.minLength(1)));

const keyed = {
  /** A list stands for each of its items. */
  key: optional,
  scope: optional,
  /** The key is the class of the selected value, and a handler takes the keys of that class's subclasses too. */
  byClass: flag,
  /** The key where none is written. A record, a function or a number in its place then counts as none. */
  defaultKey: text,
  /** What separates the segments of a key. `*` is then any segment, `**` any number of them, and a list is one key. */
  wildcards: text,
};

export const keyedActions = {
  /** Registers a handler. Without a key it takes every key, and without a scope it listens in every scope. */
  handles: z.optional(
    z.strictObject({
      ...keyed,
      /** With `wildcards`: a segment that stands for one or more, as `>` does in NATS. */
      restWildcard: text,
      /** That segment may also stand for none, as `#` does in AMQP. An empty key then takes every key. */
      restMayBeEmpty: flag,
      /**
       * The last of these values is the handler. `enclosing` is the function around the call, as where a client polls.
       * Beside `forwards`, that function is the handler only if the key that is forwarded to is not known.
       */
      handler: optional,
      /** With `byClass`: it takes only its own class, as a container's binding does. */
      isExact: flag,
      /** The class whose method a handler names, if that is a text (`namedHandlers`). */
      of: optional,
      /** Where the handler is a class: the members that the framework calls, with the main one first. */
      members: z.optional(words),
      /** Keys that the handler asks for in turn, or that it is another name for. */
      forwards: optional,
      /** A handler with this key takes whatever no other handler of its scope does. */
      fallbackKey: text,
      /** The paths of files whose handlers count only within that file, as a test's do. */
      localIn: z.optional(pattern),
      /** The keys that the framework handles itself, unless the workspace overrides them. */
      builtInKeys: z.optional(words),
      /**
       * Makes the handler an entry point. In the label, `{key}`, `{scope}` and `{handler}` stand for their names, and
       * `{path}` for the key after those of the groups around it. A part in square brackets is left out if its name is empty.
       */
      entry: z.optional(z.strictObject({ kind: z.enum(ENTRY_KINDS), label: z.string().check(z.minLength(1)) })),
    }),
  ),
  /** Sets the handlers of a key going, or has what they provide injected. */
  sends: z.optional(
    z.strictObject({
      ...keyed,
      /** In the place of `key`: the API paths of the framework's own keys that the call sends. */
      outsideKeys: z.optional(words),
      /** A command line. `key` is then the command that gets it, and its words choose among the commands below that one. */
      words: optional,
      /** The message goes through a broker. A walk ends at the sender, and each handler also depends on the sender. */
      isRemote: flag,
      /** The code fails if the key has no handler. This is the noun for the key in the message about that broken use. */
      required: text,
    }),
  ),
  /** As a key or a scope, the call's result or the annotated declaration is this value, as a queue is its name. */
  standsFor: z.optional(selector),
  /** The dotted paths of modules that the framework imports to have their handlers registered, and uses no further. */
  loads: z.optional(selector),
  /** Each parameter of the annotated class's constructor sends its written class as a key. */
  injectsByType: flag,
  /**
   * The annotated field, the parameters of the annotated function, or what the annotated class is constructed with, each send
   * their written class as `byClass` does. A collection sends the class of its items.
   */
  autowires: flag,
};
