import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import { presentReviewStream } from '../../card/citations';
import type { Message } from '../../prompts/conversation';
import type { Turn } from '../../view/protocol';
import { describeFailure, isCancellation } from '../failures';
import { Latest, Owner } from '../lifetime';
import type { ChatModel } from '../models/chat-model';
import type { Models } from '../models/models';
import { setContext } from '../settings';
import type { Preview } from './preview';
import type { Session } from './session';
import { keyOf, type Packed } from './subject';

const FITTING_ATTEMPTS = 3;

/**
 * A model's explanation of the shown subgraph, and the follow-up questions. It is reset when another subject is shown.
 */
export class Conversation extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;
  private readonly streamed = this.own(new vscode.EventEmitter<string>());
  /** More text for the last turn. */
  readonly onDidStream = this.streamed.event;

  turns: Turn[] = [];
  private opening: Packed | undefined;
  private key: string | undefined;
  private readonly sending = this.own(new Latest());

  constructor(
    private readonly session: Session,
    private readonly preview: Preview,
    private readonly models: Models,
  ) {
    super();
    this.own(session.onDidChange(() => this.follow(session.shown && keyOf(session.shown.inquiry))));
  }

  /** Sends the previewed text and nothing else. If that cannot be done, nothing is sent. */
  async explain(): Promise<void> {
    const context = await this.preview.require();
    this.turns = [];
    this.opening = context;
    await this.take({}, async (model, signal) => {
      const messages: Message[] = [{ role: 'user', text: context.text }];
      if (await this.models.fits(model, messages, context.tokens, signal)) return messages;
      throw new UserError(
        `The prompt is over the limit of ${model.name}, so nothing was sent. ` +
          'The preview now holds a smaller one: press Explain again to send that.',
      );
    });
  }

  /**
   * Asks a follow-up question with the subgraph and budget of the opening prompt, without any line that the preview has
   * since dropped.
   */
  async followUp(question: string): Promise<void> {
    if (!this.opening) return;
    const { request, text: opening } = this.opening;
    if (!request)
      throw new UserError(
        'A frozen review takes no follow-up questions: the model must see only the card, its findings and the diff.',
      );
    const { root } = this.session.require().inquiry;
    const turns = this.turns.map((turn) => ({ question: turn.question, text: turn.text }));
    await this.take({ question }, async (model, signal) => {
      for (let attempt = 0; attempt < FITTING_ATTEMPTS; attempt++) {
        const previews = [opening, (await this.preview.require()).text];
        // An exclusion counts from the click, before the preview has caught up with it.
        const excluded = [...(request.excluded ?? []), ...(this.session.asked?.pack.excluded ?? [])];
        const context = { ...request, excluded, budget: this.models.fitBudget(request.budget ?? Infinity, model) };
        const { messages, tokens } = await root.ask('followUp', { context, previews, turns, question }, signal);
        if (await this.models.fits(model, messages, tokens, signal)) return messages;
      }
      throw new UserError(`The conversation is over the limit of ${model.name}. Press Explain to start a new one.`);
    });
  }

  cancel(): void {
    this.sending.cancel();
  }

  private follow(key: string | undefined): void {
    if (key === this.key) return;
    this.key = key;
    this.turns = [];
    this.opening = undefined;
    this.sending.cancel();
    this.changed.fire();
  }

  private async take(
    start: Pick<Turn, 'question'>,
    compose: (model: ChatModel, signal: AbortSignal) => Promise<Message[]>,
  ): Promise<void> {
    const signal = this.sending.start();
    const turn: Turn = { ...start, text: '', status: 'streaming' };
    const end = (ending: Pick<Turn, 'status' | 'problem'>): void => {
      if (turn.status !== 'streaming') return;
      Object.assign(turn, ending);
      this.changed.fire();
    };
    // A provider may be slow to notice a cancellation, or never do so.
    signal.addEventListener('abort', () => end({ status: 'cancelled' }));
    this.turns.push(turn);
    this.changed.fire();
    try {
      const model = await this.models.require();
      signal.throwIfAborted();
      turn.model = model.name;
      this.changed.fire();
      const messages = await compose(model, signal);
      signal.throwIfAborted();
      const stream = model.stream(messages, signal);
      const locations = this.opening?.locations;
      for await (const text of locations ? presentReviewStream(stream, locations) : stream) {
        signal.throwIfAborted();
        turn.text += text;
        this.streamed.fire(text);
      }
      if (turn.text === '') throw new UserError(`${model.name} gave an empty answer.`);
      end({ status: 'done' });
      void setContext('hasExplained', true);
    } catch (error) {
      const cancelled = signal.aborted || isCancellation(error);
      end(cancelled ? { status: 'cancelled' } : { status: 'failed', problem: describeFailure(error) });
    }
  }
}
