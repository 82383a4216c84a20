import type * as vscode from 'vscode';
import { registerAssistants } from './assistants/register';
import { Owner } from './lifetime';
import { EndpointSettings } from './models/endpoint';
import { Models } from './models/models';
import { GraphPanel } from './panel/panel';
import { ReadMarks } from './review/read-marks';
import { ReviewMarks } from './review/review-marks';
import { StoredFiles } from './review/stored-files';
import { Conversation } from './session/conversation';
import { Preview } from './session/preview';
import { Session } from './session/session';
import { Stopgap } from './session/stopgap';
import { CardFindings } from './views/card-findings';
import { RadiusLenses } from './views/code-lens';
import { HotSpotsView } from './views/hot-spots-view';
import { ImpactView } from './views/impact-view';
import { ResultsView } from './views/results-view';
import { StatusBar } from './views/status-bar';
import { Roots } from './workspace/roots';

/**
 * The extension's long-lived parts, which every command receives. Creating them reads no file and starts no process,
 * unless the last window left a review with problems, which is then checked again.
 */
export class App extends Owner {
  readonly roots: Roots;
  readonly endpoint: EndpointSettings;
  readonly models: Models;
  readonly session: Session;
  readonly stopgap: Stopgap;
  readonly preview: Preview;
  readonly conversation: Conversation;
  readonly panel: GraphPanel;
  readonly impactView: ImpactView;
  readonly resultsView: ResultsView;
  readonly hotSpotsView: HotSpotsView;
  readonly reviewMarks: ReviewMarks;
  readonly cardFindings: CardFindings;

  constructor(context: vscode.ExtensionContext) {
    super();
    this.roots = this.own(new Roots(context));
    this.endpoint = new EndpointSettings(context.secrets);
    this.models = this.own(new Models(this.endpoint));
    this.session = this.own(new Session(this.roots));
    this.stopgap = this.own(new Stopgap());
    this.preview = this.own(new Preview(this.session, this.models));
    this.conversation = this.own(new Conversation(this.session, this.preview, this.models));
    this.panel = this.own(new GraphPanel(this, context.extensionUri));
    this.impactView = this.own(
      new ImpactView(this.session, this.stopgap, this.own(new ReadMarks(context.workspaceState))),
    );
    this.resultsView = this.own(new ResultsView(this.roots));
    this.hotSpotsView = this.own(new HotSpotsView(this.roots));
    this.reviewMarks = this.own(new ReviewMarks(this.roots, this.session, context.workspaceState));
    this.cardFindings = this.own(new CardFindings(this.roots));
    this.own(new StoredFiles(this.roots));
    this.own(new StatusBar(this.roots));
    this.own(new RadiusLenses(this.roots));
    for (const registration of registerAssistants(this.roots, context)) this.own(registration);
  }
}
