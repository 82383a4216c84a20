import { LRUCache } from 'lru-cache';
import type { Place } from '../src/graph/model';
import type { PackOptions } from '../src/prompts/model';
import type { PanelState, PanelWalk, Prompt, ToPage, Turn } from '../src/view/protocol';
import type { Host } from './hosts/host';
import { freshView, type ViewState } from './view-state';

export interface PageState {
  /** None until the host first answers. */
  panel?: PanelState;
  prompt?: Prompt;
  /** The prompt is for an earlier question or an earlier state of the code. */
  promptIsStale: boolean;
  busy?: string;
  turns: Turn[];
  view: ViewState;
}

/** How many earlier questions keep their view, for Back and Forward. */
const REMEMBERED_VIEWS = 50;

/** The page's state. Every message to or from the host goes through here. */
export class Store {
  state: PageState;
  onChange: () => void = () => undefined;
  private readonly earlierViews = new LRUCache<string, ViewState>({ max: REMEMBERED_VIEWS });
  private readonly awaitedLines = new Map<number, (lines: string[]) => void>();
  private lastRequestId = 0;

  constructor(readonly host: Host) {
    const saved = host.load()?.view as Partial<ViewState> | undefined;
    this.state = { promptIsStale: true, turns: [], view: { ...freshView(undefined), ...saved } };
    host.listen((message) => this.receive(message));
  }

  /** Changes the view, saves it, and renders again. */
  look(change: Partial<ViewState>): void {
    this.remember(change);
    this.onChange();
  }

  /** Changes and saves the view without rendering, for a change that is already on the screen. */
  remember(change: Partial<ViewState>): void {
    this.state = { ...this.state, view: { ...this.state.view, ...change } };
    const question = this.state.panel?.question;
    if (question) this.host.save({ question, view: this.state.view });
  }

  setWalk(walk: Partial<PanelWalk>): void {
    if (this.anticipate(walk, {})) this.host.send({ kind: 'setWalk', walk });
  }

  setPack(pack: PackOptions): void {
    if (this.anticipate({}, pack)) this.host.send({ kind: 'setPack', pack });
  }

  /** Puts these symbols on a list, or takes them off it if all are on it. A symbol is never both pinned and excluded. */
  togglePacked(list: 'pinned' | 'excluded', ids: readonly string[]): void {
    const pack = this.state.panel?.question?.pack;
    if (!pack || this.host.offline) return;
    // A bundle may hold tens of thousands of symbols.
    const [toggled, listed] = [new Set(ids), new Set(pack[list])];
    const without = (kept: string[]): string[] => kept.filter((id) => !toggled.has(id));
    const next = { pinned: without(pack.pinned), excluded: without(pack.excluded) };
    if (!ids.every((id) => listed.has(id))) next[list] = next[list].concat(ids);
    this.setPack(next);
  }

  open({ file, line, column }: Place, keepFocus = false): void {
    this.host.send({ kind: 'open', place: { file, line: Math.max(line, 1), column: column || undefined }, keepFocus });
  }

  refocus(target: string): void {
    this.host.send({ kind: 'refocus', targets: [target] });
  }

  lines(places: readonly Place[]): Promise<string[]> {
    const requestId = ++this.lastRequestId;
    return new Promise((resolve) => {
      this.awaitedLines.set(requestId, resolve);
      this.host.send({ kind: 'lines', requestId, places: places.map(({ file, line }) => ({ file, line })) });
    });
  }

  /** Updates the question before the host answers, so that controls respond at once. Returns false if nothing changes. */
  private anticipate(walk: Partial<PanelWalk>, pack: PackOptions): boolean {
    const { panel } = this.state;
    if (!panel?.question) return false;
    const asked = panel.question;
    const question = { ...asked, walk: { ...asked.walk, ...walk }, pack: { ...asked.pack, ...pack } };
    if (JSON.stringify(question) === JSON.stringify(asked)) return false;
    this.update({ panel: { ...panel, question }, promptIsStale: true });
    return true;
  }

  private update(change: Partial<PageState>): void {
    this.state = { ...this.state, ...change };
    this.onChange();
  }

  private receive(message: ToPage): void {
    switch (message.kind) {
      case 'state':
        this.switchView(message.state);
        this.update({ panel: message.state, promptIsStale: true, busy: undefined });
        return this.remember({});
      case 'prompt':
        return this.update({ prompt: message.prompt, promptIsStale: false });
      case 'busy':
        return this.update({ busy: message.text });
      case 'lines':
        this.awaitedLines.get(message.requestId)?.(message.lines);
        return void this.awaitedLines.delete(message.requestId);
      case 'conversation':
        // A request that the editor started, from the palette, shows its answer as one started here does.
        if (message.turns.at(-1)?.status === 'streaming' && this.state.turns.at(-1)?.status !== 'streaming') {
          this.remember({ tab: 'answer' });
        }
        return this.update({ turns: message.turns });
      case 'answerText': {
        const { turns } = this.state;
        const last = turns.at(-1);
        return last && this.update({ turns: turns.with(-1, { ...last, text: last.text + message.text }) });
      }
    }
  }

  private switchView({ question, result }: PanelState): void {
    const { view } = this.state;
    const key = question?.key;
    if (key === undefined || key === view.key) return;
    const next = this.earlierViews.get(key) ?? freshView(key, result);
    this.earlierViews.delete(key);
    if (view.key !== undefined) this.earlierViews.set(view.key, view);
    this.state = { ...this.state, view: next, prompt: undefined };
  }
}
