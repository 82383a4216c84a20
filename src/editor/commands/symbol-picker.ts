import { setTimeout as wait } from 'node:timers/promises';
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { Entry, SymbolSummary } from '../../analysis/impact/model';
import { isCancellation } from '../failures';
import { Latest } from '../lifetime';
import { entryIcon, kindIcon } from '../views/rows';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import { STAYS_OPEN } from '../pickers';

const LIMIT = 100;
const ENTRY_LIMIT = 20;
/** A text with a slash or a space is more likely a route or a command than a symbol's name. */
const LIKE_AN_ENTRY = /[/ ]/;

export interface Choice extends vscode.QuickPickItem {
  root: Root;
  target: string;
}

interface PickerOptions {
  title: string;
  placeholder?: string;
  /** Offered before anything is typed, and then while they match. */
  suggestions?: Choice[];
  /** A choice that the typed text itself names. */
  literal?(text: string): Choice | undefined;
  /** From `inSteps`, for a picker that another one follows. */
  steps?: Steps;
}

/** The pickers of one command that have been answered but not yet closed. */
export type Steps = vscode.Disposable[];

/** VS Code moves the focus into a webview 50 ms after giving it back, by a message whose arrival has no event. */
const WEBVIEW_FOCUS_MS = 250;

/**
 * Runs several pickers in a row, and leaves each on the screen until the next replaces it. A picker that closes gives the
 * focus back. A webview takes that focus a moment later, and so would take the keyboard from the next picker.
 * The Command Palette is such a picker too, so over a webview the first of ours waits for that moment to pass.
 */
export async function inSteps<T>(ask: (steps: Steps) => Promise<T>): Promise<T> {
  if (vscode.window.tabGroups.activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview)
    await wait(WEBVIEW_FOCUS_MS);
  const steps: Steps = [];
  try {
    return await ask(steps);
  } finally {
    for (const picker of steps) picker.dispose();
  }
}

function choiceOf(
  root: Root,
  target: string,
  { label, file, line }: SymbolSummary | Entry,
  iconPath: vscode.ThemeIcon,
): Choice {
  return {
    root,
    target,
    // A label reads `$(name)` as an icon, and a test's name can hold anything.
    label: label.replaceAll('$(', '\\$('),
    iconPath,
    description: `${file}:${line}`,
    // The engine has already matched the text, so the picker must not filter the item out.
    alwaysShow: true,
  };
}

export function symbolChoice(root: Root, symbol: SymbolSummary): Choice {
  return choiceOf(root, symbol.id, symbol, kindIcon(symbol.kind));
}

async function choicesIn(root: Root, text: string, signal: AbortSignal): Promise<Choice[]> {
  const symbols = await root.ask('search', { text, limit: LIMIT }, signal);
  const entries = await root.ask('searchEntries', { text, limit: ENTRY_LIMIT }, signal);
  const groups = [
    symbols.map((symbol) => symbolChoice(root, symbol)),
    entries.map((entry) => choiceOf(root, entry.label, entry, entryIcon(entry.kind))),
  ];
  return (LIKE_AN_ENTRY.test(text) ? groups.reverse() : groups).flat();
}

async function requireSymbols(root: Root): Promise<void> {
  const { files } = await withProgress(root, (signal) => root.ask('index', {}, signal));
  if (files === 0) throw new UserError(`There is no source file in ${root.name} that Blast Radius can index.`);
}

/** Searches as the user types. Rejects as cancelled if nothing is chosen. */
export async function pickSymbol(
  root: Root,
  { title, placeholder, suggestions = [], literal, steps }: PickerOptions,
): Promise<Choice> {
  await requireSymbols(root);
  const picker = Object.assign(vscode.window.createQuickPick<Choice>(), STAYS_OPEN, {
    title,
    placeholder: placeholder ?? 'Type the name of a function, class or type, or a route',
    items: suggestions,
  });
  const searching = new Latest();
  let searched: Promise<void> = Promise.resolve();

  const search = async (text: string): Promise<void> => {
    const signal = searching.start();
    picker.busy = true;
    const found = await choicesIn(root, text, signal);
    const suggested = suggestions.filter(({ label }) => label.toLowerCase().includes(text.toLowerCase()));
    const named = literal?.(text);
    if (named) suggested.unshift(named);
    const isNew = ({ target }: Choice): boolean => !suggested.some((each) => each.target === target);
    picker.items = [...suggested, ...found.filter(isNew)];
    picker.busy = false;
  };

  try {
    return await new Promise<Choice>((resolve, reject) => {
      const update = (text: string): void => {
        searched = search(text.trim()).catch((error: unknown) => void (isCancellation(error) || reject(error)));
      };
      picker.onDidChangeValue(update);
      picker.onDidAccept(async () => {
        // Enter can be pressed before the list for the last keystroke arrives, and must not pick from the previous
        // list.
        const wasBusy = picker.busy;
        await searched;
        // A list that the window has just replaced may have no selection yet.
        const choice = (wasBusy ? undefined : picker.selectedItems[0]) ?? picker.items[0];
        if (choice) resolve(choice);
      });
      picker.onDidHide(() => reject(new vscode.CancellationError()));
      picker.show();
      update('');
    });
  } finally {
    searching.dispose();
    if (steps) steps.push(picker);
    else picker.dispose();
  }
}
