// Decides which edits a card allows. Its scope is some whole files (listed tests, listed files, generated files) and, in
// other files, an `Area`: the listed symbols and the symbols around listed sites. Symbols are named by label, so an area
// holds on both sides of the change however the lines shift.
import type { Comparison } from '../analysis/changes/compare/comparison';
import { editsOf, type Edit, type EditedLine } from '../analysis/changes/compare/edits';
import { roleOf } from '../common/file-roles';
import type { AnalysedChange } from '../analysis/changes/review';
import type { ChangedFile } from '../analysis/changes/compare/sides';
import { isText } from '../analysis/changes/compare/unified-diff';
import type { GraphNode } from '../graph/graph';
import { remember } from '../common/collections';
import { enclosing, labelOf } from '../analysis/symbols/symbols';
import { normalized, placeOf } from './cells';
import { ownerFilesOf, testFileOf } from './contract';
import { EXCLUSIONS } from './layout';
import { holderOf, type Listing } from './listing';
import { rowsOf, type Card } from './read';

export interface EditedFile {
  file: ChangedFile;
  edits: Edit[];
}

/** The changed files that need a card: all but documentation, lock files, and source in which only comments changed. */
export function editedFiles(comparison: Comparison, cardFile: string): Map<string, EditedFile> {
  const edited = new Map<string, EditedFile>();
  for (const file of comparison.files) {
    const role = roleOf(file.path);
    if (file.path === cardFile || role === 'documentation' || role === 'lockFile') continue;
    const edits = isText(file) ? editsOf(comparison, file) : [];
    // Adding or removing a file is an edit even if the file is empty.
    if (!edits.length && (!isText(file) || file.status !== 'modified')) edits.push({ line: 1, added: [], removed: [] });
    if (edits.length) edited.set(file.path, { file, edits });
  }
  return edited;
}

/** A part of one file: some symbols with all that they enclose, and some lines outside symbols. */
export class Area {
  readonly labels = new Set<string>();
  /** Line numbers after the change. */
  readonly lines: number[] = [];
  hasTopLevel = false;

  constructor(
    private readonly comparison: Comparison,
    private readonly path: string,
  ) {}

  addSite(holder: string, line: number): void {
    if (holder) this.labels.add(holder);
    else if (this.comparison.parsed.has(this.path)) this.hasTopLevel = true;
    else this.lines.push(line);
  }

  touches(edit: Edit): boolean {
    return this.isNear(edit) || this.linesOf(edit).some(({ nodes, isImport }) => !isImport && this.holds(nodes));
  }

  /** The first line of the edit that lies outside, with the symbol around it. Imports always count as inside. */
  firstOutside(edit: Edit): { line: number; node: GraphNode | undefined } | undefined {
    if (this.isNear(edit)) return undefined;
    const outside = this.linesOf(edit).find(({ nodes, isImport }) => !isImport && !this.holds(nodes));
    return outside && { line: outside.line, node: outside.nodes.at(-1) };
  }

  private isNear({ line, added }: Edit): boolean {
    return this.lines.some((each) => each >= line - 1 && each <= (added.at(-1)?.line ?? line) + 1);
  }

  private holds(nodes: readonly GraphNode[]): boolean {
    return nodes.length ? nodes.some((node) => this.labels.has(labelOf(node))) : this.hasTopLevel;
  }

  private linesOf({ line, added, removed }: Edit): (EditedLine & { nodes: GraphNode[] })[] {
    const around = (side: 'before' | 'after', at: number): GraphNode[] =>
      enclosing(this.comparison[side].graph.nodesIn(this.path), at);
    if (!added.length && !removed.length) return [{ line, isImport: false, nodes: around('after', line) }];
    return [
      ...added.map((each) => ({ ...each, nodes: around('after', each.line) })),
      ...removed.map((each) => ({ ...each, line, nodes: around('before', each.line) })),
    ];
  }
}

export class Scope {
  private readonly wholeFiles = new Set<string>();
  private readonly areas = new Map<string, Area>();

  constructor(
    card: Card,
    { symbols, listed }: Listing,
    private readonly change: AnalysedChange,
  ) {
    for (const { id, before, after } of symbols) {
      if (!before && !after) this.wholeFiles.add(id);
      for (const node of [before, after]) {
        if (node?.parent) this.areaOf(node.symbol.file).labels.add(labelOf(node));
        else if (node) this.wholeFiles.add(node.symbol.file);
      }
    }
    for (const { row, section, file, line, lineNow, holder, isNoise } of listed) {
      if (normalized(row.get('reason')) === EXCLUSIONS.generated) this.wholeFiles.add(file);
      else if (section === 'sites' && isNoise) this.areaOf(file).lines.push(lineNow ?? line);
      else if (section === 'sites') this.areaOf(file).addSite(holder, lineNow ?? line);
    }
    for (const row of rowsOf(card, 'contract')) {
      const { file, line } = placeOf(row.get('site'))!;
      this.areaOf(file).addSite(holderOf(row, change), line);
      for (const owner of ownerFilesOf(row)) this.wholeFiles.add(owner);
    }
    for (const row of rowsOf(card, 'tests')) this.wholeFiles.add(testFileOf(row));
  }

  /** One place for each symbol that was edited outside the scope. */
  outside({ file: { path }, edits }: EditedFile): { line: number; node: GraphNode | undefined }[] {
    if (this.wholeFiles.has(path)) return [];
    const area = this.areas.get(path);
    const stranger = new Area(this.change.comparison, path);
    const places = edits.flatMap((edit) =>
      area ? (area.firstOutside(edit) ?? []) : (stranger.firstOutside(edit) ?? { line: edit.line, node: undefined }),
    );
    return places.filter(
      (place, index) => places.findIndex(({ node }) => node?.symbol.id === place.node?.symbol.id) === index,
    );
  }

  private areaOf(path: string): Area {
    return remember(this.areas, path, () => new Area(this.change.comparison, path));
  }
}
