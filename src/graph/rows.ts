// Rows are what a file contributes to the joins, and joined edges are what the joins give back. See docs/joins.md.
import type { EdgeKind, FileEdge, Site, SymbolId } from './model';

/** The rows of one channel are joined with each other and with no others. */
export const CHANNELS = [
  'callback',
  'http',
  'rpc',
  'event',
  'queue',
  'command',
  'token',
  'message',
  'value',
  'template',
  'contract',
  'graphql',
  'setting',
] as const;
export type Channel = (typeof CHANNELS)[number];

export const ROW_ROLES = [
  'passes',
  'forwards',
  'calls',
  'overrides',
  'declares',
  'holds',
  'stores',
  'uses',
  'names',
  'roots',
  'prefixes',
  'mounts',
  'serves',
  'wraps',
  'requests',
  'handles',
  'sends',
  'explains',
] as const;
export type RowRole = (typeof ROW_ROLES)[number];

/**
 * One half of a relation whose other half may be in any file. All rows have the same columns, so that they pack into
 * words. What the columns hold depends on the channel and the role, and is described at the channel's join.
 */
export interface Row extends Site {
  channel: Channel;
  role: RowRole;
  /** The symbol whose code holds the row, as an index into the file's symbols. */
  from: number;
  /** The symbol that the row is about, by which a join finds it. */
  owner: SymbolId;
  key: string;
  /** Empty if the role has no second end. */
  target: SymbolId;
  targetKey: string;
  /** As in `FileEdge`: no override can take the place of the member that is called. */
  isStatic: boolean;
}

/** A row as a join sees it. It has no line or column, so an edit that only moves code cannot change a join's result. */
export interface JoinRow extends Omit<Row, 'from' | keyof Site> {
  from: SymbolId;
  file: string;
  /** Whether `from` is test code. */
  isInTest: boolean;
  /** Its position among the rows that its file has in its channel. */
  position: number;
}

export interface JoinedEdge extends Pick<FileEdge, 'to' | 'confidence' | 'isStatic'> {
  kind: EdgeKind;
  from: SymbolId;
  /** The file of `from`. It is empty if there are no `rows`, and the edge's site is then the name of `from`. */
  file: string;
  /** The `position` of each row of that file which gives the edge a site, ascending. */
  rows: number[];
  /**
   * The edge holds for only some callers of `from`: those that pass it `to`, or that run it against a real server. Such an
   * edge is kept out of `incoming` and `outgoing`, and a walk takes it only as analysis/walk/steps.ts describes.
   */
  isIndirect?: true;
}

/** In the order in which answers list and count them. */
export const ENTRY_KINDS = ['route', 'page', 'job', 'command', 'event'] as const;
export type EntryKind = (typeof ENTRY_KINDS)[number];

/** A way into the program that a framework offers, such as one method of one route. */
export interface JoinedEntry {
  kind: EntryKind;
  /** The channel whose join found it. Its rows are counted in that channel. */
  channel: Channel;
  /** Only a route has one. */
  method?: string;
  /**
   * For a route or page, its path with all prefixes, in the form that frameworks/keys.ts describes. For any other kind,
   * its label, such as `manage.py sendalerts`.
   */
  key: string;
  /** A part of the key is a first value, which the running program may replace. */
  isDefault?: true;
  /** It is registered, or one of its routers is mounted, only under a condition. */
  isConditional?: true;
  handler: SymbolId;
  /** The handler has no symbol, so `handler` is the symbol around it. */
  isInline?: true;
  /** The class that serves it, if the framework may run any of its members. */
  handlerClass?: SymbolId;
  /** What runs for it beside the handler: wrappers, middleware, and whatever an inline handler uses. */
  runs: SymbolId[];
  /** The symbols whose code registers it, or mounts one of its routers. */
  holders: SymbolId[];
  /** The row of a mount whose child could not be traced, and which may so give it a further key. */
  untracedMount?: { file: string; row: number };
  /** The file that registers it, and the `position` of that row. */
  file: string;
  row: number;
}

/** The keys that code names in full and cannot do without. indexing/joins/demands.ts gathers them. */
export interface DemandedKeys {
  /** Each with one of its handlers. */
  served: [name: string, handler: SymbolId][];
  /**
   * Those that certainly have no handler in the workspace, each with the `position` of a row that asks for it.
   * With `isOfContract`, what is missing is no handler but the declaration in a contract.
   */
  unserved: {
    name: string;
    from: SymbolId;
    file: string;
    row: number;
    isAlias?: true;
    url?: string;
    isOfContract?: true;
  }[];
  /** The handlers for which no alias, such as a route's name, is known. It may be computed, and so be any unserved one. */
  withoutAlias?: SymbolId[];
  /** Middleware assigns to the URLs of requests, so it is not certain which route gets one. */
  hasRewrites?: true;
  /** All handlers of the channel, whatever their keys. */
  handlers?: SymbolId[];
}

/** A row that sends a key which is not known, and which may be this handler's. */
export interface UnknownSender {
  handler: SymbolId;
  file: string;
  row: number;
}

/** Files that belong together, and have more rows than their join's limit. */
export interface UnsolvedPart {
  /** The first of them. */
  file: string;
  files: number;
}

/** Plain data, which is stored as JSON. */
export interface JoinResult {
  edges: JoinedEdge[];
  entries?: JoinedEntry[];
  demands?: DemandedKeys;
  unknownSenders?: UnknownSender[];
  unsolved?: UnsolvedPart[];
}

/** The results by channel. A result is immutable, so the same object means the same edges. */
export type JoinResults = Readonly<Partial<Record<Channel, JoinResult>>>;
