// What a command is about: its argument, the symbol under the cursor, or one that the user picks.
import * as vscode from 'vscode';
import { UserError } from '../../common/errors';
import type { SymbolSummary } from '../../analysis/impact/model';
import { TreeNode } from '../views/row-tree';
import { withProgress } from '../workspace/progress';
import type { Root } from '../workspace/root';
import type { Roots } from '../workspace/roots';
import { cursorOf, type SymbolArgument } from '../workspace/symbols';
import { pickSymbol, symbolChoice, type Choice } from './symbol-picker';

export interface Targets {
  root: Root;
  targets: string[];
}

export async function symbolUnderCursor(roots: Roots): Promise<{ root: Root; symbol: SymbolSummary } | undefined> {
  const cursor = cursorOf(roots);
  if (!cursor) return undefined;
  const { root, at } = cursor;
  const symbol = await withProgress(root, (signal) => root.ask('symbolAt', at, signal));
  return symbol && { root, symbol };
}

/**
 * While a tree is redrawn, VS Code passes `undefined` for a row. Falling back on the cursor would pick the wrong
 * symbol.
 */
export function refuseLostRow(args: unknown[]): void {
  if (args.length > 0 && args[0] === undefined)
    throw new UserError('The list was being redrawn. Choose the row again.');
}

export async function resolveTargets(roots: Roots, args: unknown[], title: string): Promise<Targets> {
  const whole = roots.require();
  refuseLostRow(args);
  const given = fromArguments(roots, args);
  if (given) return given;
  const under = await symbolUnderCursor(roots);
  if (under) return { root: under.root, targets: [under.symbol.id] };

  const cursor = cursorOf(roots);
  const suggestions = cursor ? await symbolsOfFile(cursor.root, cursor.at.file) : [];
  const { root, target } = await pickSymbol(whole, { title, suggestions });
  return { root, targets: [target] };
}

/** The first end of a path: the row whose menu was used, or a choice that offers the symbol under the cursor first. */
export async function pickStart(
  roots: Roots,
  args: unknown[],
  pick: (suggestions: Choice[]) => Promise<Choice>,
): Promise<{ root: Root; target: string }> {
  const given = fromArguments(roots, args);
  if (given?.targets[0] !== undefined) return { root: given.root, target: given.targets[0] };
  const under = await symbolUnderCursor(roots);
  return pick(under ? [symbolChoice(under.root, under.symbol)] : []);
}

async function symbolsOfFile(root: Root, file: string): Promise<Choice[]> {
  const declared = await root.ask('outline', { file });
  const itself = declared.length > 0 ? await root.ask('symbols', { ids: [file] }) : [];
  return [...itself, ...declared].map((symbol) => symbolChoice(root, symbol));
}

export function fromArguments(roots: Roots, [first, second]: unknown[]): Targets | undefined {
  if (first instanceof TreeNode)
    return first.row.symbol ? { root: first.root, targets: [first.row.symbol] } : undefined;
  if (typeof first === 'string') return { root: roots.require(), targets: [first] };
  if (isSymbolArgument(first)) {
    const root = roots.get(first.root);
    return root && { root, targets: [first.target] };
  }
  if (!(first instanceof vscode.Uri)) return undefined;
  // The editor's menu passes its document, but means the cursor. Only the explorer's menu also passes a selection.
  if (Array.isArray(second)) return fromUris(roots, second.length > 0 ? (second as vscode.Uri[]) : [first]);
  const isActive = first.toString() === vscode.window.activeTextEditor?.document.uri.toString();
  return isActive ? undefined : fromUris(roots, [first]);
}

function isSymbolArgument(value: unknown): value is SymbolArgument {
  const { root, target } = (value ?? {}) as Partial<SymbolArgument>;
  return typeof root === 'string' && typeof target === 'string';
}

function fromUris(roots: Roots, uris: vscode.Uri[]): Targets {
  const targets = uris.map((uri) => {
    const found = roots.locate(uri);
    if (!found) throw new UserError(`${uri.fsPath} is not in a folder of this workspace.`);
    return found.file;
  });
  return { root: roots.require(), targets };
}
