import type { Plan } from '../src/view/plan';
import type { Result } from '../src/view/protocol';

export type Tab = 'details' | 'steps' | 'changes' | 'entries' | 'tests' | 'gaps' | 'prompt' | 'answer';

/** Where the picture's origin of coordinates is in the viewport, and its scale. */
export interface Transform {
  x: number;
  y: number;
  k: number;
}

/** The zoom, selection and open parts for one question. It is plain data, so that it can be restored after the page is hidden. */
export interface ViewState {
  /** The key of the question. */
  key?: string;
  /** The plan, and the window size and sides that it was made for. It is reused while they stay the same. */
  planned?: { basis: string; plan: Plan };
  /** The key of a row, an item or a link. */
  selected?: string;
  open: Record<string, boolean>;
  revealed: string[];
  everything: boolean;
  dragged: Record<string, number>;
  camera?: Transform;
  /** The user has panned or zoomed, so the camera no longer follows the picture. */
  steered: boolean;
  /** None while the drawer is closed. */
  tab?: Tab;
  /** None while the search box is closed. */
  search?: string;
  /** The follow-up question that has been typed but not sent. */
  draft?: string;
}

export const FOLDED = { open: {}, revealed: [], everything: false, dragged: {} } satisfies Partial<ViewState>;

/** For a path or a flow, the drawer starts open at the steps, or at the gaps if the verdict is UNKNOWN. */
export function freshView(key: string | undefined, result?: Result): ViewState {
  const evidence = result?.verdict?.steps.length
    ? 'steps'
    : result?.verdict?.verdict === 'UNKNOWN'
      ? 'gaps'
      : undefined;
  return { key, ...FOLDED, steered: false, tab: evidence };
}
