import type { SavedState, ToHost, ToPage } from '../../src/view/protocol';

/** The other end of the page's messages: the editor, or the recording in an exported page. */
export interface Host {
  /** An exported page: it has no editor, no model and no engine, only recorded answers. */
  readonly offline: boolean;
  /** The origins to choose from, where there is no other way to ask a question. */
  readonly choices: readonly { title: string; targets: string[] }[];
  send(message: ToHost): void;
  listen(listener: (message: ToPage) => void): void;
  load(): SavedState | undefined;
  save(state: SavedState): void;
}
