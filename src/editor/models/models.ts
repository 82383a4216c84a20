import * as vscode from 'vscode';
import { messageOf } from '../../common/errors';
import type { Message } from '../../prompts/conversation';
import { log, logFailure, RemediableError } from '../failures';
import { Owner } from '../lifetime';
import { onSettingChange, saveUserSetting, setting } from '../settings';
import { NOTHING_IS_SENT, requireTrust } from '../trust';
import { STAYS_OPEN } from '../pickers';
import type { ChatModel } from './chat-model';
import { fromEditor } from './editor-model';
import type { EndpointSettings } from './endpoint';

const NO_MODEL =
  'No language model is available. Install an extension that provides one, or set up an endpoint such as Ollama. ' +
  '"Copy Prompt" works without any.';

/**
 * A margin for shrinking a prompt. The ratio between two tokenizers varies along a text, so a proportional cut can fall
 * short.
 */
const SAFETY = 0.95;

/** Which model gets prompts, and how large they may be. Models are looked up only after an action of the user. */
export class Models extends Owner {
  private readonly changed = this.own(new vscode.EventEmitter<void>());
  readonly onDidChange = this.changed.event;

  /** The model that the last look-up found. */
  current: ChatModel | undefined;
  /** By model, a reduced budget. It is set once the model's own count has shown that a prompt was over its limit. */
  private readonly tightened = new Map<string, number>();

  constructor(private readonly endpoint: EndpointSettings) {
    super();
    this.own(onSettingChange(['model', 'endpoint.url', 'endpoint.model'], () => this.lookUp()));
  }

  fitBudget(budget: number, model = this.current): number {
    return Math.min(budget, model?.limit?.tokens ?? budget, this.tightened.get(model?.id ?? '') ?? budget);
  }

  /** Finds the model without asking the user, so that a preview can name it and fit its limit. */
  lookUp(): void {
    if (vscode.workspace.isTrusted) this.available().then((all) => this.use(preferred(all)), logFailure);
  }

  /** Asks the user if the settings do not decide. */
  async require(): Promise<ChatModel> {
    requireTrust(NOTHING_IS_SENT);
    const all = await this.available();
    if (all.length === 0) {
      this.use(undefined);
      throw new RemediableError(NO_MODEL, { title: 'Set Up Endpoint', command: 'blastRadius.setUpEndpoint' });
    }
    const model = preferred(all) ?? (await this.pick(all));
    this.use(model);
    return model;
  }

  async choose(): Promise<void> {
    requireTrust(NOTHING_IS_SENT);
    this.use(await this.pick(await this.available()));
  }

  async setUpEndpoint(): Promise<ChatModel> {
    requireTrust(NOTHING_IS_SENT);
    const model = await this.endpoint.setUp();
    await saveUserSetting('model', model.id);
    return model;
  }

  /**
   * Whether these messages fit the model's limit. `tokens` is their size by our own count. If they do not fit, later
   * budgets are reduced in proportion.
   */
  async fits(model: ChatModel, messages: Message[], tokens: number, signal: AbortSignal): Promise<boolean> {
    if (!model.limit) return true;
    const counted = await model.limit.count(messages, signal);
    if (counted <= model.limit.tokens) return true;
    this.tightened.set(model.id, Math.floor((SAFETY * tokens * model.limit.tokens) / counted));
    this.changed.fire();
    return false;
  }

  private async available(): Promise<ChatModel[]> {
    const endpoint = this.endpoint.model();
    return [...(endpoint ? [endpoint] : []), ...(await editorModels())];
  }

  private async pick(all: ChatModel[]): Promise<ChatModel> {
    const chosen = setting('model');
    const isMissing = chosen !== '' && !all.some(({ id }) => id === chosen);
    const items: (vscode.QuickPickItem & { model?: ChatModel })[] = [
      ...all.map((model) => ({
        label: model.name,
        description: model.id === chosen ? `${model.detail} · current` : model.detail,
        model,
      })),
      { label: '$(plug) Set Up Endpoint...', description: 'Ollama, LM Studio or any OpenAI-compatible server' },
    ];
    const item = await vscode.window.showQuickPick(items, {
      ...STAYS_OPEN,
      title: 'Choose Model',
      placeHolder: `${isMissing ? `${chosen} is not available. ` : ''}Which model should get prompts?`,
      matchOnDescription: true,
    });
    if (!item) throw new vscode.CancellationError();
    if (!item.model) return this.setUpEndpoint();
    await saveUserSetting('model', item.model.id);
    return item.model;
  }

  private use(model: ChatModel | undefined): void {
    const describe = (): string => JSON.stringify([this.current?.id, this.current?.name, this.current?.limit?.tokens]);
    const before = describe();
    this.current = model;
    if (describe() !== before) this.changed.fire();
  }
}

/** An editor that is derived from VS Code may lack this API or make it throw. The endpoint must work there too. */
async function editorModels(): Promise<ChatModel[]> {
  try {
    return (await vscode.lm.selectChatModels()).map(fromEditor);
  } catch (error) {
    log.debug(`This editor offers no language models: ${messageOf(error)}`);
    return [];
  }
}

/**
 * The model to use without asking. A chosen model that is gone is not replaced: the code would go to another provider.
 */
function preferred(all: ChatModel[]): ChatModel | undefined {
  const chosen = setting('model');
  if (chosen !== '') return all.find(({ id }) => id === chosen);
  return all.length === 1 ? all[0] : undefined;
}
