import type { Confidence, Edge, EdgeKind, Gap, Site, SymbolId, SymbolKind } from '../../graph/model';
import type { Channel, EntryKind } from '../../graph/rows';
import type { CrossEdge, PathGroup } from './path-rows';

export type Direction = 'both' | 'dependents' | 'dependencies';
export type Tier = 1 | 2 | 3;

/** An option that is left out is taken from the settings. */
export interface WalkOptions {
  depth?: number;
  direction?: Direction;
  order?: 'bfs' | 'dfs';
  maxNodes?: number;
  floor?: number;
  /** Follow `possible` edges too. */
  possible?: boolean;
  /** Follow only these. */
  edgeKinds?: EdgeKind[];
  /** False leaves test code out of the nodes. */
  tests?: boolean;
}

export interface WalkRequest extends WalkOptions {
  /** For the panel: gives `pathTree` and `crossEdges` in place of `edges`, and each entry point's `cause`. */
  withPathTree?: boolean;
  /** Symbols that stay among the nodes even if the node limit would cut them. */
  pinned?: SymbolId[];
}

export interface SymbolSummary {
  id: SymbolId;
  kind: SymbolKind;
  name: string;
  /** The id without its file: `Cart.total`. For a file, its base name. */
  label: string;
  file: string;
  line: number;
  column: number;
  signature: string;
  isTest: boolean;
}

/** A symbol that is both a dependent and a dependency is listed once for each. */
export interface ImpactNode extends SymbolSummary {
  direction: 'dependent' | 'dependency';
  depth: number;
  score: number;
  /** The weakest confidence on the best path. */
  confidence: Confidence;
  /** The seed or node before it on that path. */
  via: SymbolId;
  /** The kind of the step between it and `via`. */
  relation: EdgeKind;
  /** For a step of dispatch, the overridden member that the dependent names. */
  through?: SymbolId;
  /** Set where the dependent constructs a class, and so runs a field's initializer without naming the field. */
  initializes?: true;
  /** Set where that step is an edge that a join made, such as a call of a function that was passed as an argument. */
  channel?: Channel;
  /** Where the step between it and `via` is written. */
  sites: (Site & { file: string })[];
}

/** An import or re-export of the symbol `id`. */
export interface ImportSite extends Site {
  file: string;
  id: SymbolId;
}

/** What tells apart two symbols of one tier. */
export interface Usage {
  /** How many symbols outside tests are one hop away, in any file. */
  users: number;
  /**
   * The share of the workspace's functions that have fewer users, from 0 to 99. It is given only for a single symbol, and
   * not in a very small workspace.
   */
  percentile?: number;
}

export interface Radius extends Usage {
  files: number;
  direct: number;
  importers: number;
  /** How many entry points are known to be reached, at any depth. */
  entries: number;
  /** The higher of the tiers by `files` and by `entries`. */
  tier: Tier;
  /** Code that we cannot see may use it too, so the counts and the tier are lower bounds. */
  open: boolean;
}

/** An entry point: a way into the program that a framework offers. */
export interface Entry {
  kind: EntryKind;
  /** "GET /api/items/{id}", "manage.py sendalerts". A part that is not known is `…`. It is also a target. */
  label: string;
  /** Of a route: in upper case, or `ANY`. */
  method?: string;
  /** Of a route or page: from `/`, with each parameter as `{name}`. Absent unless the whole path is known. */
  path?: string;
  /** A part of the path is the first value of a variable or setting, which the running program may replace. */
  isDefault?: true;
  /** The route is registered, or one of its routers is mounted, only under a condition. */
  isConditional?: true;
  /** The handler or, if that has no symbol, the symbol that registers it. */
  id: SymbolId;
  file: string;
  line: number;
  /** Only beside a path tree: the position among its dependents of the symbol through which this is reached. */
  cause?: number;
}

export type EntryList = Pick<Impact, 'entries' | 'moreEntries' | 'gaps'>;

/** Gaps with one `summary` are shown as one line: "3 calls of `.push` on unknown receivers". */
export interface ImpactGap extends Gap {
  column?: number;
  summary: string;
  /** Set where this gap stands for several places, of which it names the first. */
  count?: number;
  /** Set if the gap could hide only test code, which does not count towards a radius. */
  inTests?: true;
  /** Set if the gap is that a symbol is exposed: code that we cannot read may run it. */
  isExposure?: true;
  /** For an unresolved use of a name: the symbol that holds it, and the one it may mean. */
  possible?: { from: SymbolId; to: SymbolId };
}

export interface Impact {
  seeds: SymbolId[];
  /** The seeds, described. */
  origins: SymbolSummary[];
  /** Best first, without the seeds. */
  nodes: ImpactNode[];
  /** Every node has an edge that joins it to its `via`, even where the step is dispatch or ownership. */
  edges: Edge[];
  /** On request: all `total` symbols, each with the last step of its shortest path. */
  pathTree?: PathGroup[];
  /** Beside a path tree: the other edges among `nodes`. `edges` is then empty. */
  crossEdges?: CrossEdge[];
  /** The statements that import or re-export a seed. They are listed, not walked through. */
  importSites: ImportSite[];
  /** How many nodes there were before the node limit cut them. */
  total: number;
  truncated: boolean;
  belowFloor: number;
  /** How many nodes one more step of depth would add. */
  nextDepth: number;
  radius: Radius;
  /** The entry points that the seeds reach, at any depth. */
  entries: Entry[];
  /** Set unless `entries` is known to be complete. */
  moreEntries?: true;
  /** The test files that can execute the seeds: the same as `tests` selects. */
  testFiles: string[];
  widened: Widening[];
  /** Set if selecting all tests would be slow. `testFiles` then has only the files that hold a dependent. */
  moreTests?: true;
  gaps: ImpactGap[];
}

/** Why more than the known tests were selected. */
export interface Widening {
  reason: string;
  file?: string;
  line?: number;
}

export interface TestSelection {
  testFiles: string[];
  tests: SymbolId[];
  widened: Widening[];
  gaps: ImpactGap[];
}

export interface RankedSymbol extends SymbolSummary, Usage {
  radius: number;
  /** These three are as in `Radius`. */
  entries: number;
  tier: Tier;
  open: boolean;
}

export interface PathVerdict {
  verdict: 'FOUND' | 'NO_PATH' | 'UNKNOWN';
  path: SymbolId[];
  /** Each symbol of `path` but the last, with the step to the next, which is its `via`. */
  steps: ImpactNode[];
  gaps: ImpactGap[];
  /** The same chain for a view: `to` is the seed. */
  impact: Impact;
}

/** A direct neighbour, with the place of its use if it is a dependent, and else of its declaration. */
export interface PartialUse {
  symbol: SymbolSummary;
  place: Site & { file: string };
}

/** What a few files say about a symbol before the index is whole. An empty list says nothing. */
export interface PartialAnswer {
  origin: SymbolSummary;
  usedBy: PartialUse[];
  uses: PartialUse[];
  linkedFiles: number;
  allFiles: number;
}
