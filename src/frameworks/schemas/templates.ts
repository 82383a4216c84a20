// The fields of rules that speak of templates. docs/templates.md says what they give.
import * as z from 'zod/mini';
import { HELPER_KINDS } from '../templates/rows';
import { flag, optional, selector } from './parts';

export const templateActions = {
  /** Renders or loads the template that `name` selects, or one of a list. */
  renders: z.optional(
    z.strictObject({
      name: selector,
      /** A record of the template's variables, a function that returns one, or a name and then its value. */
      context: optional,
      /** The call's keyword arguments are the template's variables. */
      takesKeywords: flag,
    }),
  ),
  /** The call makes a template from a text, which is not read and so may use any template, tag or filter. */
  rendersText: flag,
  /** Gives templates a function under a name. The default name is the function's own, and a library's is its file's. */
  defines: z.optional(z.strictObject({ kind: z.enum(HELPER_KINDS), name: optional, handler: optional })),
  /** The functions whose results are variables of every template. Dotted paths in strings count, at any depth. */
  addsVariables: optional,
};

/** What a framework says of templates apart from its rules. */
export const templateConventions = z.strictObject({
  /** What stands for a slash in the name of a template. */
  folderSeparator: z.optional(z.string()),
  /** The tags and filters that a file in a folder of this name defines must be loaded, by the name of the file. */
  libraryFolder: z.optional(z.string()),
  /** By the name of a member, what each entry is that code stores in that member or passes to its `update`. */
  tables: z.optional(z.record(z.string(), z.enum(HELPER_KINDS))),
  /** Where a class renders a template: the names of the members that say how. */
  members: z.optional(
    z.strictObject({
      /** Holds the template's name. */
      name: z.string(),
      /** Holds the class of what is shown. */
      model: z.string(),
      /** Holds a further name for the variable that has what is shown. */
      variable: z.string(),
      /** Takes the place of a view's `suffix`. */
      suffix: z.string(),
      /** The method that makes the template's variables. */
      context: z.string(),
      /** The method by which a class can find its template in another way. */
      finder: z.string(),
    }),
  ),
  /** The outside base classes that render. The first that fits a class counts. */
  views: z.optional(
    z.array(
      z.strictObject({
        /** An API pattern. */
        base: z.string(),
        /** Without a name, the template is `<folder>/<model><suffix>`, with the model's name in lower case. */
        suffix: z.optional(z.string()),
        /** What each variable holds: the view, one of the model, or a list of them. `{model}` stands for its name. */
        variables: z.record(z.string(), z.enum(['view', 'one', 'many'])),
      }),
    ),
  ),
});
