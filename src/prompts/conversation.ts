// A question about a subgraph, with as much of the conversation so far as the budget holds.
import { UserError } from '../common/errors';
import type { PackedContext } from './model';
import { NOT_ALL_SHOWN, onlyPreviewed } from './previewed';
import type { CountTokens } from './tokens';

export interface Message {
  role: 'user' | 'assistant';
  text: string;
}

export interface EarlierTurn {
  /** Undefined for the opening turn, whose question is the prompt. */
  question?: string;
  /** The model's answer. A turn without one is left out. */
  text: string;
}

export interface FollowUpQuestion {
  /**
   * The prompt that opened the conversation and, if there is a preview, the prompt that it currently shows. Only lines
   * that are in all of them are sent. Empty if this question opens the conversation.
   */
  previews: string[];
  turns: EarlierTurn[];
  question: string;
}

export interface FollowUp {
  /** Roles alternate, starting and ending with the user's, as some models require. */
  messages: Message[];
  /** The o200k_base count of all their texts. */
  tokens: number;
  budget: number;
  /** The subgraph as the first message holds it. */
  prompt: string;
  /** How many earlier turns did not fit whole. */
  omittedTurns: number;
}

/** The largest share of the budget that questions and answers may take from the source. */
const TALK_SHARE = 0.4;
/** Kept free for each message: its role, and what joins a question to the prompt. */
const MESSAGE_TOKENS = 8;
/** A shorter part of an answer is not worth its room. */
const LEAST_ANSWER_TOKENS = 30;
const CUT_MARK = '\n[The rest of this answer is left out.]';

/** The longest start of an answer that fits, with a mark. */
function startOf(text: string, limit: number, count: CountTokens): string {
  const cut = (length: number): string => text.slice(0, length).replace(/[\ud800-\udbff]$/, '') + CUT_MARK;
  let [fits, tooLong] = [0, text.length];
  while (tooLong - fits > 1) {
    const middle = (fits + tooLong) >> 1;
    if (count(cut(middle)) <= limit) fits = middle;
    else tooLong = middle;
  }
  return cut(fits);
}

/** The newest turns that fit. Of the oldest among them, only the start of the answer may be left. */
function newestTurns(
  turns: readonly EarlierTurn[],
  limit: number,
  count: CountTokens,
): { kept: EarlierTurn[]; whole: number; tokens: number } {
  const kept: EarlierTurn[] = [];
  let tokens = 0;
  for (const turn of turns.toReversed()) {
    const frame = count(turn.question ?? '') + 2 * MESSAGE_TOKENS;
    const [room, cost] = [limit - tokens - frame, count(turn.text)];
    if (cost > room) {
      if (room < LEAST_ANSWER_TOKENS) break;
      const start = { ...turn, text: startOf(turn.text, room, count) };
      return { kept: [start, ...kept], whole: kept.length, tokens: limit };
    }
    kept.unshift(turn);
    tokens += frame + cost;
  }
  return { kept, whole: kept.length, tokens };
}

function toMessages(prompt: string, turns: readonly EarlierTurn[], question: string): Message[] {
  const messages: Message[] = [{ role: 'user', text: prompt }];
  const add = (role: Message['role'], text: string): void => {
    const last = messages.at(-1)!;
    if (last.role !== role) messages.push({ role, text });
    else last.text += role === 'user' ? `\n# Question\n\n${text}` : `\n\n${text}`;
  };
  for (const turn of turns) {
    if (turn.question) add('user', turn.question);
    add('assistant', turn.text);
  }
  add('user', question);
  return messages;
}

/**
 * The opening prompt stays as it was while all fits. Past that, the oldest turns go, and the same subgraph is packed
 * into what the others leave. Either way the source may have changed since, so the prompt is cut to what was previewed.
 * @param pack Packs the subgraph; without a budget, into that of the opening prompt.
 */
export async function composeFollowUp(
  pack: (budget?: number) => Promise<PackedContext>,
  { previews, turns: earlier, question }: FollowUpQuestion,
  count: CountTokens,
): Promise<FollowUp> {
  if (!question.trim()) throw new UserError('The question is empty.');
  const { text: whole, budget } = await pack();
  let prompt = onlyPreviewed(whole, previews);
  const limit = Math.max(budget - count(prompt), Math.floor(budget * TALK_SHARE));
  const asked = count(question) + 2 * MESSAGE_TOKENS;
  if (asked > limit) {
    throw new UserError(
      `The question takes ${asked} tokens, and a budget of ${budget} leaves it ${limit}. Shorten it, or raise the budget.`,
    );
  }
  const turns = earlier.filter(({ text }) => text.trim());
  const history = newestTurns(turns, limit - asked, count);
  const room = budget - asked - history.tokens;
  if (count(prompt) > room) {
    const smaller = await packInto(pack, room - count(`\n\n${NOT_ALL_SHOWN}\n`), budget);
    prompt = onlyPreviewed(smaller.text, previews);
  }
  const messages = toMessages(prompt, history.kept, question);
  const tokens = messages.reduce((sum, { text }) => sum + count(text), 0);
  return { messages, tokens, budget, prompt, omittedTurns: turns.length - history.whole };
}

/** Packs into `room`. The packer's error is reworded, because it would name a budget that the user never set. */
function packInto(
  pack: (budget: number) => Promise<PackedContext>,
  room: number,
  budget: number,
): Promise<PackedContext> {
  return pack(room).catch((error: unknown) => {
    if (!(error instanceof UserError)) throw error;
    throw new UserError(`A budget of ${budget} tokens is too small for both the source and a question. Raise it.`);
  });
}
