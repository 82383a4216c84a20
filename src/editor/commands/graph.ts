// The commands that show an answer in the panel and the tree.
import * as vscode from 'vscode';
import { counted } from '../../analysis/wording';
import { labelOfId } from '../../view/labels';
import type { App } from '../app';
import { notify } from '../failures';
import { signalOf } from '../lifetime';
import { askLanguageServer, possibleSites, type Opinion } from '../session/confirm';
import type { Subject } from '../session/subject';
import type { Place } from '../../graph/model';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import { cursorOf } from '../workspace/symbols';
import { inSteps, pickSymbol } from './symbol-picker';
import { fromArguments, pickStart, resolveTargets } from './targets';

export async function present(app: App, root: Root, subject: Subject): Promise<void> {
  app.models.lookUp();
  await withProgress(root, (signal) => app.session.open(root, subject, signal));
  showGraph(app);
}

/** The side bar is left as it is, since on a laptop it would take a quarter of the panel's width. */
export function showGraph(app: App): void {
  app.session.require();
  app.panel.reveal();
}

export async function show(app: App, ...args: unknown[]): Promise<void> {
  const showWhole = async (): Promise<void> => {
    const { root, targets } = await resolveTargets(app.roots, args, 'Show Blast Radius');
    await present(app, root, { kind: 'targets', targets });
  };
  const cursor = fromArguments(app.roots, args) ? undefined : cursorOf(app.roots);
  await (cursor ? app.stopgap.during(cursor.root, cursor.at, showWhole) : showWhole());
}

export async function searchSymbols(app: App): Promise<void> {
  const { root, target } = await pickSymbol(app.roots.require(), { title: 'Search Symbols' });
  await present(app, root, { kind: 'targets', targets: [target] });
}

export async function showPath(app: App, ...args: unknown[]): Promise<void> {
  const title = 'Show Path Between';
  const whole = app.roots.require();
  const { root, from, to } = await inSteps(async (steps) => {
    const { root, target: from } = await pickStart(app.roots, args, (suggestions) =>
      pickSymbol(whole, { title, placeholder: 'From which symbol?', suggestions, steps }),
    );
    const { target: to } = await pickSymbol(root, {
      title,
      placeholder: `Does ${labelOfId(from)} depend on…`,
      steps,
    });
    return { root, from, to };
  });
  await present(app, root, { kind: 'path', from, to });
}

export function clear(app: App): void {
  app.panel.close();
  app.session.clear();
  app.stopgap.clear();
  app.reviewMarks.clear();
  app.cardFindings.clear();
}

export async function confirmPossible({ session }: App): Promise<void> {
  const { inquiry, result } = session.require();
  const sites = result ? possibleSites(result.impact) : [];
  if (!result || sites.length === 0) return void notify('information', 'This result has no possible site to confirm.');

  const opinions: Record<Opinion, Place[]> = { confirmed: [], elsewhere: [], unanswered: [] };
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: 'Asking the language server',
    cancellable: true,
  };
  await vscode.window.withProgress(options, async (progress, token) => {
    const signal = signalOf(token);
    for (const site of sites) {
      signal.throwIfAborted();
      opinions[await askLanguageServer(inquiry.root, site, signal)].push(site.place);
      progress.report({ increment: 100 / sites.length });
    }
  });

  const { confirmed, elsewhere, unanswered } = opinions;
  session.confirm(result, confirmed);
  const sentences = [
    `The language server confirmed ${confirmed.length} of ${counted(sites.length, 'possible site')}.`,
    elsewhere.length > 0 && `It takes ${elsewhere.length} to mean something else.`,
    unanswered.length > 0 && `It has no answer for ${unanswered.length}, or is not running yet.`,
  ];
  void notify('information', sentences.filter(Boolean).join(' '));
}
