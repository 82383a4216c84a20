import * as vscode from 'vscode';
import { counted } from '../../analysis/wording';
import { CARD_FILE } from '../../card/model';
import { below, innermostOf } from '../../common/folders';
import { UserError } from '../../common/errors';
import type { App } from '../app';
import { logFailure, notify, RemediableError } from '../failures';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';
import { readCard, writeCard } from '../workspace/card-file';
import { columnForCode } from '../workspace/places';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { present } from './graph';
import { pickChange } from './review';
import { pickSymbol, type Choice } from './symbol-picker';
import { fromArguments, refuseLostRow, symbolUnderCursor, type Targets } from './targets';

const CREATE = { title: 'Create Card', command: 'blastRadius.createCard' };

/** The same targets as their own folder names them, with the graph of that folder alone. */
function inOwnFolder(roots: Roots, { root, targets }: Targets): Targets {
  const byPath = new Map(
    root.workspaceFolders.map((folder) => [root.folders.pathOf(folder.uri.fsPath) ?? folder.uri.fsPath, folder]),
  );
  const [path = '', ...others] = new Set(targets.map((target) => innermostOf(byPath.keys(), target)));
  if (others.length > 0) throw new UserError('Select files of one workspace folder: each has its own card.');
  return { root: roots.alone(byPath.get(path)!), targets: targets.map((target) => below(path, target) || '.') };
}

/** With no targets the engine refreshes the card or, if there is none, takes the symbols that have changed. */
async function cardTargets(roots: Roots, args: unknown[]): Promise<Targets> {
  refuseLostRow(args);
  const [first] = args;
  const uri = first instanceof vscode.Uri ? first : first === undefined && vscode.window.activeTextEditor?.document.uri;
  const located = uri ? roots.locate(uri) : undefined;
  const opened = located && inOwnFolder(roots, { root: located.root, targets: [located.file] });
  if (opened?.targets[0] === CARD_FILE) return { root: opened.root, targets: [] };
  const given = fromArguments(roots, args);
  if (given) return inOwnFolder(roots, given);
  const under = await symbolUnderCursor(roots);
  if (under) return inOwnFolder(roots, { root: under.root, targets: [under.symbol.id] });

  const root = await roots.chooseAlone();
  const exists = (await readCard(root)).text !== undefined;
  const label = exists ? '$(refresh) The symbols on the card' : '$(diff) The symbols that have changed';
  const noTarget: Choice = { root, target: '', label };
  const { target } = await pickSymbol(root, { title: 'Create Blast-Radius Card', suggestions: [noTarget] });
  return { root, targets: target === '' ? [] : [target] };
}

export async function createCard({ roots, cardFindings }: App, ...args: unknown[]): Promise<void> {
  roots.require();
  requireTrust(GIT_IS_NOT_RUN);
  const { root, targets } = await cardTargets(roots, args);
  const change = cardFindings.changeFor(root) ?? { kind: 'workTree' };
  const card = await readCard(root);
  const draft = await withProgress(root, (signal) => root.ask('card', { targets, card, change }, signal));
  await vscode.window.showTextDocument(await writeCard(root, card, draft.text), {
    viewColumn: columnForCode(),
    preview: false,
  });
  const left = draft.emptyFields.length > 0 ? ` Left to you: ${draft.emptyFields.join(', ')}.` : '';
  void notify(
    'information',
    `The card lists ${counted(draft.sites, 'site')} of ${counted(draft.symbols.length, 'symbol')}.${left}`,
  );
  await cardFindings.watch(root, change).catch(logFailure);
}

export async function checkCard({ roots, cardFindings }: App): Promise<void> {
  roots.require();
  requireTrust(GIT_IS_NOT_RUN);
  const root = await roots.chooseAlone();
  const change = await pickChange(root, 'Check Card');
  const { findings, needsCard } = await withProgress(root, (signal) => cardFindings.watch(root, change, signal));
  const missing = findings.find(({ rule }) => rule === 'missing-card');
  if (missing) throw new RemediableError(`This change needs a card, and there is no ${CARD_FILE}.`, CREATE);
  if (findings.length > 0) {
    const showProblems = { title: 'Show Problems', command: 'workbench.panel.markers.view.focus' };
    void notify('warning', `The card's check has ${counted(findings.length, 'finding')}.`, showProblems);
  } else {
    void notify('information', needsCard ? 'The change matches its card.' : 'This change needs no card.');
  }
}

async function requireCard(root: Root): Promise<void> {
  if ((await readCard(root)).text !== undefined) return;
  throw new RemediableError(`There is no ${CARD_FILE} to review the change against.`, CREATE);
}

export async function reviewCard(app: App): Promise<void> {
  app.roots.require();
  requireTrust(GIT_IS_NOT_RUN);
  const root = await app.roots.chooseAlone();
  await requireCard(root);
  await present(app, root, { kind: 'card', change: await pickChange(root, 'Review Against Card') });
  await app.preview.require();
  void notify('information', 'The prompt now holds the card, its findings and the diff. Nothing is sent yet.', {
    title: 'Send',
    command: 'blastRadius.explain',
  });
}
