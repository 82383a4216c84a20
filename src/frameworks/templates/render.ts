import type { Expression } from '../../facts/facts';
import type { KnownText } from '../../linker/literals';
import { HOLE, withHoles } from '../keys';
import type { RowSite } from '../selectors';
import type { Variables } from './contexts';
import { hasKnownPart } from './rows';

/** A place where code renders or loads a template. */
export interface Render {
  site: RowSite;
  /** As in `Demand`. */
  names: string[];
  isRequired: boolean;
  /** The values that the template is given as a whole. */
  contexts?: readonly Expression[];
  /** Computed on request: only the linking of the template asks for them. */
  variables(): Variables;
}

/**
 * The names that a value can hold. A variable or field that may be assigned again has its first value and an unknown one.
 * The unknown one is dropped, since the string that gives it is linked where it is written.
 */
export function namesIn(texts: readonly KnownText[]): string[] {
  const names = [...new Set(texts.map(withHoles))];
  return names.some(hasKnownPart) ? names.filter(hasKnownPart) : [HOLE];
}
