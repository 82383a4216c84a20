/* eslint-disable @typescript-eslint/no-require-imports -- the editor loads this file as it is */
const vscode = require('vscode');

/**
 * How the model behaves:
 * - `available`: false offers no model.
 * - `reply`: the text of each answer, else that of the setting `fakeModel.reply`.
 * - `ending`: after the reply, `done`, or `hang` until `resume` or `fail` is called. `refuse` denies consent before it.
 * - `toolCall`: `{ name, input }`, asked for before an answer, where tools are offered.
 */
const DEFAULTS = { available: true, maxInputTokens: 100_000, ending: 'done' };

const textOf = (parts) => parts.map((part) => part.value ?? textOf(part.content ?? [])).join('');

exports.activate = (context) => {
  let script = DEFAULTS;
  let requests = [];
  let hanging;
  const changed = new vscode.EventEmitter();

  async function answer(_model, messages, options, progress) {
    if (script.ending === 'refuse') throw vscode.LanguageModelError.NoPermissions('The user said no.');
    const request = {
      messages: messages.map(({ role, content }) => ({
        role: role === vscode.LanguageModelChatMessageRole.Assistant ? 'assistant' : 'user',
        text: textOf(content),
      })),
      tools: (options.tools ?? []).map(({ name }) => name),
    };
    requests.push(request);
    if (script.toolCall && request.tools.length > 0 && !messages.at(-1).content.some((part) => part.callId)) {
      progress.report(new vscode.LanguageModelToolCallPart('call-1', script.toolCall.name, script.toolCall.input));
      return;
    }
    const reply = script.reply ?? vscode.workspace.getConfiguration('fakeModel').get('reply');
    for (const word of reply.split(/(?<= )/)) progress.report(new vscode.LanguageModelTextPart(word));
    if (script.ending === 'hang') {
      progress.report(
        new vscode.LanguageModelTextPart(await new Promise((resolve, reject) => (hanging = { resolve, reject }))),
      );
    }
  }

  const describe = () => ({
    id: 'scripted',
    name: 'Fake model',
    family: 'scripted',
    version: '1',
    maxInputTokens: script.maxInputTokens,
    maxOutputTokens: 1000,
    capabilities: { toolCalling: true },
  });

  context.subscriptions.push(
    vscode.lm.registerLanguageModelChatProvider('fake', {
      onDidChangeLanguageModelChatInformation: changed.event,
      provideLanguageModelChatInformation: () => (script.available ? [describe()] : []),
      provideLanguageModelChatResponse: answer,
      provideTokenCount: async (_model, text) =>
        Math.ceil((typeof text === 'string' ? text : textOf(text.content)).length / (script.charsPerToken ?? 5)),
    }),
  );

  return {
    /** Starts a new script, and forgets the requests so far. */
    behave(changes = {}) {
      script = { ...DEFAULTS, ...changes };
      requests = [];
      changed.fire();
    },
    requests: () => requests,
    resume: (text) => hanging.resolve(text),
    fail: (message) => hanging.reject(new Error(message)),
  };
};
