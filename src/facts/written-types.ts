// Whether a symbol's type follows from its body. A walk needs that to tell how far a change of a type goes.
import { inferred } from './expressions';
import type { Declaration, Expression, Reference, SymbolFacts } from './facts';

/** A function with a written return type, or a variable with a written type. No edit to its body changes its type. */
export function hasWrittenType({ declarations }: SymbolFacts): boolean {
  const isWritten = ({ kind, type, value, initializer }: Declaration): boolean =>
    type !== undefined && (kind === 'function' || (kind === 'variable' && (value ?? initializer) !== undefined));
  return declarations.length > 0 && declarations.every(isWritten);
}

/** Whether the reference stands where it cannot bear on the type of the symbol that holds it. */
export function isBehindType({ from, at }: Pick<Reference, 'from' | 'at'>): boolean {
  if (!from.spans.some(({ bodyStart, end }) => bodyStart <= at && at < end)) return false;
  return hasWrittenType(from) || (from.kind === 'function' && from.declarations.every(returnsNothing));
}

function returnsNothing({ signature }: Declaration): boolean {
  const isNothing = (value: Expression): boolean =>
    value.kind === 'nothing' ||
    (value.kind === 'await' && isNothing(value.of)) ||
    // The promise that an asynchronous function returns.
    (value.kind === 'builtin' && value.args[0]?.kind === 'await' && isNothing(value.args[0]));
  return signature?.returns !== undefined && isNothing(inferred(signature.returns));
}
