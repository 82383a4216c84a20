// The fields of rules that speak of settings. docs/services/settings.md says what they give.
import * as z from 'zod/mini';
import { flag, optional } from './parts';

export const settingActions = {
  /** This code reads a key of the application's settings. The key is `prefix` and `key`, with a dot between them. */
  reads: z.optional(
    z.strictObject({
      key: optional,
      prefix: optional,
      /** It takes all the keys below that one. */
      isSection: flag,
      /** The class whose fields are filled from the keys below that one. Each field then depends on its own key. */
      into: optional,
    }),
  ),
};

export const settingTraits = {
  /** A placeholder such as `${shop.limit}` in a string of any annotation reads that key of the settings. */
  fillsPlaceholders: flag,
};
