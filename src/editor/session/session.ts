import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { Place } from '../../graph/model';
import type { PackOptions } from '../../prompts/model';
import type { OriginNote, PanelWalk, Result } from '../../view/protocol';
import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import { setContext, setting } from '../settings';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { followOrigin, isOfClosedFolder, noteOn, updated, withoutOldRename, type Followed } from './origin';
import { answer, keyOf, titleOf, type Inquiry, type Subject } from './subject';

const HISTORY_LENGTH = 50;

/** A question with its answer, or with the reason why it has none. */
export interface Shown {
  inquiry: Inquiry;
  result?: Result;
  problem?: string;
  /** What has become of the origin. While that is `waiting`, the result is the last one that could be had. */
  note?: OriginNote;
}

/** A subject that was asked about. It is one object wherever it stands in the history, with one set of pins and one depth. */
interface Topic {
  inquiry: Inquiry;
  followed?: Followed;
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
  private history: Topic[] = [];
  /** The last shown is last. It also holds the topics that a new question has cut from the history. */
  private recent: Topic[] = [];
  private position = -1;
  private readonly opening = this.own(new Latest());
  private readonly refreshing = this.own(new Latest());

  constructor(roots: Roots) {
    super();
    this.own(roots.onDidRemove((root) => this.forget((inquiry) => inquiry.root === root)));
    this.own(roots.onDidLoseFolder(() => this.forget(isOfClosedFolder)));
    this.own(roots.onDidChange((root) => root === this.asked?.root && !root.isStopped && void this.refresh()));
  }

  /** The newest question, which may have no answer yet. */
  get asked(): Inquiry | undefined {
    return this.history[this.position]?.inquiry;
  }

  /** Whether the question with this id can still be shown as it was left. */
  remembers(id: string): boolean {
    return this.recent.some(({ inquiry }) => inquiry.id === id);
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

  /**
   * Asks a question. One that was asked before comes back as it was left, and a new one starts from `like` or the
   * settings. If it fails, this rejects and the old question stays.
   */
  async open(root: Root, subject: Subject, cancel: AbortSignal, like?: Inquiry): Promise<void> {
    const signal = AbortSignal.any([this.opening.start(), cancel]);
    const key = keyOf({ root, subject });
    const known = this.recent.findLast(({ inquiry }) => keyOf(inquiry) === key);
    const topic = known ?? { inquiry: await newInquiry(root, subject, signal, like) };
    const { revision } = root;
    if (topic.followed) topic.followed = withoutOldRename(topic.followed);
    const shown = await this.answerFor(topic, signal);

    this.refreshing.cancel();
    if (this.history[this.position] !== topic) {
      this.history = [...this.history.slice(0, this.position + 1), topic].slice(-HISTORY_LENGTH);
      this.position = this.history.length - 1;
    }
    this.remember(topic);
    this.show(shown);
    if (root.revision !== revision || topic.inquiry !== shown.inquiry) void this.refresh();
  }

  /** Restores the question of a panel that VS Code brought back after a restart. */
  restore(inquiry: Inquiry): void {
    if (this.asked) return;
    this.history = [{ inquiry }];
    this.recent = [...this.history];
    this.position = 0;
    void this.refresh();
  }

  async setWalk(walk: Partial<PanelWalk>): Promise<void> {
    const topic = this.history[this.position];
    if (!topic) return;
    topic.inquiry = { ...topic.inquiry, walk: { ...topic.inquiry.walk, ...walk } };
    await this.refresh();
  }

  async setPack(pack: PackOptions): Promise<void> {
    const topic = this.history[this.position];
    if (!topic) return;
    if (topic.inquiry.subject.kind === 'card' && (pack.pinned?.length || pack.excluded?.length)) {
      // The page already shows the pin or exclusion, so send it the unchanged state.
      this.changed.fire();
      throw new UserError('A frozen review holds the card, the findings and the diff: nothing is pinned or excluded.');
    }
    const { budget, pinned, excluded } = topic.inquiry.pack;
    topic.inquiry = {
      ...topic.inquiry,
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

  private remember(topic: Topic): void {
    const all = [...this.recent.filter((each) => each !== topic), topic];
    this.recent = all.filter((each, index) => index >= all.length - HISTORY_LENGTH || this.history.includes(each));
  }

  private forget(isGone: (inquiry: Inquiry) => boolean): void {
    const stays = ({ inquiry }: Topic): boolean => !isGone(inquiry);
    const current = this.history[this.position];
    const earlier = this.history.slice(0, this.position).filter(stays);
    this.history = this.history.filter(stays);
    this.recent = this.recent.filter(stays);
    this.position = current && stays(current) ? earlier.length : this.history.length - 1;
    void this.refresh();
  }

  /** Brings the topic up to date with what has become of its origin, and answers it. */
  private async answerFor(topic: Topic, signal: AbortSignal): Promise<Shown> {
    const followed = await followOrigin(topic.inquiry, topic.followed, signal);
    signal.throwIfAborted();
    if (followed && followed !== topic.followed) topic.inquiry = updated(topic.inquiry, followed);
    topic.followed = followed;
    const { inquiry } = topic;
    const note = followed && noteOn(followed);
    if (note?.state !== 'waiting') return { inquiry, result: await answer(inquiry, signal), note };
    const result = this.shown?.inquiry.id === inquiry.id ? this.shown.result : undefined;
    return result ? { inquiry, result, note } : { inquiry, problem: note.text };
  }

  private async refresh(): Promise<void> {
    const signal = this.refreshing.start();
    const topic = this.history[this.position];
    if (!topic) return this.show(undefined);
    const { root } = topic.inquiry;
    const { revision } = root;
    let next: Shown;
    try {
      next = await this.answerFor(topic, signal);
    } catch (error) {
      const wasStopped = isCancellation(error) && root.isStopped;
      if (signal.aborted || (isCancellation(error) && !wasStopped)) return;
      // An edit may have taken the origin away after it was followed. That edit brings another refresh.
      if (root.revision !== revision && !root.isStopped) return;
      next = { inquiry: topic.inquiry, problem: wasStopped ? 'Indexing was stopped.' : describeFailure(error) };
    }
    if (signal.aborted) return;

    const { inquiry } = next;
    const old = this.shown;
    if (next.result && old?.result?.confirmed && old.inquiry.id === inquiry.id) {
      // A confirmation applies to a position, so it holds only while the sites stay where they were.
      const moved = old.inquiry === inquiry && !isDeepStrictEqual(old.result.impact, next.result.impact);
      if (!moved) next.result.confirmed = old.result.confirmed;
    }
    const isSame = old?.inquiry === inquiry && old.problem === next.problem && old.note?.text === next.note?.text;
    if (isSame && isDeepStrictEqual(old.result, next.result)) this.rechecked.fire();
    else this.show(next);
  }

  private show(shown: Shown | undefined): void {
    this.shown = shown;
    void setContext('hasQuestion', shown !== undefined);
    this.changed.fire();
  }
}

async function newInquiry(root: Root, subject: Subject, signal: AbortSignal, like?: Inquiry): Promise<Inquiry> {
  const { walk, budget } = like ? { walk: like.walk, budget: like.pack.budget } : await defaults(root, signal);
  const pack = { budget, pinned: [], excluded: [] };
  // What a change depends on is not at risk from it.
  const direction = 'change' in subject ? 'dependents' : walk.direction;
  return { id: randomUUID(), root, subject, title: titleOf(subject, root), walk: { ...walk, direction }, pack };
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
