import * as vscode from 'vscode';
import { forPage, type PanelState, type SavedState, type ToPage } from '../../view/protocol';
import { StateSender } from '../../view/state-patches';
import { isToHost } from '../../view/validate';
import { partialTitle } from '../../view/words';
import { log, notifyFailure } from '../failures';
import { Owner } from '../lifetime';
import { NOTHING_IS_SENT } from '../trust';
import { PANEL_TYPE } from '../workspace/places';
import { describeProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import { serve, type PanelServices } from './requests';
import { fromSavedState, toQuestion } from './saved-state';
import { loadPage } from './shell';

/**
 * The one graph panel. It holds no state: a hidden page is destroyed, and is sent everything again when it is shown.
 */
export class GraphPanel extends Owner implements vscode.WebviewPanelSerializer<SavedState | undefined> {
  private panel: vscode.WebviewPanel | undefined;
  private isBusy = false;
  private states = new StateSender();
  /** The id of the question whose conversation the page has. */
  private conversationOf: string | undefined;

  constructor(
    private readonly services: PanelServices,
    private readonly extensionUri: vscode.Uri,
  ) {
    super();
    const { roots, session, stopgap, preview, conversation, models } = services;
    this.own(vscode.window.registerWebviewPanelSerializer(PANEL_TYPE, this));
    this.own(session.onDidChange(() => this.postState()));
    this.own(stopgap.onDidChange(() => this.followStopgap()));
    this.own(models.onDidChange(() => this.postState()));
    this.own(preview.onDidChange((prompt) => this.post({ kind: 'prompt', prompt })));
    this.own(conversation.onDidChange(() => this.postConversation()));
    this.own(conversation.onDidStream((text) => this.post({ kind: 'answerText', text })));
    this.own(roots.onDidProgress((root) => this.postProgress(root)));
    this.own(vscode.workspace.onDidGrantWorkspaceTrust(() => this.postEverything()));
  }

  reveal(): void {
    if (this.panel) return this.panel.reveal();
    this.adopt(vscode.window.createWebviewPanel(PANEL_TYPE, 'Blast Radius', vscode.ViewColumn.Beside));
  }

  close(): void {
    this.panel?.dispose();
  }

  async deserializeWebviewPanel(panel: vscode.WebviewPanel, state: SavedState | undefined): Promise<void> {
    const inquiry = fromSavedState(state, this.services.roots);
    if (this.panel || !inquiry) return panel.dispose();
    this.services.session.restore(inquiry);
    this.adopt(panel);
  }

  private adopt(panel: vscode.WebviewPanel): void {
    this.panel = panel;
    panel.iconPath = vscode.Uri.joinPath(this.extensionUri, 'media', 'icon.png');
    this.retitle();
    const listener = panel.webview.onDidReceiveMessage((message: unknown) => this.receive(message));
    panel.onDidDispose(() => {
      listener.dispose();
      this.panel = undefined;
      this.services.conversation.cancelAll();
    });
    loadPage(panel.webview, this.extensionUri);
  }

  private receive(message: unknown): void {
    const isHeld = (file: string): boolean => this.services.roots.whole?.holds(file) ?? false;
    if (!isToHost(message, isHeld)) log.warn('The panel sent a message that is not in the protocol.');
    else if (message.kind === 'ready') this.postEverything();
    else serve(message, this.services, (reply) => this.post(reply)).catch(notifyFailure);
  }

  private followStopgap(): void {
    if (this.services.stopgap.shown) this.reveal();
    this.postEverything();
  }

  private retitle(): void {
    const { session, stopgap } = this.services;
    const title = stopgap.shown ? partialTitle(stopgap.shown.answer) : session.shown?.inquiry.title;
    if (this.panel) this.panel.title = title ? `Blast Radius: ${title}` : 'Blast Radius';
  }

  private postEverything(): void {
    const { session, stopgap, preview } = this.services;
    this.states = new StateSender();
    this.postState();
    if (preview.prompt) this.post({ kind: 'prompt', prompt: preview.prompt });
    this.postConversation();
    if (session.asked && !session.shown) this.post({ kind: 'busy', text: 'Reading the index' });
    if (stopgap.shown?.root.progress) this.postProgress(stopgap.shown.root);
  }

  private postState(): void {
    const { session, stopgap, models } = this.services;
    const inquiry = session.shown?.inquiry ?? session.asked;
    const result = session.shown?.result;
    const state: PanelState = {
      question: inquiry && toQuestion(inquiry),
      result: result && { ...result, impact: forPage(result.impact) },
      partial: stopgap.shown?.answer,
      problem: session.shown?.problem,
      note: session.shown?.note,
      canGoBack: session.canGoBack,
      canGoForward: session.canGoForward,
      explainDisabled: vscode.workspace.isTrusted ? undefined : NOTHING_IS_SENT,
      model: models.current?.name,
    };
    this.isBusy = false;
    this.retitle();
    if (this.panel?.visible) this.post(this.states.messageFor(state));
    if (session.shown?.inquiry.id !== this.conversationOf) this.postConversation();
  }

  private postProgress(root: Root): void {
    const { session, stopgap } = this.services;
    if (root !== (stopgap.shown ?? session.asked)?.root) return;
    if (root.progress) {
      this.isBusy = true;
      this.post({ kind: 'busy', text: describeProgress(root.progress) });
    } else if (this.isBusy) {
      // The page clears its busy text only on a `state` message, and an update that changes no answer sends none.
      this.postEverything();
    }
  }

  private postConversation(): void {
    const { session, conversation } = this.services;
    this.conversationOf = session.shown?.inquiry.id;
    this.post({ kind: 'conversation', turns: conversation.turns });
  }

  private post(message: ToPage): void {
    if (this.panel?.visible) void this.panel.webview.postMessage(message);
  }
}
