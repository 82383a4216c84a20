// What a route says of its parameters apart from its path: which of them a request may leave out, and which take a slash.
import { Flag, type Declaration, type Expression } from '../../facts/facts';
import { takesSlashes } from '../keys';
import type { Keys } from '../rows';
import type { Action } from '../schema';
import { wholeTexts, type Match, type Reader } from '../selectors';

/** The keys, with the marks of ../keys.ts on those parameters. */
export function withParameters(
  keys: Keys,
  { patterns, defaults }: Action<'serves'>,
  match: Match,
  handler: Declaration | undefined,
  reader: Reader,
): Keys {
  if (!patterns && !defaults) return keys;
  const { literals } = reader;
  const textsOf = (value: Expression): string[] => wholeTexts(literals.textsOf(value));
  // The values are records, or a name and then what is said of it.
  const saidOf = (selector: string | undefined, name: string): Expression[] =>
    reader.select(selector, match).flatMap((value, index, all) => {
      if (reader.isRecord(value)) return literals.entryOf(value, name);
      return textsOf(value).includes(name) ? all.slice(index + 1, index + 2) : [];
    });
  const isOptionalInHandler = (name: string): boolean =>
    !!handler?.signature?.parameters.some(
      (each) => each.name.replace(/^\W/, '') === name && each.flags & Flag.Optional,
    );
  const marked = (parameter: string, name: string): string => {
    if (saidOf(patterns, name).flatMap(textsOf).some(takesSlashes)) return `{*${name}}`;
    return defaults && (saidOf(defaults, name).length || isOptionalInHandler(name)) ? `{${name}?}` : parameter;
  };
  return { ...keys, keys: keys.keys.map((key) => key.replace(/\{(\w+)\??\}/g, marked)) };
}
