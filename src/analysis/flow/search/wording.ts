import type { GraphNode } from '../../../graph/graph';
import { labelOf } from '../../symbols/symbols';

export const quoted = (symbol: GraphNode): string => `\`${labelOf(symbol)}\``;
