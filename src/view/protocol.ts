// The messages between the panel's page and its host: the editor, or the script inside an exported page.
// The host owns the question and its history. The page owns only the view: zoom, selection and what is open.
// The host opens and reads only places that lie inside the workspace's folders.
import type { ChangeReview } from '../analysis/changes/model';
import type { Place, SymbolId } from '../graph/model';
import type { Impact, PartialAnswer, WalkOptions } from '../analysis/impact/model';
import type { PackedContext, PackOptions } from '../prompts/model';
import type { Deciding } from '../analysis/flow/model';

/** With the settings filled in. No `edgeKinds` means all of them. */
export type PanelWalk = Required<Omit<WalkOptions, 'order' | 'edgeKinds'>> & Pick<WalkOptions, 'edgeKinds'>;

export interface Question {
  /** Differs for each origin, and outlasts its renaming. While it stays the same, the page keeps its layout, zoom and selection. */
  key: string;
  /** Plain text: `Cart.total`, `Staged changes`, `pay → Cart.total`. */
  title: string;
  walk: PanelWalk;
  pack: Required<PackOptions>;
  /** Whatever the host needs to ask again after a restart. The page only stores it: see `SavedState`. */
  restore?: unknown;
}

export interface VerdictStep extends Place {
  /** The symbol in which the step happens, to light it in the picture. */
  id?: SymbolId;
  label: string;
  /** `calls`, `passed as argument 2`. */
  how: string;
}

/** The answer to a question about a path. Its gaps are those of the impact beside it. */
export interface Verdict {
  verdict: 'FOUND' | 'NO_PATH' | 'NO_FLOW' | 'UNKNOWN';
  /** One sentence. */
  summary: string;
  steps: VerdictStep[];
  /** True for data flow, where a step says what happens to the value, and not what the symbol does. */
  isOfValue?: boolean;
  /** Only for UNKNOWN: the path that exists if the value passes through the first gap. */
  possibleSteps?: VerdictStep[];
  /** Only for UNKNOWN in data flow: the place to read first, and what settles it. */
  deciding?: Deciding;
}

export interface Result {
  impact: Impact | ChangeReview;
  /** Only for a path or a flow. The page then hides the depth slider and the filters. */
  verdict?: Verdict;
  /** `possible` sites that the language server confirmed. */
  confirmed?: Place[];
}

/** Drops what the page does not read, since a hub's answer crosses several processes at each step of the slider. */
export function forPage<Answer extends Impact>(impact: Answer): Answer {
  // A path tree stands in for the nodes.
  const nodes = impact.pathTree ? [] : impact.nodes.map((node) => ({ ...node, signature: '', sites: [] }));
  return { ...impact, nodes };
}

/** A packed prompt, or why there is none (a budget too small for the origin). */
export type Prompt = { context: PackedContext } | { problem: string };

/** One request to a model and its reply. */
export interface Turn {
  /** The user's follow-up question; none for an Explain, which starts a new conversation. */
  question?: string;
  model?: string;
  /** Markdown. */
  text: string;
  /** After `cancelled` and `failed`, any text is shown as incomplete. */
  status: 'streaming' | 'done' | 'cancelled' | 'failed';
  problem?: string;
  /** The title of a button for the next step after the problem. It sends `remedy`. */
  remedy?: string;
}

/** What edits have done to the origin since the question was asked. */
export interface OriginNote {
  /** While `waiting` for half-typed code, the result is the last one that could be had. */
  state: 'waiting' | 'renamed' | 'deleted';
  text: string;
}

export interface PanelState {
  /** None before the first question. */
  question?: Question;
  result?: Result;
  /** While a question waits for a large index, this is shown in place of all else. */
  partial?: PartialAnswer;
  /** Shown in place of a result that could not be had. */
  problem?: string;
  note?: OriginNote;
  canGoBack: boolean;
  canGoForward: boolean;
  /** Why nothing can be sent to a model, as in Restricted Mode. */
  explainDisabled?: string;
  /** The model that Explain will use, where it is known without asking for consent. */
  model?: string;
}

/** A part of a list: some new entries, or the start and end of a slice of the same list in the previous state. */
export type Piece = { added: unknown[] } | { kept: [start: number, end: number] };

/** state-patches.ts writes and reads the optional fields. */
export interface StateMessage {
  kind: 'state';
  state: PanelState;
  /** Counts the host's states, so that the page can tell whether it has missed one. */
  serial?: number;
  /** By field, the lists of the result's impact. If this is given, the state itself lacks them. */
  lists?: Record<string, Piece[]>;
}

/**
 * The host answers `ready` with `state`, `prompt` and `conversation`. It answers a changed question or an edit with
 * `state` as soon as it has the walk, then with `prompt`, and never sends the answer to a question that is superseded.
 */
export type ToPage =
  | StateMessage
  /** For the last `state`. Until it comes, the page shows the old one as stale. */
  | { kind: 'prompt'; prompt: Prompt }
  /** Work that may take long, such as `Indexing 120 of 483 files`. The next `state` ends it. */
  | { kind: 'busy'; text: string }
  | { kind: 'lines'; requestId: number; lines: string[] }
  | { kind: 'conversation'; turns: Turn[] }
  /** More text for the last turn. */
  | { kind: 'answerText'; text: string };

export type ToHost =
  | { kind: 'ready' }
  /** Only the fields that change. */
  | { kind: 'setWalk'; walk: Partial<PanelWalk> }
  | { kind: 'setPack'; pack: PackOptions }
  /** Symbol ids, files or folders, as the new origin. */
  | { kind: 'refocus'; targets: string[] }
  | { kind: 'back' }
  | { kind: 'forward' }
  /** Beside the panel. With `keepFocus`, the keyboard stays in the panel. */
  | { kind: 'open'; place: Place; keepFocus: boolean }
  | { kind: 'lines'; requestId: number; places: Place[] }
  /** Sends the `prompt` for the question as it was last changed, and starts a new conversation below the earlier ones. */
  | { kind: 'explain' }
  | { kind: 'followUp'; question: string }
  | { kind: 'remedy' }
  | { kind: 'cancel' }
  | { kind: 'copyPrompt' }
  | { kind: 'copy'; what: 'mermaid' | 'answer'; text: string }
  /** `data` is the text of an SVG, or a PNG in base64. The host asks where to save it. */
  | { kind: 'saveImage'; format: 'svg' | 'png'; data: string }
  | { kind: 'confirmPossible' }
  /** A web address in a model's answer that the user clicked. */
  | { kind: 'openLink'; url: string };

/** What the page gives to `setState`, and so what the editor hands to the panel's serializer after a restart. */
export interface SavedState {
  question?: Question;
  view?: unknown;
}
