import * as vscode from 'vscode';
import type { App } from '../app';
import { log, notifyFailure } from '../failures';
import { copy } from '../panel/requests';
import { openDestination, type Destination } from '../review/navigation';
import { NOTHING_IS_SENT, requireTrust } from '../trust';
import { checkCard, createCard, reviewCard } from './card';
import { findRelated, findTests } from './find';
import { traceFlow } from './flow';
import { clear, confirmPossible, searchSymbols, show, showGraph, showPath } from './graph';
import { rebuildIndex, resumeIndexing, showIndexProblems, stopIndexing } from './indexing';
import { reviewChanges } from './review';
import { runAffectedTests } from './run-tests';

type Command = (app: App, ...args: unknown[]) => unknown;

/** The commands, by id without `blastRadius.`. Titles and menus are in package.json. A command fails by throwing. */
const COMMANDS: Record<string, Command> = {
  show,
  searchSymbols,
  showGraph,
  showPath,
  traceFlow,
  reviewChanges,
  runAffectedTests,
  confirmPossible,
  clear,

  findCallers: findRelated('callers'),
  findCallees: findRelated('callees'),
  findImporters: findRelated('importers'),
  findImplementations: findRelated('implementations'),
  findTests,
  closeResults: ({ resultsView }) => resultsView.close(),
  showHotSpots: async (app) => {
    app.roots.require();
    await Promise.all([app.hotSpotsView.reveal(), resumeIndexing(app)]);
  },

  createCard,
  checkCard,
  reviewCard,

  explain: async (app) => {
    requireTrust(NOTHING_IS_SENT);
    showGraph(app);
    await app.conversation.explain();
  },
  copyPrompt: async ({ preview }) => copy('prompt', (await preview.require()).text),
  chooseModel: ({ models }) => models.choose(),
  setUpEndpoint: ({ models }) => models.setUpEndpoint(),
  setApiKey: ({ endpoint }) => endpoint.setApiKey(),

  rebuildIndex,
  stopIndexing,
  resumeIndexing,
  showIndexProblems,
  showLog: () => log.show(),

  // What a click on a row runs. It is in no menu.
  openPlace: (_app, destination) => openDestination(destination as Destination, true),
};

export function registerCommands(app: App): vscode.Disposable[] {
  return Object.entries(COMMANDS).map(([name, command]) =>
    vscode.commands.registerCommand(`blastRadius.${name}`, async (...args: unknown[]) => {
      try {
        await command(app, ...args);
      } catch (error) {
        notifyFailure(error);
      }
    }),
  );
}
