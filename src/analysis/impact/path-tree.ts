// The whole of a walk in a compact form, for the panel. `Impact.nodes` stops at the node limit, and a picture that was
// folded from it would lack columns and have wrong counts. The path tree has every symbol within the depth, each with the
// last step of its shortest path, at a fraction of the size: symbols are grouped by file, and refer to each other by position.
// The other edges, which are given only among the symbols within the node limit, refer to them in the same way.
//
// A symbol's group depends only on the levels before it. So the groups are kept, and a step of the slider makes one level.
import { remember } from '../../common/collections';
import { compareText } from '../../common/order';
import type { GraphNode } from '../../graph/graph';
import { confidenceOf, edgeKindOf, INDIRECT } from '../../graph/packed/bits';
import { compareNodes, isTestCode } from '../symbols/symbols';
import { sitesAt } from '../walk/steps';
import type { Reach, Side, Walk } from '../walk/walk';
import { edgeDetails, stepDetails, type Arrow } from './describe';
import { nameIn, type CrossEdge, type PathGroup, type PathRow } from './path-rows';

function rowOf(reach: Reach, parent: number): PathRow {
  const { node, score, bits, where } = reach;
  const { id, file, kind, name, line, column } = node.symbol;
  const idInFile = id.slice(file.length);
  const isTest = isTestCode(node) ? 1 : 0;
  const step = [edgeKindOf(bits), confidenceOf(bits), sitesAt(node.graph, where)] as const;
  const row: PathRow = [idInFile, kind, line, column, isTest, Number(score.toPrecision(4)), parent, ...step];
  const rare = { ...stepDetails(reach), ...(idInFile && name !== nameIn(idInFile) && { name }) };
  if (Object.keys(rare).length) row.push(rare);
  return row;
}

/** The tree of one walk, as deep as it has been asked for. */
export class PathTree {
  private readonly levels: PathGroup[][] = [];
  /** By slot. */
  private readonly positions = new Map<number, number>();
  /** By position. A seed has none. */
  private readonly rows: PathRow[] = [];
  /** By depth, how many positions are taken. */
  private readonly sizes: number[];

  constructor(private readonly walk: Walk) {
    for (const { node } of walk.level(0)) this.positions.set(node.slot, this.positions.size);
    this.sizes = [this.positions.size];
  }

  groups(depth: number): PathGroup[] {
    while (this.levels.length < depth) this.deepen();
    return this.levels.slice(0, depth).flat();
  }

  /** Those of the arrows that join two symbols of this depth's tree, apart from its own steps and those between seeds. */
  crossEdges(side: Side, depth: number, arrows: readonly Arrow[]): CrossEdge[] {
    while (this.levels.length < depth) this.deepen();
    const size = this.sizes[depth]!;
    const positionOf = ({ slot }: GraphNode): number => this.positions.get(slot) ?? Infinity;
    const edges: CrossEdge[] = [];
    for (const arrow of arrows) {
      const { from, to, bits, where } = arrow;
      const [outer, inner] = (side === 'dependent' ? [from, to] : [to, from]).map(positionOf) as [number, number];
      const row = this.rows[outer];
      if (!row || outer >= size || inner >= size) continue;
      const [, , , , , , parent, relation] = row;
      const kind = edgeKindOf(bits);
      if (parent === inner && relation === kind) continue;
      const edge: CrossEdge = [side, outer, inner, kind, confidenceOf(bits), sitesAt(from.graph, where)];
      const rare = edgeDetails(arrow);
      if (Object.keys(rare).length) edge.push(rare);
      edges.push(edge);
    }
    return edges.sort((a, b) => a[1] - b[1] || a[2] - b[2] || compareText(a[3], b[3]));
  }

  /**
   * Continues the tree of this depth along some paths of another walk from the same seeds.
   * Gives the groups to append, and the position of each path's end.
   */
  extendedTo(depth: number, ends: Iterable<Reach>): { groups: PathGroup[]; positions: Map<GraphNode, number> } {
    while (this.levels.length < depth) this.deepen();
    const size = this.sizes[depth]!;
    const groups: PathGroup[] = [];
    const positions = new Map<GraphNode, number>();
    const place = (reach: Reach): number =>
      remember(positions, reach.node, () => {
        const known = this.positions.get(reach.node.slot) ?? Infinity;
        if (known < size) return known;
        const rows = [rowOf(reach, place(reach.via!))];
        return (
          size -
          1 +
          groups.push({ side: reach.side, hop: reach.depth, file: reach.node.file.path, rows, isBeyond: true })
        );
      });
    for (const end of ends) place(end);
    return { groups, positions };
  }

  private deepen(): void {
    const hop = this.levels.length + 1;
    const fresh = this.walk.within(hop).filter(({ node }) => !this.positions.has(node.slot));
    const groups: PathGroup[] = [];
    for (const reach of fresh.sort((a, b) => compareNodes(a.node, b.node))) {
      const file = reach.node.file.path;
      if (groups.at(-1)?.file !== file) groups.push({ side: reach.side, hop, file, rows: [] });
      const row = rowOf(reach, this.positions.get(reach.via!.node.slot)!);
      groups.at(-1)!.rows.push(row);
      this.rows[this.positions.size] = row;
      this.positions.set(reach.node.slot, this.positions.size);
    }
    this.levels.push(groups);
    this.sizes.push(this.positions.size);
  }
}

const trees = new WeakMap<Walk, PathTree>();

export function pathTreeOf(walk: Walk): PathTree {
  return remember(trees, walk, () => new PathTree(walk));
}

/** A shortest path to each of these nodes that the walk finds, at any depth. A path that ends in an indirect step is none. */
export function pathsTo(walk: Walk, nodes: Iterable<GraphNode>): Reach[] {
  const wanted = new Set(nodes);
  const found: Reach[] = [];
  for (let depth = 0; wanted.size && walk.level(depth).length; depth++) {
    const arrivals = walk.level(depth).filter(({ node, bits }) => wanted.has(node) && !(bits & INDIRECT));
    // The order within a level depends on the history of edits.
    arrivals.sort((a, b) => compareNodes(a.node, b.node) || b.score - a.score || a.bits - b.bits);
    for (const reach of arrivals) if (wanted.delete(reach.node)) found.push(reach);
  }
  return found;
}
