import { UserError } from '../../common/errors';
import type { Settings } from '../../common/settings';
import { EDGE_KINDS } from '../../graph/model';
import type { WalkOptions } from './model';

export const MAX_DEPTH = 10;

export function checkWholeNumber(name: string, value: number, min: number, max = Infinity): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const range = max === Infinity ? `of at least ${min}` : `from ${min} to ${max}`;
  throw new UserError(`The ${name} must be a whole number ${range}, not ${value}.`);
}

/** Fills in the settings, and rejects values that no walk can honour. */
export function completeOptions(options: WalkOptions, settings: Settings): Required<WalkOptions> {
  const floor = options.floor ?? settings.floor;
  if (!(floor >= 0 && floor <= 1)) throw new UserError(`The floor must be a number from 0 to 1, not ${floor}.`);
  return {
    depth: checkWholeNumber('depth', options.depth ?? settings.depth, 1, MAX_DEPTH),
    maxNodes: checkWholeNumber('node limit', options.maxNodes ?? settings.maxNodes, 1),
    floor,
    direction: options.direction ?? 'both',
    order: options.order ?? 'bfs',
    possible: options.possible ?? false,
    edgeKinds: options.edgeKinds ?? [...EDGE_KINDS],
    tests: options.tests ?? true,
  };
}
