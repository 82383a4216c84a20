import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { describeFailure, isCancellation } from '../failures';
import { Debounced, Latest, Owner } from '../lifetime';
import type { Models } from '../models/models';
import type { Session } from './session';
import { packPrompt, type Inquiry, type Packed } from './subject';

/** Packing a prompt occupies the engine, so it waits until the slider has stopped moving and the walks have run. */
const SLIDER_PAUSE_MS = 80;

type Prompt = { context: Packed } | { problem: string };

/** The prompt for the subgraph that is shown. Whatever sends or copies a prompt takes it from here. */
export class Preview extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<Prompt>());
  readonly onDidChange = this.changed.event;

  /** Undefined while the prompt for a new answer is being packed. */
  prompt: Prompt | undefined;
  private readonly packing = this.own(new Latest());
  private readonly repack = this.own(new Debounced(SLIDER_PAUSE_MS, () => void this.pack()));

  constructor(
    private readonly session: Session,
    private readonly models: Models,
  ) {
    super();
    this.own(session.onDidChange(() => this.discard()));
    this.own(models.onDidChange(() => this.discard()));
    this.own(session.onDidRecheck(() => this.repack.schedule()));
  }

  /** Waits for the prompt of the question as it was last changed, so that a new budget or exclusion counts at once. */
  async require(): Promise<Packed> {
    const { session } = this;
    session.require();
    const id = session.asked?.id;
    let { prompt } = this;
    while (!prompt || session.asked !== session.shown?.inquiry) prompt = await this.next();
    // What was asked for one question must not be done with the prompt of another.
    if (session.asked?.id !== id) throw new vscode.CancellationError();
    if ('problem' in prompt) throw new UserError(prompt.problem);
    return prompt.context;
  }

  private fitted(inquiry: Inquiry): Inquiry {
    return { ...inquiry, pack: { ...inquiry.pack, budget: this.models.fitBudget(inquiry.pack.budget) } };
  }

  private next(): Promise<Prompt> {
    return new Promise((resolve) => {
      const listener = this.onDidChange((prompt) => {
        listener.dispose();
        resolve(prompt);
      });
    });
  }

  private discard(): void {
    this.prompt = undefined;
    this.packing.cancel();
    this.repack.schedule();
  }

  private async pack(): Promise<void> {
    const signal = this.packing.start();
    const { shown } = this.session;
    let prompt: Prompt = { problem: shown?.problem ?? 'There is no graph yet.' };
    try {
      if (shown?.note?.state === 'waiting') prompt = { problem: shown.note.text };
      else if (shown?.result)
        prompt = { context: await packPrompt(this.fitted(shown.inquiry), shown.result.impact, signal) };
    } catch (error) {
      if (signal.aborted) return;
      // The engine was started again meanwhile, as it is when a folder is closed.
      if (isCancellation(error) && shown?.inquiry.root.isStopped === false) return this.repack.schedule();
      prompt = { problem: isCancellation(error) ? 'Indexing was stopped.' : describeFailure(error) };
    }
    if (signal.aborted || isDeepStrictEqual(prompt, this.prompt)) return;
    this.prompt = prompt;
    this.changed.fire(prompt);
  }
}
