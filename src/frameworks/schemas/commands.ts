// What a framework says of commands that it only parses, and that the program then chooses among with a `match`.
import * as z from 'zod/mini';
import { pattern, words } from './parts';

export const commandTraits = {
  /** Each arm that takes a command is that command's handler (../commands/cases.ts). */
  commandCases: z.optional(
    z.strictObject({
      /** The calls that give the name of the chosen command. A name may also be their first argument. */
      choosers: pattern,
      /** The annotation that lists what a type derives. */
      derive: z.string(),
      /** What a type derives to be a whole command line. */
      programs: pattern,
      /** What a type derives to be a part of one. Each variant of such an enum is a command. */
      groups: pattern,
      /** The annotations whose arguments describe a type, a variant or a field. */
      options: words,
      /** Those arguments by which a field's type holds further commands. */
      nests: words,
      /** The argument by which a variant has no name of its own. */
      flattens: z.string(),
      /** The argument by which a variant takes any name. */
      takesAny: z.string(),
    }),
  ),
};
