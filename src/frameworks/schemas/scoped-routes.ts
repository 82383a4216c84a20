// The field for frameworks whose routes are calls in nested blocks, where each block changes the path, the name and the
// controller of the routes inside it. ../scoped-routes carries it out.
import * as z from 'zod/mini';
import { pattern, words } from './parts';

const word = z.string().check(z.minLength(1));

export const scopedRouteTraits = {
  /** Its routes are drawn in a block, with `get`, `resources`, `namespace`, `scope`, `member` and so on. */
  scopedRoutes: z.optional(
    z.strictObject({
      /** The calls whose block draws routes. One that starts at a class named as in `engine` draws that class's own. */
      drawnBy: pattern,
      engine: word,
      /** Where `draw :admin` finds its file, below the project. `*` is the name. */
      files: word,
      /** The routes of `resources`, in the order of their names' precedence. Those of one resource have no `index`. */
      actions: z.array(z.strictObject({ name: word, methods: words, on: z.enum(['collection', 'new', 'member']) })),
      /** What follows the name of a controller in that of its class. */
      classSuffix: word,
      /** The folder below the project that has the controllers. */
      controllers: word,
      /** The base classes of tests, and their methods by which the test of a controller asks for one of its actions, as in `get :show`. */
      actionRequests: z.strictObject({ of: pattern, methods: words }),
      /** The folder below the project in which a template serves an action that has no method. */
      templates: word,
      /** What follows a route's name in those of the methods that give its URL. */
      nameSuffixes: words,
      /** The macros of a controller that run code around its actions. */
      callbacks: words,
      /** The macros that take an inherited one away, if its macro ends like theirs after the first `_`. */
      skips: words,
    }),
  ),
};
