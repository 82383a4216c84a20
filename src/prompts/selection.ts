// Which parts of a subgraph get their share of the budget, and in which order.
import type { Broken, ChangeReview } from '../analysis/changes/model';
import { append, isDefined, remember } from '../common/collections';
import type { GraphNode } from '../graph/graph';
import type { SymbolId } from '../graph/model';
import type { Impact, ImpactNode } from '../analysis/impact/model';
import { isCallable, labelOf } from '../analysis/symbols/symbols';
import type { Snapshot } from '../indexing/snapshot';
import type { FileDiff } from './diff-section';
import { codeLines, linesAround, signatureLines, stepNote, wholeLines } from './excerpts';
import { quoted } from './fence';
import type { Detail, PackedContext, PackOptions } from './model';
import type { Packer, Piece } from './packing';
import type { LeftOut } from './prompt';

export interface Subject {
  /** What the model is asked to do. */
  task: string;
  impact: Impact | ChangeReview;
  /** The diffs of a change. They replace the source of the seeds, which may have been deleted. */
  diffs?: readonly FileDiff[];
  broken?: readonly Broken[];
  /** Seeds of a change that are there before and after it. A diff shows only a part of each. */
  edited?: readonly SymbolId[];
  /** The steps of a chain matter alike, so each is packed as a direct dependent is. */
  isChain?: boolean;
}

export interface SymbolPiece extends Piece {
  node?: GraphNode;
  hasSites?: boolean;
}

/** The share of an origin that does not fit whole, so that its dependents are still seen. */
export const ORIGIN_SHARE = 0.6;
/** Less room than this holds no further symbol, so its file need not be read. */
const LEAST_ROOM = 12;

export class Selection {
  /** The seeds whose source is to be shown. */
  readonly seeds: GraphNode[];
  private readonly edited: GraphNode[];
  private readonly pins: GraphNode[];
  private readonly excluded: ReadonlySet<SymbolId>;
  /** The subgraph's nodes, best first, without those that the user excluded. */
  private readonly nodes: ImpactNode[];
  private readonly sitesOfSeeds = new Map<SymbolId, number[]>();
  private readonly notes = new Map<ImpactNode, string>();

  constructor(
    private readonly snapshot: Snapshot,
    private readonly subject: Subject,
    { pinned = [], excluded = [] }: PackOptions,
    private readonly packer: Packer<SymbolPiece>,
  ) {
    const { seeds, nodes, edges } = subject.impact;
    const isSeed = new Set(seeds);
    const lookUp = (ids: readonly SymbolId[]): GraphNode[] =>
      ids.map((id) => snapshot.graph.node(id)).filter(isDefined);
    this.excluded = new Set(excluded);
    const wanted = (id: SymbolId): boolean => !this.excluded.has(id);
    this.seeds = subject.diffs ? [] : lookUp(seeds.filter(wanted));
    this.edited = lookUp(subject.edited?.filter(wanted) ?? []).filter(isCallable);
    // A symbol stays pinned when the depth slider drops it from the subgraph, but the prompt then leaves it out.
    const inSubgraph = new Set([
      ...[...this.seeds, ...this.edited].map((seed) => seed.symbol.id),
      ...nodes.map(({ id }) => id),
    ]);
    this.pins = lookUp([...new Set(pinned)].filter((id) => wanted(id) && inSubgraph.has(id)));
    this.nodes = nodes.filter(({ id }) => wanted(id)).sort((a, b) => b.score - a.score);
    // An excluded member must not come back with the body of its class.
    for (const node of lookUp(excluded)) if (node.parent) packer.withhold(node.file.path, wholeLines(node));
    for (const { from, to, sites } of edges) {
      if (isSeed.has(to)) for (const { line } of sites) append(this.sitesOfSeeds, from, line);
    }
  }

  fill(): void {
    const { isChain, impact, broken = [] } = this.subject;
    const dependents = this.nodes.filter(({ direction }) => direction === 'dependent');
    const direct = dependents.filter((node) => isChain || (!node.isTest && this.isDirect(node)));
    const tests = dependents.filter((node) => node.isTest);

    this.addSeeds();
    for (const pin of this.pins) this.addWhole(pin);
    for (const { file, line } of broken) this.packer.offer({ file, lines: [line] });
    // Every call is added before any gets its surrounding lines, as a missing caller misleads more than a terse one.
    this.each(direct, (node) => this.addSites(node, false));
    this.addPossibleSites(impact);
    this.each(direct, (node) => this.addSites(node, true));
    this.each(tests, (node) => this.addSites(node, false));
    this.each(this.nodes, (node) => this.addSignature(node));
    for (const seed of this.outermostSeeds()) {
      if (this.packer.room >= LEAST_ROOM) this.packer.offerStart({ file: seed.file.path, lines: codeLines(seed) });
    }
    for (const node of this.edited) this.addWhole(node);
    const shown = new Set(this.packer.pieces.map(({ node }) => node));
    this.each(this.nodes, (step) => {
      const node = this.snapshot.graph.node(step.id)!;
      if (node.parent && shown.has(node)) this.addWhole(node, step);
    });
  }

  /** @param wholeDiffs The files whose seeds the diff shows. */
  included(wholeDiffs?: ReadonlySet<string>): PackedContext['included'] {
    const details = new Map<SymbolId, Detail>();
    for (const { id, file } of this.subject.impact.origins) if (wholeDiffs?.has(file)) details.set(id, 'full');
    for (const seed of this.seeds) if (this.isWhole(seed)) details.set(seed.symbol.id, 'full');
    for (const { node, hasSites } of this.packer.pieces) {
      const known = node && details.get(node.symbol.id);
      if (!node || known === 'full' || known === 'sites') continue;
      details.set(node.symbol.id, this.isWhole(node) ? 'full' : hasSites ? 'sites' : 'signature');
    }
    return Array.from(details, ([id, detail]) => ({ id, detail }));
  }

  leftOut(): LeftOut {
    const shown = new Set(this.packer.pieces.map(({ node }) => node?.symbol.id));
    const unfitted = new Map(this.nodes.filter(({ id }) => !shown.has(id)).map((node) => [node.id, node]));
    const isCut = (node: GraphNode): boolean => !this.isWhole(node, true);
    const { seeds, nodes } = this.subject.impact;
    return {
      cutOrigins: this.outermostSeeds().filter(isCut).map(labelOf),
      cutPins: this.pins.filter(isCut).map(labelOf),
      unfitted: Array.from(unfitted.values(), ({ label }) => label),
      directUnfitted: this.nodes.filter((node) => !shown.has(node.id) && this.isDirect(node)).length,
      excluded: new Set([...seeds, ...nodes.map(({ id }) => id)].filter((id) => this.excluded.has(id))).size,
    };
  }

  private outermostSeeds(): GraphNode[] {
    const isSeed = new Set(this.seeds);
    return this.seeds.filter((seed) => !isSeed.has(seed.parent!));
  }

  private addSeeds(): void {
    const { packer } = this;
    const outermost = this.outermostSeeds();
    const isOutermost = new Set(outermost);
    const pieceOf = (node: GraphNode, lines: number[]): SymbolPiece => ({
      node,
      file: node.file.path,
      lines,
      note: isOutermost.has(node) ? `${node.parent ? quoted(labelOf(node)) : 'this file'} is the origin` : undefined,
    });
    if (packer.offerAll(outermost.map((seed) => pieceOf(seed, wholeLines(seed))))) return;

    const floor = packer.room * (1 - ORIGIN_SHARE);
    // If there are many members, the most used come first.
    const weight = (seed: GraphNode): number =>
      seed.parent && isOutermost.has(seed) ? Number.MAX_SAFE_INTEGER : seed.incoming.length;
    for (const seed of this.seeds.toSorted((a, b) => weight(b) - weight(a))) {
      // The first signature may take all the room: a prompt without it would be of no use.
      const limit = packer.pieces.length ? packer.room - floor : packer.room;
      if (limit < LEAST_ROOM) break;
      const lines = signatureLines(seed, packer.source(seed.file.path));
      if (!packer.offer(pieceOf(seed, lines), limit)) packer.offer(pieceOf(seed, lines.slice(0, 1)), limit);
    }
    for (const seed of outermost) {
      if (packer.room - floor >= LEAST_ROOM) packer.offerStart(pieceOf(seed, codeLines(seed)), packer.room - floor);
    }
  }

  private addWhole(node: GraphNode, step = this.nodes.find(({ id }) => id === node.symbol.id)): void {
    this.packer.offer({ node, file: node.file.path, lines: wholeLines(node), note: step && this.noteOf(step) });
  }

  private addSites(step: ImpactNode, withSurroundings: boolean): void {
    const node = this.snapshot.graph.node(step.id)!;
    const { file } = step;
    const sites = [...step.sites.map(({ line }) => line), ...(this.sitesOfSeeds.get(step.id) ?? [])];
    const source = this.packer.source(file);
    const lines = withSurroundings
      ? [...signatureLines(node, source), ...linesAround(node, sites, source)]
      : [...(node.parent ? [step.line] : []), ...sites];
    this.packer.offer({ node, file, lines, hasSites: true, note: this.noteOf(step) });
  }

  /** An unresolved use of a seed's name may be one more direct dependent. Its line lets the model judge. */
  private addPossibleSites({ gaps, seeds }: Impact): void {
    const isSeed = new Set(seeds);
    for (const { file, line, possible } of gaps) {
      if (!line || !possible || !isSeed.has(possible.to) || this.packer.room < LEAST_ROOM) continue;
      const note = `${quoted(this.labelOf(possible.from))} may use ${quoted(this.labelOf(possible.to))} (unconfirmed)`;
      if (!this.excluded.has(possible.from)) this.packer.offer({ file, lines: [line], note });
    }
  }

  private addSignature(step: ImpactNode): void {
    const node = this.snapshot.graph.node(step.id)!;
    const { file, sites } = step;
    // A file has no signature. Its sites are shown instead or, if it is imported, its first line.
    const ownSites = sites.filter((site) => site.file === file).map(({ line }) => line);
    const lines = node.parent ? signatureLines(node, this.packer.source(file)) : [ownSites[0] ?? 1];
    this.packer.offer({ node, file, lines, note: this.noteOf(step) });
  }

  private each(nodes: readonly ImpactNode[], add: (node: ImpactNode) => void): void {
    for (const node of nodes) if (this.packer.room >= LEAST_ROOM) add(node);
  }

  private isDirect({ id, direction, depth }: ImpactNode): boolean {
    return direction === 'dependent' && (depth === 1 || this.sitesOfSeeds.has(id));
  }

  /** @param butExcluded What the user excluded does not count as missing. */
  private isWhole(node: GraphNode, butExcluded = false): boolean {
    const { path } = node.file;
    if (!this.packer.has(path, node.symbol.line)) return false;
    const length = this.packer.source(path)!.length;
    const isThere = (line: number): boolean =>
      this.packer.has(path, line) || (butExcluded && this.packer.withholds(path, line));
    return wholeLines(node).every((line) => line > length || isThere(line));
  }

  private noteOf(step: ImpactNode): string {
    return remember(this.notes, step, () => stepNote(step, (id) => this.labelOf(id)));
  }

  private labelOf(id: SymbolId): string {
    const node = this.snapshot.graph.node(id);
    return node ? labelOf(node) : id;
  }
}
