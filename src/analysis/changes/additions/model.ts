import type { GraphNode } from '../../../graph/graph';
import type { SymbolId } from '../../../graph/model';

/** Code that a change affects although it names nothing that changed. All of it is on the new side. */
export interface Effect {
  /** The symbol that holds the code, and the code's offset. */
  holder: GraphNode;
  at: number;
  /** The changed symbol that the code depends on. A file stands for its imports and exports. */
  cause: SymbolId;
  /** Set if the code certainly cannot work any more, with the symbol that it misuses. */
  problem?: { target: GraphNode; reason: string };
}
