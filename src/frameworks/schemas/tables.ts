// The action `tabulates`, and how a framework writes a table of routes. ../pages/route-tables.ts reads such a table.
import * as z from 'zod/mini';
import { flag, optional, pattern, selector, words } from './parts';

const field = z.optional(z.string());
const fields = z.optional(words);

export const tableActions = {
  /** A list of records is the root of a table of routes, as the framework's `routeTables` describes them. */
  tabulates: z.optional(
    z.strictObject({
      routes: selector,
      /** It stands before every key. */
      prefix: optional,
      /** A shared router whose prefix stands before every key. */
      router: optional,
      /** The path of a module, from this file's folder, that is the route above all others. */
      root: z.optional(z.string()),
      /** The table may be used below a route of another. Its keys are whole only if one of them starts with a slash. */
      mayBeNested: flag,
      /** The rule holds only where this is written. */
      onlyWith: optional,
    }),
  ),
};

export const tableTraits = {
  /** The fields of a route. They are the entries of a record, the attributes of an element or the exports of a module. */
  routeTables: z.optional(
    z.strictObject({
      key: z.string(),
      /** With one of these fields, the route's key does not say what its URL is. */
      computedKey: fields,
      /** With this field, the route has its parent's key. */
      index: field,
      children: z.string(),
      /** The first of these that a route has is its page. It wraps the pages below it. */
      pages: words,
      /** The code that runs for all that the route and those below it serve. */
      guards: words,
      /** The code that runs only for their pages. */
      wrappers: words,
      /** The handlers of HTTP methods. One with `withoutPage` is a handler only in a route that has no page. */
      methods: z.optional(z.array(z.strictObject({ field: z.string(), method: z.string(), withoutPage: flag }))),
      /** Functions that load the route's page. */
      loadedPages: fields,
      /** Functions that load its children. */
      loadedChildren: fields,
      /** Functions that load further fields of it. */
      loadedFields: fields,
      /** Where a class stands in the place of routes, the option of its annotation that holds them. */
      classChildren: field,
      /** The calls that make a route. `module` is the path of a module with its fields, from the folder of the table's root. */
      calls: z.optional(
        z.array(z.strictObject({ api: pattern, key: optional, isIndex: flag, module: optional, children: optional })),
      ),
    }),
  ),
};
