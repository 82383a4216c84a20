import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { Place } from '../../graph/model';
import type { PackOptions } from '../../prompts/model';
import type { PanelWalk, Result } from '../../view/protocol';
import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import { setContext, setting } from '../settings';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { answer, keyOf, titleOf, type Inquiry, type Subject } from './subject';

const HISTORY_LENGTH = 50;

/** A question with its answer, or with the reason why it has none. */
export interface Shown {
  inquiry: Inquiry;
  result?: Result;
  problem?: string;
}

/** The question that the panel and the tree show, with its history. Its answer follows edits. */
export class Session extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly rechecked = this.own(new vscode.EventEmitter<void>());
  /** Fires when the source changed and the answer did not. A prompt quotes the source, so it may have changed. */
  readonly onDidRecheck = this.rechecked.event;

  /** Lags behind `history` while an answer is on its way, so that a question is never shown with another's answer. */
  shown: Shown | undefined;
  private history: Inquiry[] = [];
  private position = -1;
  private readonly opening = this.own(new Latest());
  private readonly refreshing = this.own(new Latest());

  constructor(roots: Roots) {
    super();
    this.own(roots.onDidRemove((root) => this.forget((inquiry) => inquiry.root === root)));
    this.own(roots.onDidChange((root) => root === this.asked?.root && !root.isStopped && void this.refresh()));
  }

  /** The newest question, which may have no answer yet. */
  get asked(): Inquiry | undefined {
    return this.history[this.position];
  }

  get canGoBack(): boolean {
    return this.position > 0;
  }

  get canGoForward(): boolean {
    return this.position < this.history.length - 1;
  }

  require(): Shown {
    if (!this.shown) throw new UserError('There is no graph yet. Run "Show Blast Radius" first.');
    return this.shown;
  }

  /** Asks a new question. If it fails, this rejects and the old question stays. */
  async open(root: Root, subject: Subject, cancel: AbortSignal, like?: Inquiry): Promise<void> {
    const signal = AbortSignal.any([this.opening.start(), cancel]);
    const { walk, budget } = like ? { walk: like.walk, budget: like.pack.budget } : await defaults(root, signal);
    const pack = { budget, pinned: [], excluded: [] };
    // What a change depends on is not at risk from it.
    const direction = 'change' in subject ? 'dependents' : walk.direction;
    const inquiry: Inquiry = { root, subject, title: titleOf(subject, root), walk: { ...walk, direction }, pack };
    const { revision } = root;
    const result = await answer(inquiry, signal);

    this.refreshing.cancel();
    const repeats = this.asked && keyOf(this.asked) === keyOf(inquiry);
    this.history = [...this.history.slice(0, this.position + (repeats ? 0 : 1)), inquiry].slice(-HISTORY_LENGTH);
    this.position = this.history.length - 1;
    this.show({ inquiry, result });
    if (root.revision !== revision) void this.refresh();
  }

  /** Restores the question of a panel that VS Code brought back after a restart. */
  restore(inquiry: Inquiry): void {
    if (this.asked) return;
    this.history = [inquiry];
    this.position = 0;
    void this.refresh();
  }

  async setWalk(walk: Partial<PanelWalk>): Promise<void> {
    if (!this.asked) return;
    this.history[this.position] = { ...this.asked, walk: { ...this.asked.walk, ...walk } };
    await this.refresh();
  }

  async setPack(pack: PackOptions): Promise<void> {
    if (!this.asked) return;
    if (this.asked.subject.kind === 'card' && (pack.pinned?.length || pack.excluded?.length)) {
      // The page already shows the pin or exclusion, so send it the unchanged state.
      this.changed.fire();
      throw new UserError('A frozen review holds the card, the findings and the diff: nothing is pinned or excluded.');
    }
    const { budget, pinned, excluded } = this.asked.pack;
    this.history[this.position] = {
      ...this.asked,
      pack: { budget: pack.budget ?? budget, pinned: pack.pinned ?? pinned, excluded: pack.excluded ?? excluded },
    };
    await this.refresh();
  }

  async go(step: 1 | -1): Promise<void> {
    if (!this.history[this.position + step]) return;
    this.position += step;
    await this.refresh();
  }

  /** Marks sites of `result` as confirmed, unless it has been replaced since. */
  confirm(result: Result, confirmed: Place[]): void {
    if (this.shown?.result === result) this.show({ ...this.shown, result: { ...result, confirmed } });
  }

  clear(): void {
    this.opening.cancel();
    this.forget(() => true);
  }

  private forget(isGone: (inquiry: Inquiry) => boolean): void {
    const before = this.asked;
    this.history = this.history.filter((inquiry) => !isGone(inquiry));
    this.position = before && !isGone(before) ? this.history.indexOf(before) : this.history.length - 1;
    void this.refresh();
  }

  private async refresh(): Promise<void> {
    const signal = this.refreshing.start();
    const inquiry = this.asked;
    if (!inquiry) return this.show(undefined);
    let next: Shown;
    try {
      next = { inquiry, result: await answer(inquiry, signal) };
    } catch (error) {
      const wasStopped = isCancellation(error) && inquiry.root.isStopped;
      if (signal.aborted || (isCancellation(error) && !wasStopped)) return;
      next = { inquiry, problem: wasStopped ? 'Indexing was stopped.' : describeFailure(error) };
    }
    if (signal.aborted) return;

    const old = this.shown;
    if (next.result && old?.result?.confirmed && keyOf(old.inquiry) === keyOf(inquiry)) {
      // A confirmation applies to a position, so it holds only while the sites stay where they were.
      const moved = old.inquiry === inquiry && !isDeepStrictEqual(old.result.impact, next.result.impact);
      if (!moved) next.result.confirmed = old.result.confirmed;
    }
    const isSame = old?.inquiry === inquiry && old.problem === next.problem;
    if (isSame && isDeepStrictEqual(old.result, next.result)) this.rechecked.fire();
    else this.show(next);
  }

  private show(shown: Shown | undefined): void {
    this.shown = shown;
    void setContext('hasQuestion', shown !== undefined);
    this.changed.fire();
  }
}

/** The user's settings where they are set, else the team's. */
async function defaults(root: Root, signal: AbortSignal): Promise<{ walk: PanelWalk; budget: number }> {
  const team = await root.ask('settings', {}, signal);
  const { uri } = root.folder;
  return {
    walk: {
      depth: setting('depth', uri) ?? team.depth,
      direction: setting('direction', uri),
      maxNodes: setting('maxNodes', uri) ?? team.maxNodes,
      floor: team.floor,
      possible: false,
      tests: true,
    },
    budget: setting('budget', uri) ?? team.budget,
  };
}
