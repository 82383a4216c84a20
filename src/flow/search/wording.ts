import type { GraphNode } from '../../graph/graph';
import { labelOf } from '../../impact/symbols';

export const quoted = (symbol: GraphNode): string => `\`${labelOf(symbol)}\``;
