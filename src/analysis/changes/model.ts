import type { Gap, Place, SymbolId, SymbolKind } from '../../graph/model';
import type { Impact, Radius, SymbolSummary } from '../impact/model';
import type { FlowReview } from '../flow/model';

export type ChangeSource =
  | { kind: 'workTree' }
  | { kind: 'staged' }
  | { kind: 'base'; ref: string }
  /** `subject` is the first line of its message, and serves only as a title. */
  | { kind: 'commit'; rev: string; subject?: string };

/** Why a mounted folder's change is not the one that was asked for. `reason` follows its name in a sentence. */
export interface FolderNote {
  /** Its path, which is empty for the root. */
  folder: string;
  reason: string;
}

export interface Change {
  id: SymbolId;
  change: 'added' | 'removed' | 'signature' | 'body' | 'moved';
  /** Signatures for `signature`; ids for `moved`; values for a renumbered member. */
  before?: string;
  after?: string;
  kind: SymbolKind;
  /** For a file whose top level changed: whether only its imports and re-exports changed. */
  importsOnly?: boolean;
  /** For `body`: its text is the same, but its position among the members of an enum gives it another value. */
  renumbered?: true;
  /** The enclosing symbol, if that was added, removed or moved along with this one. */
  partOf?: SymbolId;
  /** For `removed`, where it was. */
  file: string;
  line: number;
  /** The first of its lines that the change added or edited, if it has one. For `removed`, the line in its place. */
  editedLine?: number;
  radius: Radius;
  /** Why it has its place in the review, in phrases such as "breaks 2 uses". They quote nothing from the repository. */
  reasons: string[];
}

/** The verdict on a whole change. `unknown` is a change that looks small, of which a part could not be seen. */
export type Risk = 'broken' | 'high' | 'medium' | 'unknown' | 'low';

/** A user, team or email address of CODEOWNERS. */
export interface Owner {
  owner: string;
  /** Their files that the change edits or reaches, sorted. */
  files: string[];
  /** How many of those it edits. */
  changed: number;
}

/** A use of the symbol `id` that cannot work after the change. */
export interface Broken {
  file: string;
  line: number;
  column: number;
  id: SymbolId;
  /** The symbol that holds the use. */
  from: SymbolId;
  reason: string;
  /** The edit to the declaration that broke it. Absent if the use's own line was edited, or the declaration's file is gone. */
  cause?: { file: string; line: number };
}

/** Where git has the texts that a review compared. A file of the new side that is not named here is in the work tree. */
export interface ShownVersions {
  /** The id of the commit that is the new side, if one is reviewed. */
  commit?: string;
  /** For each folder with a repository, whether that is the commit's. The files of any other are in the work tree. */
  commitFolders?: Record<string, boolean>;
  /** The old side of each changed file that had one. */
  oldFiles: { file: string; blob: string }[];
  /** In a review of what is staged, the new side of each file that differs from it in the work tree. */
  stagedFiles: { file: string; blob: string }[];
  removedFiles: string[];
  /** The files in which the change leaves a new syntax error, which may hide broken uses. */
  damagedFiles: string[];
  /** One for each of the changes. `digest` stays the same until the symbol's code changes again, on either side. */
  symbols: { id: SymbolId; change: Change['change']; was?: Place; digest: string }[];
}

export interface ChangeReview extends Impact {
  /** Only if the request had `withVersions`. */
  versions?: ShownVersions;
  /** Only if the request had `withFlows`. */
  flows?: FlowReview;
  /** What was compared: "the work tree against HEAD". */
  description: string;
  /** Riskiest first. */
  changes: Change[];
  /** Each file that holds a change, with the radius of all its changes together, and each other changed file that code names. */
  files: { file: string; radius: Radius }[];
  broken: Broken[];
  /** Changed files that were not analysed, or only partly. Those that can bear on the code are also gaps. */
  unanalysed: { file: string; reason: string }[];
  /**
   * Where the search for broken uses could not be made, although something may be broken. Any entry stops a gate
   * passing.
   */
  unchecked: Gap[];
  /** How many changed files of the repositories lie outside the root and the other folders. */
  outsideRoot: number;
  /** Absent if there are none. */
  folderNotes?: FolderNote[];
  /** Direct callers with no known test. */
  untested: SymbolSummary[];
  owners: Owner[];
  /** Why CODEOWNERS could not be read, as sentences. */
  ownersProblem?: { reason: string };
  /** Every front end takes its badge and its colour from this, and not from the tier. */
  risk: Risk;
  /** What the risk asks of a review. */
  advice: string;
}
