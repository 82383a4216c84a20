// The rows that every tree is made of.
import path from 'node:path';
import * as vscode from 'vscode';
import { groupBy } from '../../common/collections';
import { withEditorSteps } from '../../common/next-steps';
import type { EntryKind } from '../../graph/rows';
import type { Place, SymbolKind } from '../../graph/model';
import type { Entry, ImpactGap, ImpactNode, SymbolSummary, Widening } from '../../analysis/impact/model';
import { labelOfId, shortPath } from '../../view/labels';
import { counted, entryCount, pathCaveat, stepVerb, WIDENED, type ShownEntries } from '../../analysis/wording';
import { formatNumber } from '../../view/words';
import type { Row } from './row-tree';

/** Up to this many gaps are shown expanded. */
const FEW_GAPS = 8;
/** A longer list would push the other headings out of sight. */
export const MOST_ROWS_OPEN = 25;
/** A hub has thousands of dependents at one depth, and nobody scrolls through them. */
const MOST_ROWS = 300;

const ENTRY_ICONS: Record<EntryKind, string> = {
  route: 'globe',
  page: 'browser',
  job: 'watch',
  command: 'terminal',
  event: 'zap',
};

const CONFIDENCE_MEANINGS = {
  likely: 'Likely: the link is inferred, and not certain.',
  possible: 'Possible: only the name matches.',
};

export const entryIcon = (kind: EntryKind): vscode.ThemeIcon => new vscode.ThemeIcon(ENTRY_ICONS[kind]);

export function kindIcon(kind: SymbolKind): vscode.ThemeIcon {
  switch (kind) {
    case 'suite':
    case 'test':
      return icon('beaker', 'charts.green');
    case 'enum':
      return icon('symbol-enum', 'symbolIcon.enumeratorForeground');
    case 'type':
      return icon('symbol-type-parameter', 'symbolIcon.typeParameterForeground');
    default:
      return icon(`symbol-${kind}`, `symbolIcon.${kind}Foreground`);
  }
}

export function icon(id: string, color?: string): vscode.ThemeIcon {
  return new vscode.ThemeIcon(id, color === undefined ? undefined : new vscode.ThemeColor(color));
}

/** The side bar is narrow, so most of the path is left to the tooltip. */
export function shortPlace({ file, line }: Place): string {
  return `${shortPath(file)}:${line}`;
}

function placeOf({ file, line, column }: Place): Place {
  return { file, line, column };
}

/** A heading with a count, or no row at all if there is nothing under it. */
export function group(label: string, children: Row[], options: Partial<Row> & { size?: number } = {}): Row[] {
  const { size = children.length, ...rest } = options;
  return children.length ? [{ key: label, label, description: formatNumber(size), children, ...rest }] : [];
}

/** The first rows of a long list, and one that counts the rest. */
export function capped<T>(items: readonly T[], noun: string, rowOf: (item: T) => Row): Row[] {
  const rows = items.slice(0, MOST_ROWS).map((item) => rowOf(item));
  if (items.length <= MOST_ROWS) return rows;
  return [
    ...rows,
    { key: 'more', label: `and ${counted(items.length - MOST_ROWS, `more ${noun}`)}`, icon: icon('ellipsis') },
  ];
}

export function fileRow(file: string, line = 1): Row {
  const { base, dir } = path.posix.parse(file);
  return {
    key: file,
    label: base,
    description: dir,
    tooltip: file,
    icon: vscode.ThemeIcon.File,
    place: { file, line },
  };
}

export function siteRow(site: Place, label?: string): Row {
  const where = `${site.file}:${site.line}`;
  return {
    key: `${where}:${site.column}`,
    label: label ?? shortPlace(site),
    description: label === undefined ? path.posix.parse(site.file).dir : shortPlace(site),
    tooltip: label === undefined ? where : `${label}\n${where}`,
    place: placeOf(site),
  };
}

export function symbolRow(symbol: SymbolSummary, description = shortPlace(symbol)): Row {
  return {
    key: symbol.id,
    // The suites around a test would fill the row before its title starts.
    label: symbol.kind === 'test' && /\s/.test(symbol.name) ? symbol.name : symbol.label,
    description,
    tooltip: `${symbol.signature || symbol.label}\n${symbol.file}:${symbol.line}`,
    icon: symbol.kind === 'file' ? vscode.ThemeIcon.File : kindIcon(symbol.kind),
    place: placeOf(symbol),
    symbol: symbol.id,
  };
}

/** A click goes to the use; a symbol with several uses lists them. */
export function nodeRow(node: ImpactNode): Row {
  const site = node.sites[0] ?? node;
  const [user, used] = node.direction === 'dependent' ? [node.id, node.through ?? node.via] : [node.via, node.id];
  const confidence = node.confidence === 'exact' ? [] : [node.confidence];
  const meaning = node.confidence === 'exact' ? '' : `\n${CONFIDENCE_MEANINGS[node.confidence]}`;
  const row = symbolRow(node, [...confidence, shortPlace(site)].join(' · '));
  const declaration = { ...siteRow(node, 'Declaration'), key: 'declaration' };
  const uses = node.sites.length > 1 ? node.sites.map((each) => siteRow(each)) : [];
  return {
    ...row,
    tooltip: `${row.tooltip}\n${labelOfId(user)} ${stepVerb(node)} ${labelOfId(used)}${meaning}`,
    place: placeOf(site),
    children: uses.length ? [...uses, declaration] : [],
  };
}

/** A click opens the handler. */
function entryRow(entry: Entry): Row {
  const { kind, id, file, line } = entry;
  const label = entry.label + pathCaveat(entry);
  return {
    key: `${entry.label}\n${id}`,
    label,
    description: `${labelOfId(id)} · ${shortPlace(entry)}`,
    tooltip: `${label}\n${labelOfId(id)}, ${file}:${line}`,
    icon: entryIcon(kind),
    place: { file, line },
    symbol: id,
  };
}

export function entryRows(reached: ShownEntries): Row[] {
  return group('Entry points', reached.entries.map(entryRow), {
    description: entryCount(reached),
    tooltip: 'The routes, pages, jobs, commands and event handlers that it reaches, at any depth',
    icon: icon('plug'),
    expanded: reached.entries.length <= MOST_ROWS_OPEN,
  });
}

/** A reason, which opens its place if it has one. */
export function reasonRow({ file, line, reason }: Widening): Row {
  const label = plain(reason);
  if (file === undefined) return { key: label, label };
  if (line !== undefined) return siteRow({ file, line }, label);
  return { key: file, label, description: shortPath(file), tooltip: `${label}\n${file}`, place: { file, line: 1 } };
}

export function widenedRows(widened: readonly Widening[]): Row[] {
  return group('Why widened', widened.map(reasonRow), { icon: icon('info'), tooltip: WIDENED });
}

export function gapRows(gaps: ImpactGap[]): Row[] {
  const kinds = [...groupBy(gaps, ({ summary }) => summary)].map(([summary, places]): Row => {
    const children = places.map(({ file, line, column, reason, count }) => {
      const row = line === undefined ? fileRow(file) : siteRow({ file, line, column });
      const more = count && count > 1 ? `, and ${counted(count - 1, 'more place')}` : '';
      return { ...row, description: plain(reason) + more, tooltip: `${row.tooltip}\n${plain(reason)}${more}` };
    });
    return { key: summary, label: plain(summary), children, expanded: gaps.length <= FEW_GAPS };
  });
  return group('Gaps', kinds, {
    icon: icon('question', 'problemsWarningIcon.foreground'),
    tooltip: 'Places where the answer may be incomplete',
    expanded: true,
  });
}

/** The engine quotes names as Markdown does, which a tree cannot render, and words its advice for the command line. */
export function plain(text: string): string {
  return withEditorSteps(text).replace(/`([^`]+)`/g, '$1');
}
