// Asks the editor's definition providers about the sites that the index could only match by name.
import * as vscode from 'vscode';
import type { Place, SymbolId } from '../../graph/model';
import type { Impact } from '../../analysis/impact/model';
import { edgesOf, itemsOf } from '../../view/items';
import { positionOf } from '../workspace/places';
import type { Root } from '../workspace/root';

export interface PossibleSite {
  place: Required<Place>;
  /** The symbols of the result that the name there may mean. */
  candidates: Set<SymbolId>;
}

export type Opinion = 'confirmed' | 'elsewhere' | 'unanswered';

export function possibleSites(impact: Impact): PossibleSite[] {
  const { gaps, nodes, origins } = impact;
  const sites = new Map<string, PossibleSite>();
  const add = (place: Required<Place>, candidate: SymbolId): void => {
    const key = JSON.stringify([place.file, place.line, place.column]);
    if (!sites.has(key)) sites.set(key, { place, candidates: new Set() });
    sites.get(key)?.candidates.add(candidate);
  };
  for (const { file, line, column, possible } of gaps) {
    if (possible && line !== undefined && column !== undefined) add({ file, line, column }, possible.to);
  }
  // Each site is a request to the language server, so only those among the symbols within the node limit are taken.
  const withinLimit = new Set([...origins, ...nodes].map(({ id }) => id));
  for (const { edge, file } of edgesOf(itemsOf(impact).values())) {
    if (edge.confidence !== 'possible' || !withinLimit.has(edge.from) || !withinLimit.has(edge.to)) continue;
    for (const site of edge.sites) add({ file, ...site }, edge.to);
  }
  return [...sites.values()];
}

export async function askLanguageServer(root: Root, site: PossibleSite, signal: AbortSignal): Promise<Opinion> {
  const definitions = await definitionsAt(root.uriOf(site.place.file), positionOf(site.place));
  if (definitions.length === 0) return 'unanswered';
  for (const { uri, range } of definitions) {
    const file = root.pathOf(uri);
    if (file === undefined) continue;
    const at = { file, line: range.start.line + 1, column: range.start.character + 1 };
    const symbol = await root.ask('symbolAt', at, signal);
    if (symbol && site.candidates.has(symbol.id)) return 'confirmed';
  }
  return 'elsewhere';
}

async function definitionsAt(uri: vscode.Uri, position: vscode.Position): Promise<vscode.Location[]> {
  // Opening the document starts its language's extension.
  await vscode.workspace.openTextDocument(uri);
  const found = await vscode.commands.executeCommand<(vscode.Location | vscode.LocationLink)[] | undefined>(
    'vscode.executeDefinitionProvider',
    uri,
    position,
  );
  return (found ?? []).map((each) =>
    'targetUri' in each ? new vscode.Location(each.targetUri, each.targetSelectionRange ?? each.targetRange) : each,
  );
}
