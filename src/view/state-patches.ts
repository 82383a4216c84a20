// Sends the page only what it does not have yet.
//
// On its way to a webview a message is serialized, copied and parsed several times, and may cross a network. For a hub that
// takes longer than the walk, while a step of the slider or an edit changes only a small part of the answer. So each list
// of the answer is sent as slices of the previous state's list, with the new entries between them.
import type { Impact } from '../analysis/impact/model';
import type { PanelState, Piece, StateMessage } from './protocol';

function listsOf({ result }: PanelState): [name: string, entries: unknown[]][] {
  return Object.entries(result?.impact ?? {}).filter((field): field is [string, unknown[]] => Array.isArray(field[1]));
}

function withLists(state: PanelState, lists: [name: string, entries: unknown[]][]): PanelState {
  const { result } = state;
  if (!result) return state;
  return {
    ...state,
    result: { ...result, impact: { ...result.impact, ...(Object.fromEntries(lists) as Partial<Impact>) } },
  };
}

/** The host's end. A page that has just loaded needs a new one. */
export class StateSender {
  private serial = 0;
  /** For each list of the last state, the position of each entry by its JSON text. */
  private sent: Map<string, Map<string, number>> | undefined;

  messageFor(state: PanelState): StateMessage {
    const previous = this.sent;
    const sent = (this.sent = new Map<string, Map<string, number>>());
    const lists: Record<string, Piece[]> = {};
    for (const [name, entries] of listsOf(state)) {
      const texts = entries.map((entry) => JSON.stringify(entry));
      const known = previous?.get(name);
      lists[name] = piecesOf(entries, (index) => known?.get(texts[index]!));
      sent.set(name, new Map(texts.map((text, index) => [text, index])));
    }
    const serial = ++this.serial;
    if (!previous) return { kind: 'state', state, serial };
    return {
      kind: 'state',
      state: withLists(
        state,
        Object.keys(lists).map((name) => [name, []]),
      ),
      serial,
      lists,
    };
  }
}

function piecesOf(entries: readonly unknown[], formerPosition: (index: number) => number | undefined): Piece[] {
  const pieces: Piece[] = [];
  entries.forEach((entry, index) => {
    const position = formerPosition(index);
    const last = pieces.at(-1);
    if (position === undefined) {
      if (last && 'added' in last) last.added.push(entry);
      else pieces.push({ added: [entry] });
    } else if (last && 'kept' in last && last.kept[1] === position) last.kept[1]++;
    else pieces.push({ kept: [position, position + 1] });
  });
  return pieces;
}

/** The page's end. */
export class StateReceiver {
  private last: { serial: number | undefined; state: PanelState } | undefined;

  /** The whole state, or undefined if the message builds on one that did not arrive. The page must then ask again. */
  stateOf({ state, serial, lists }: StateMessage): PanelState | undefined {
    if (!lists) return (this.last = { serial, state }).state;
    if (!this.last || serial === undefined || this.last.serial !== serial - 1) return (this.last = undefined);
    const previous = new Map(listsOf(this.last.state));
    const joined = Object.entries(lists).map(([name, pieces]): [string, unknown[]] => [
      name,
      pieces.flatMap((piece) => ('added' in piece ? piece.added : previous.get(name)!.slice(...piece.kept))),
    ]);
    return (this.last = { serial, state: withLists(state, joined) }).state;
  }
}
