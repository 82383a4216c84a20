import * as vscode from 'vscode';
import { messageOf, UserError } from '../../common/errors';
import { listModels, streamChat } from '../../models/client';
import { connectionTo } from '../../models/endpoint';
import { log, notify, RemediableError, withoutLinks } from '../failures';
import { signalOf } from '../lifetime';
import { saveUserSetting, setting } from '../settings';
import type { ChatModel } from './chat-model';

const TITLE = 'Set Up Endpoint';

/** One key for each origin, so that a changed address is never sent the key of another server. */
function secretName(url: string): string {
  return `apiKey:${new URL(connectionTo({ url }).address).origin}`;
}

function faultOf(connection: Parameters<typeof connectionTo>[0]): string | undefined {
  try {
    connectionTo(connection);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

async function input(options: vscode.InputBoxOptions): Promise<string> {
  // The user may have to fetch an address or a key from another window.
  const text = await vscode.window.showInputBox({ title: TITLE, ignoreFocusOut: true, ...options });
  if (text === undefined) throw new vscode.CancellationError();
  return text.trim();
}

function inputKey(url: string, whenEmpty: string, title = TITLE): Promise<string> {
  return input({
    title,
    prompt: `The API key for ${new URL(url).host}. ${whenEmpty}`,
    password: true,
    validateInput: (apiKey) => faultOf({ url, apiKey }),
  });
}

/** The user's OpenAI-compatible server. Its address is a machine setting, which no repository can set. */
export class EndpointSettings {
  constructor(private readonly secrets: vscode.SecretStorage) {}

  /** Undefined until it is set up. */
  model(): ChatModel | undefined {
    const [url, model] = [setting('endpoint.url').trim(), setting('endpoint.model').trim()];
    return url === '' ? undefined : this.modelAt(url, model);
  }

  async setUp(): Promise<ChatModel> {
    const url = await input({
      prompt: 'The base address of an OpenAI-compatible server.',
      placeHolder: 'http://localhost:11434/v1',
      value: setting('endpoint.url'),
      validateInput: (text) => faultOf({ url: text.trim() }),
    });
    const stored = await this.secrets.get(secretName(url));
    const typed = await inputKey(
      url,
      stored ? 'Leave it empty to keep the stored one.' : 'Leave it empty if it needs none.',
    );
    const model = await pickModel(url, typed || stored);
    if (typed) await this.secrets.store(secretName(url), typed);
    await saveUserSetting('endpoint.model', model);
    await saveUserSetting('endpoint.url', url);
    return this.modelAt(url, model);
  }

  async setApiKey(): Promise<void> {
    const url = setting('endpoint.url').trim();
    if (url === '')
      throw new RemediableError('No endpoint is set up.', { title: TITLE, command: 'blastRadius.setUpEndpoint' });
    const name = secretName(url);
    const key = await inputKey(url, 'Leave it empty to remove the stored one.', 'Set API Key');
    await (key ? this.secrets.store(name, key) : this.secrets.delete(name));
    void notify('information', `The API key for ${new URL(url).host} was ${key ? 'stored' : 'removed'}.`);
  }

  private modelAt(url: string, model: string): ChatModel {
    const { secrets } = this;
    const host = URL.canParse(url) ? new URL(url).host : 'an invalid address';
    return {
      id: 'endpoint',
      name: `${model || 'A model'} at ${host}`,
      detail: 'endpoint',
      async *stream(messages, signal) {
        const apiKey = await secrets.get(secretName(url));
        const timeoutSeconds = setting('endpoint.timeoutSeconds');
        yield* streamChat({ url, model, apiKey, timeoutSeconds }, messages, signal, {
          onRetry(seconds, cause) {
            const text = `${host} ${cause}: asking again in ${Math.ceil(seconds)} s`;
            log.info(text);
            vscode.window.setStatusBarMessage(`$(watch) ${text}`, seconds * 1000);
          },
        });
      },
    };
  }
}

/** Not every server lists its models, so a failure is shown, and a name can still be typed. */
async function pickModel(url: string, apiKey: string | undefined): Promise<string> {
  let [names, fault]: [string[], string] = [[], ''];
  const options = { location: vscode.ProgressLocation.Notification, title: 'Listing the models', cancellable: true };
  try {
    names = await vscode.window.withProgress(options, (_progress, token) =>
      listModels({ url, apiKey }, signalOf(token)),
    );
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    // The prompt of an input box renders links, and this text is the server's.
    fault = ` The server's list could not be read: ${withoutLinks(error.message)}`;
  }
  if (names.length === 0) {
    return input({
      prompt: `The name of the model.${fault}`,
      value: setting('endpoint.model'),
      validateInput: (text) => (text.trim() === '' ? 'Type a name.' : undefined),
    });
  }
  const name = await vscode.window.showQuickPick(names, {
    title: TITLE,
    placeHolder: 'Which model?',
    ignoreFocusOut: true,
  });
  if (name === undefined) throw new vscode.CancellationError();
  return name;
}
