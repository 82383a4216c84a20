import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { presentReviewStream } from '../../card/citations';
import type { Message } from '../../prompts/conversation';
import type { Turn } from '../../view/protocol';
import { describeFailure, isCancellation, RemediableError } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { ChatModel } from '../models/chat-model';
import type { Models } from '../models/models';
import { setContext } from '../settings';
import type { Preview } from './preview';
import type { Session } from './session';
import type { Packed } from './subject';

const FITTING_ATTEMPTS = 3;

/** All that was asked of a model about one question. Each Explain adds an opening turn, and follow-ups come after it. */
class Thread {
  turns: Turn[] = [];
  /** The prompt of each opening turn. */
  readonly openings = new WeakMap<Turn, Packed>();
  readonly sending = new Latest();
  /** Whether the last turn's messages are still being put together, for which the preview must be this question's. */
  isComposing = false;
  /** What the button of the last turn runs. */
  remedy: vscode.Command | undefined;
}

/**
 * A model's explanations of the shown subgraph, and the follow-up questions. Each question keeps its own for as long as
 * the session remembers it, and an answer goes on arriving while another question is shown.
 */
export class Conversation extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  /** Fires when a turn of the shown question begins or changes its status. */
  readonly onDidChange = this.changed.event;
  private readonly streamed = this.own(new vscode.EventEmitter<string>());
  /** More text for the last turn. */
  readonly onDidStream = this.streamed.event;

  /** By the id of the inquiry. */
  private readonly threads = new Map<string, Thread>();

  constructor(
    private readonly session: Session,
    private readonly preview: Preview,
    private readonly models: Models,
  ) {
    super();
    this.own(session.onDidChange(() => this.followSession()));
    this.own({ dispose: () => this.cancelAll() });
  }

  get turns(): Turn[] {
    return this.shown?.turns ?? [];
  }

  /** Sends the previewed text and nothing else. If that cannot be done, nothing is sent. Earlier answers stay. */
  async explain(): Promise<void> {
    const context = await this.preview.require();
    const { id } = this.session.require().inquiry;
    const thread = this.threads.get(id) ?? new Thread();
    this.threads.set(id, thread);
    await this.take(thread, context, undefined, async (model, signal) => {
      const messages: Message[] = [{ role: 'user', text: context.text }];
      if (await this.models.fits(model, messages, context.tokens, signal)) return messages;
      throw new UserError(
        `The prompt is over the limit of ${model.name}, so nothing was sent. ` +
          'The preview now holds a smaller one: press Explain again to send that.',
      );
    });
  }

  /**
   * Asks a follow-up question about the last explanation that has any text. It has the subgraph and budget of that one's
   * prompt, without any line that the preview has since dropped.
   */
  async followUp(question: string): Promise<void> {
    const thread = this.shown;
    const earlier = thread?.turns.filter((turn) => !isEmptyOpening(turn)) ?? [];
    const start = earlier.findLastIndex((turn) => turn.question === undefined);
    if (!thread || start < 0) return;
    const opening = thread.openings.get(earlier[start]!)!;
    const { options } = opening.request ?? {};
    if (!options)
      throw new UserError(
        'A frozen review takes no follow-up questions: the model must see only the card, its findings and the diff.',
      );
    const { root } = this.session.require().inquiry;
    const turns = earlier.slice(start).map((turn) => ({ question: turn.question, text: turn.text }));
    await this.take(thread, opening, question, async (model, signal) => {
      for (let attempt = 0; attempt < FITTING_ATTEMPTS; attempt++) {
        const current = await this.preview.require();
        signal.throwIfAborted();
        const previews = [opening.text, current.text];
        const excluded = [...(options.excluded ?? []), ...this.session.require().inquiry.pack.excluded];
        const budget = this.models.fitBudget(options.budget ?? Infinity, model);
        // The origin is the current one, since it may have been renamed.
        const context = { ...current.request!.origin, ...options, excluded, budget };
        const { messages, tokens } = await root.ask('followUp', { context, previews, turns, question }, signal);
        if (await this.models.fits(model, messages, tokens, signal)) return messages;
      }
      throw new UserError(`The conversation is over the limit of ${model.name}. Press Explain to start a new one.`);
    });
  }

  /** Runs the next step that the last turn's failure offers. */
  async remedy(): Promise<void> {
    const { command, arguments: args = [] } = this.shown?.remedy ?? {};
    if (command) await vscode.commands.executeCommand(command, ...args);
  }

  cancel(): void {
    this.shown?.sending.cancel();
  }

  cancelAll(): void {
    for (const { sending } of this.threads.values()) sending.cancel();
  }

  private get shown(): Thread | undefined {
    return this.session.shown && this.threads.get(this.session.shown.inquiry.id);
  }

  private followSession(): void {
    for (const [id, thread] of this.threads) {
      if (!this.session.remembers(id)) this.threads.delete(id);
      if (!this.threads.has(id) || (thread.isComposing && thread !== this.shown)) thread.sending.cancel();
    }
  }

  private async take(
    thread: Thread,
    opening: Packed,
    question: string | undefined,
    compose: (model: ChatModel, signal: AbortSignal) => Promise<Message[]>,
  ): Promise<void> {
    const signal = thread.sending.start();
    const turn: Turn = { question, text: '', status: 'streaming' };
    const announce = (): void => void (thread === this.shown && this.changed.fire());
    const end = (ending: Pick<Turn, 'status' | 'problem'>, remedy?: vscode.Command): void => {
      if (turn.status !== 'streaming') return;
      Object.assign(turn, ending, { remedy: remedy?.title });
      thread.remedy = remedy;
      announce();
    };
    // A provider may be slow to notice a cancellation, or never do so.
    signal.addEventListener('abort', () => end({ status: 'cancelled' }));
    thread.turns = [...thread.turns.filter((each) => !isEmptyOpening(each)), turn];
    if (question === undefined) thread.openings.set(turn, opening);
    thread.isComposing = true;
    announce();
    try {
      const model = await this.models.require();
      signal.throwIfAborted();
      turn.model = model.name;
      announce();
      const messages = await compose(model, signal);
      signal.throwIfAborted();
      thread.isComposing = false;
      const stream = model.stream(messages, signal);
      for await (const text of opening.locations ? presentReviewStream(stream, opening.locations) : stream) {
        signal.throwIfAborted();
        turn.text += text;
        if (thread === this.shown) this.streamed.fire(text);
      }
      if (turn.text === '') throw new UserError(`${model.name} gave an empty answer.`);
      end({ status: 'done' });
      void setContext('hasExplained', true);
    } catch (error) {
      if (signal.aborted || isCancellation(error)) return end({ status: 'cancelled' });
      const remedy = error instanceof RemediableError ? error.remedy : undefined;
      end({ status: 'failed', problem: describeFailure(error) }, remedy);
    }
  }
}

/** An Explain that failed or was cancelled before any text came. It is shown until the next request. */
function isEmptyOpening({ question, text }: Turn): boolean {
  return question === undefined && text === '';
}
