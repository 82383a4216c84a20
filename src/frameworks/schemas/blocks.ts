// The fields for frameworks whose routes name no router, and whose handlers are methods that are named in data.
// ../routing/blocks.ts, ../routing/collections.ts and ../named-handlers.ts carry them out.
import * as z from 'zod/mini';
import { flag, optional, pattern, selector, words } from './parts';

export const blockActions = {
  /**
   * The call or annotation has a router of its own, which the rule's other actions select as `own`. It is mounted in `block`:
   * the router of the anonymous function, the function or the file in which the call is written.
   */
  nests: z.optional(
    z.strictObject({
      /** The router in which it is mounted instead. */
      in: optional,
      /** It stands before the key of each route below. */
      prefix: optional,
      /** It stands before the name of each route below. */
      name: optional,
      /** The functions, or the paths of the files, whose routes are below it. A call stands for the path that it is given. */
      body: optional,
      /** The class whose methods the routes in `body` name without a class. */
      controller: optional,
      /** What stands before the names of the classes that the routes in `body` write as texts. */
      namespace: optional,
    }),
  ),
  /** A class serves a collection and its items, with those of the framework's `collectionActions` that it has. */
  collection: z.optional(
    z.strictObject({
      router: selector,
      /** Such as `photos`. In `admin/albums.photos`, a path stands before the slash and a collection around it before the dot. */
      name: selector,
      class: selector,
      /** The members that this rule leaves out. */
      lacks: z.optional(words),
      /** The members that the code chooses, and those that it leaves out. */
      only: optional,
      except: optional,
      /** A record from the name of a collection to that of its parameter, which is otherwise the singular. */
      parameters: optional,
      /** What the names of the routes start with, or a record from a member to the name of its route. */
      names: optional,
      /** If this is written, the routes of one item are not below the collections around it. */
      shallow: optional,
      /** There is one item, so no path has a parameter for it. */
      isSingle: flag,
    }),
  ),
};

export const blockTraits = {
  /** For `nests`: the name of the shared router that has the routes of a named function, unless a block calls that function. */
  outermostBlock: z.optional(z.string()),
  /** The API paths of the types whose extension functions are blocks, even if they only call other such functions. */
  blockReceivers: z.optional(pattern),
  /** The routes of a `collection`. One that `isDetail` has the parameter of an item in its path, and `key` follows that. */
  collectionActions: z.optional(
    z.array(z.strictObject({ member: z.string(), methods: words, isDetail: flag, key: z.optional(z.string()) })),
  ),
  /** A handler may be a class, a list of a class and a method's name, or a text that names either. */
  namedHandlers: z.optional(
    z.strictObject({
      /** What stands between the class and the method in a text. */
      separator: z.string(),
      /** The method that is meant where only a class is named. */
      defaultMember: z.string(),
      /** What stands between a namespace and a name. */
      namespaceSeparator: z.string(),
      /** The namespaces in which a class may be, beside those that the blocks around it give. */
      namespaces: z.optional(words),
      /** The members of the class that run for each of its handlers, beside its constructor. */
      hooks: z.optional(words),
    }),
  ),
};
