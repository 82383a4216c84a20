// The models that other extensions offer through `vscode.lm`.
import * as vscode from 'vscode';
import { messageOf, UserError } from '../../common/errors';
import { withoutReasoning } from '../../models/reasoning';
import type { Message } from '../../prompts/conversation';
import { RemediableError } from '../failures';
import { tokenOf } from '../lifetime';
import type { ChatModel } from './chat-model';

const JUSTIFICATION = 'Blast Radius sends the prompt that its panel previews, to have the code in it explained.';

function toChatMessage({ role, text }: Message): vscode.LanguageModelChatMessage {
  const { User, Assistant } = vscode.LanguageModelChatMessage;
  return role === 'user' ? User(text) : Assistant(text);
}

export function modelFailure(error: unknown, name: string): UserError {
  const { NoPermissions, Blocked, NotFound } = vscode.LanguageModelError;
  switch (error instanceof vscode.LanguageModelError && error.code) {
    case NoPermissions.name:
      return new UserError(`Blast Radius was not allowed to use ${name}. Try again to be asked again.`);
    case Blocked.name:
      return new UserError(`${name} blocked the request, as it does when a quota is used up.`);
    case NotFound.name:
      return new RemediableError(`${name} is no longer available.`, {
        title: 'Choose Model',
        command: 'blastRadius.chooseModel',
      });
    default:
      return new UserError(`${name} failed: ${messageOf((error instanceof Error && error.cause) || error)}`);
  }
}

export function fromEditor(model: vscode.LanguageModelChat): ChatModel {
  return {
    id: `${model.vendor}/${model.id}`,
    name: model.name,
    detail: `${model.vendor} · up to ${model.maxInputTokens.toLocaleString('en')} tokens`,
    limit: {
      tokens: model.maxInputTokens,
      async count(messages, signal) {
        try {
          const token = tokenOf(signal);
          const counts = await Promise.all(messages.map((each) => model.countTokens(toChatMessage(each), token)));
          return counts.reduce((sum, each) => sum + each, 0);
        } catch (error) {
          throw modelFailure(error, model.name);
        }
      },
    },
    async *stream(messages, signal) {
      try {
        const options = { justification: JUSTIFICATION };
        const { text } = await model.sendRequest(messages.map(toChatMessage), options, tokenOf(signal));
        yield* withoutReasoning(text);
      } catch (error) {
        throw error instanceof UserError ? error : modelFailure(error, model.name);
      }
    },
  };
}
