import type { Gone, Whereabouts } from '../analysis/changes/following';
import type { ChangeReview, ChangeSource } from '../analysis/changes/model';
import type { Settings } from '../common/settings';
import type { FlowAnswer, FlowEnds } from '../analysis/flow/model';
import type { SymbolId } from '../graph/model';
import type {
  Entry,
  EntryList,
  Impact,
  PartialAnswer,
  PathVerdict,
  RankedSymbol,
  SymbolSummary,
  TestSelection,
  WalkOptions,
  WalkRequest,
} from '../analysis/impact/model';
import type { SkippedFile } from '../indexing/snapshot';
import type { CardCheck, CardDraft, CardFile, CardReviewPrompt } from '../card/model';
import type { FollowUp, FollowUpQuestion } from '../prompts/conversation';
import type { PackedContext, PackOptions } from '../prompts/model';
import type { TestArguments, TestArgumentsRequest, TestCommands } from '../analysis/tests/commands';

export interface Targets {
  /** Symbol ids, files, folders, `file:line`, plain or dotted names. */
  targets: string[];
  /** Paths are tried against this folder before the root. */
  cwd?: string;
}

/** What a question starts from. */
export type Origin = Targets | { change: ChangeSource };

export interface PathEnds {
  from: string;
  to: string;
  cwd?: string;
}

/** What a prompt is about. */
export type PromptOrigin = Origin | { path: PathEnds } | { flow: FlowEnds } | { gone: Gone };

export interface IndexReport {
  files: number;
  /** Files parsed by the last update. */
  parsed: number;
  symbols: number;
  edges: number;
  skipped: SkippedFile[];
  problems: SkippedFile[];
  partlyParsed: { file: string; line: number }[];
  /** The parts of the workspace whose untyped code is not followed, each by its first file. */
  tooLarge: SkippedFile[];
}

/** Questions and answers are plain data, because they pass between processes. */
export interface Queries {
  index(request: { rebuild?: boolean }): IndexReport;
  /** The defaults, overlaid with the root's `.blast-radius.json`. */
  settings(request: object): Settings;
  impact(request: Targets & WalkRequest): Impact;
  diff(request: { change: ChangeSource; withVersions?: boolean; withFlows?: boolean } & WalkRequest): ChangeReview;
  /** Whether these targets have been hidden, renamed or deleted since `last`, which is the previous answer. */
  whereabouts(request: { targets: string[]; last?: Whereabouts }): Whereabouts;
  /** What still uses origins that are gone, as a review of their loss. */
  remainingUses(request: { gone: Gone } & WalkOptions): ChangeReview;
  /** Makes or refreshes a card, which the caller saves. With no targets: the card's symbols, else the changed ones. */
  card(request: Targets & { card: CardFile; change?: ChangeSource }): CardDraft;
  cardCheck(request: { card: CardFile; change?: ChangeSource }): CardCheck;
  /** The prompt of the frozen review. */
  cardReview(request: { card: CardFile; change?: ChangeSource; budget?: number }): CardReviewPrompt;
  /** The prompt for exactly the subgraph that `impact`, `diff` or `path` gives. `task` replaces its opening request. */
  context(request: PromptOrigin & WalkOptions & PackOptions & { task?: string }): PackedContext;
  /** The messages that put a question about the subgraph of `context`, all together within its budget. */
  followUp(request: { context: Request<'context'> } & FollowUpQuestion): FollowUp;
  /** What one of the tools in tools/table.ts answers. Paths in `input` are tried against `folder` before the root. */
  tool(request: { name: string; input: unknown; folder?: string }): string;
  /** The entry points that an origin reaches. With none, all of them. */
  entries(request: { origin?: Origin }): EntryList;
  tests(request: Origin & { safe?: boolean }): TestSelection;
  /** The command lines that run test files. It looks for the runners on this machine. */
  testCommands(request: { files: string[] }): TestCommands;
  testArguments(request: TestArgumentsRequest): TestArguments;
  /**
   * A file or folder stands for its functions, and with `allKinds` for its classes and variables too. With no targets,
   * the hot spots of the whole root.
   */
  rank(request: Partial<Targets> & { ascending?: boolean; allKinds?: boolean; limit?: number }): {
    ranked: RankedSymbol[];
    total: number;
  };
  /** What a file declares, without locals and tests. Empty if it is not indexed. */
  outline(request: { file: string }): RankedSymbol[];
  path(request: PathEnds): PathVerdict;
  flow(request: FlowEnds): FlowAnswer;
  /** The symbol that the name at a position declares or refers to; else the innermost one around it, not the file. */
  symbolAt(request: { file: string; line: number; column: number }): RankedSymbol | undefined;
  /**
   * The direct neighbours of the symbol at a position, as far as a few files tell. It does not wait for the index, and is
   * undefined unless that is being updated.
   */
  partial(request: Request<'symbolAt'>): PartialAnswer | undefined;
  symbols(request: { ids: SymbolId[] }): SymbolSummary[];
  search(request: { text: string; limit?: number }): SymbolSummary[];
  /** Entry points by a part of their label, which is also a target. */
  searchEntries(request: { text: string; limit?: number }): Entry[];
  /** The text of lines, for showing sites. */
  lines(request: { places: { file: string; line: number }[] }): string[];
  /** The same for the places of a review, which are those of the change's new side. */
  changeLines(request: Request<'lines'> & { change: ChangeSource }): string[];
  /** Direct neighbours. */
  related(request: Targets & { relation: 'callers' | 'callees' | 'importers' | 'implementations' }): Impact;
  /** The whole graph, or one blast radius, as a file's content. */
  export(
    request: Partial<Targets> & WalkOptions & { format: 'jsonl' | 'dot' | 'mermaid' | 'graphml' | 'html' | 'sqlite' },
  ): string | Uint8Array;
}

export type QueryName = keyof Queries;
export type Request<Name extends QueryName> = Parameters<Queries[Name]>[0];
export type Answer<Name extends QueryName> = ReturnType<Queries[Name]>;

export interface Progress {
  phase: 'finding' | 'parsing' | 'linking' | 'saving';
  done: number;
  total: number;
}

export interface EngineOptions {
  root: string;
  /** More folders for the same graph, absolute or relative to the root. */
  otherFolders?: string[];
  cacheFolder: string;
  /** Where saved indexes are offered to other work trees and clones, and where one is sought if there is no cache. */
  sharedFolder?: string;
  /** The folder of the bundles and their WebAssembly. */
  assetsFolder: string;
  /** False in an untrusted workspace: git is never run. */
  useGit: boolean;
  /** A review may download what a partial clone lacks. Never set where a model's tools ask the questions. */
  mayFetch?: boolean;
  /**
   * Globs of files to leave out, beside those of the settings. One that starts with `./`, `/` or `../` is a path from the
   * root, and any other holds in every folder.
   */
  exclude?: string[];
  /** It will be asked many questions, so work that makes later ones quick is worth doing early. */
  isLongLived?: boolean;
}

/** One workspace: a root, and any other folders. Front ends get one from `startEngine` in client.ts. */
export interface Engine {
  /** But for `partial`, answers from an index that holds every change reported so far. Rejects with a `UserError` on bad input. */
  ask<Name extends QueryName>(name: Name, request: Request<Name>, signal?: AbortSignal): Promise<Answer<Name>>;
  /** These files or folders changed on disk. With no paths, anything may have. */
  invalidate(paths?: string[]): void;
  /** Text that stands in for the file on disk; undefined once it is saved or closed. */
  setUnsaved(path: string, text: string | undefined): void;
  /** Saves the cache and ends the engine. */
  dispose(): Promise<void>;
}

export interface EngineEvents {
  onProgress?(progress: Progress): void;
  onLog?(message: string): void;
}
