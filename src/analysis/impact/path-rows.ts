// The form in which an answer holds its path tree. path-tree.ts says what that is for.
import type { Confidence, EdgeKind, SymbolId, SymbolKind } from '../../graph/model';
import type { Channel } from '../../graph/rows';

/** What only some edges have. The fields are those of an `Edge`. */
export interface EdgeDetails {
  initializes?: true;
  channel?: Channel;
}

/** What only some steps have. The fields are those of an `ImpactNode`. */
export interface StepDetails extends EdgeDetails {
  through?: SymbolId;
}

export type PathRow = [
  /** The symbol's id without its file's path: `#Cart.total`, or nothing for the file itself. */
  idInFile: string,
  kind: SymbolKind,
  line: number,
  column: number,
  isTest: 0 | 1,
  score: number,
  /** The position of the symbol before it on the path. The seeds come first, and then the rows of its side in their order. */
  parent: number,
  relation: EdgeKind,
  confidence: Confidence,
  /** Where the step is written: line, column, line, column, ... */
  sites: readonly number[],
  /** `name` is given unless it is what follows the id's last `#` or dot. */
  rare?: StepDetails & { name?: string },
];

/** The symbols of one file that are first reached at one depth. */
export interface PathGroup {
  side: 'dependent' | 'dependency';
  hop: number;
  file: string;
  rows: PathRow[];
  /** It is not part of the walk. It is here only because the path to an entry point passes through it. */
  isBeyond?: true;
}

/** An edge between two symbols of one side that is not a step of the tree. Its ends are positions, as a row's parent is. */
export type CrossEdge = [
  side: PathGroup['side'],
  /** The end that the walk would reach by this edge: among dependents the user, and among dependencies what is used. */
  outer: number,
  inner: number,
  kind: EdgeKind,
  confidence: Confidence,
  sites: readonly number[],
  rare?: EdgeDetails,
];

export function nameIn(idInFile: string): string {
  return idInFile.slice(Math.max(idInFile.lastIndexOf('.'), 0) + 1);
}
