/** A file that is past one of the parser's limits. The message is the reason, as users see it. */
export class UnparsableError extends Error {
  override readonly name: string = 'UnparsableError';
}

/** Extractors recurse over the tree; the parser threads have a stack that is large enough for this depth. */
export const MAX_NESTING = 5000;

export function tooDeep(): UnparsableError {
  return new UnparsableError(`its syntax is nested more than ${MAX_NESTING} levels deep`);
}
