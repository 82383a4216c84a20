// What the rules of frameworks explain of a symbol's exposure. graph/explained.ts has the rows that are read here.
//
// An explained cause has been replaced by edges or by an entry point, so it leaves no radius open. Only answers that take
// those entry points into account may rely on this. `path` and `flow` do not: any code may send a request that no rule reads.
import { append, groupBy, remember } from '../../common/collections';
import { Explained, FOR_OUTSIDE_ROUTES } from '../../graph/explained';
import type { Graph, GraphNode } from '../../graph/graph';
import { toSites, type SymbolId } from '../../graph/model';
import { HANDED } from '../../graph/packed/bits';
import type { PackedFile } from '../../graph/packed/packed-file';
import { perGraph } from '../../graph/per-graph';
import { CHANNELS, type Channel, type JoinRow } from '../../graph/rows';
import { allEntries } from '../entries/all';
import { subclassesOf } from '../symbols/relations';
import { isTestCode } from '../symbols/symbols';

interface ExplainingRow extends JoinRow {
  /** The line and the column, with a comma between them. */
  site: string;
}

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const rowsByFile = new WeakMap<PackedFile, ExplainingRow[]>();

function explainingRowsIn(file: PackedFile): ExplainingRow[] {
  return remember(rowsByFile, file, () => {
    const rows: ExplainingRow[] = [];
    for (const channel of file.isTest ? [] : CHANNELS) {
      const table = file.rowsIn(channel);
      for (let position = 0; position < table.count; position++) {
        if (table.roleAt(position) === 'explains')
          rows.push({ ...table.joinRowAt(position), site: String(table.sitesAt([position])) });
      }
    }
    return rows;
  });
}

export class Explanations {
  private readonly rows = new Map<GraphNode, ExplainingRow[]>();
  /** The rows of a symbol by the symbol that makes them. A function that thousands of routes call has as many rows. */
  private readonly rowsByMaker = new Map<GraphNode, Map<SymbolId, ExplainingRow[]>>();
  private readonly handlers = new Set<GraphNode>();
  private readonly handlerClasses = new Set<GraphNode>();
  private readonly holders = new Set<SymbolId>();
  private readonly servedClasses = new Map<GraphNode, boolean>();

  /** Whether what is explained of a class is thereby explained of its members too. */
  readonly passesOnToMembers: boolean = false;

  constructor(private readonly graph: Graph) {
    if (!CHANNELS.some((channel) => this.counts(channel))) return;
    for (const row of graph.files().flatMap(explainingRowsIn)) {
      const node = this.counts(row.channel, row.targetKey) && graph.node(row.owner);
      if (node) append(this.rows, node, row);
    }
    for (const { channel, handler, handlerClass, isInline, holders } of allEntries(graph)) {
      if (!this.counts(channel)) continue;
      for (const holder of holders) this.holders.add(holder);
      if (!isInline) this.handlers.add(graph.node(handler)!);
      const type = handlerClass !== undefined && graph.node(handlerClass);
      if (type) this.handlerClasses.add(type);
    }
  }

  /** Which explanations are taken into account. It is asked during construction, so it must read no field. */
  protected counts(_channel: Channel, targetKey?: string): boolean {
    return targetKey !== FOR_OUTSIDE_ROUTES;
  }

  get isEmpty(): boolean {
    return !this.rows.size;
  }

  /** @param from For a handover, the symbol that makes it. */
  has(node: GraphNode, what: Explained, from?: GraphNode): boolean {
    return !!(from ? this.rowsMadeBy(from, node) : this.rows.get(node))?.some(({ key }) => key === what);
  }

  private rowsMadeBy(from: GraphNode, node: GraphNode): ExplainingRow[] {
    const rows = this.rows.get(node);
    const byMaker = rows && remember(this.rowsByMaker, node, () => groupBy(rows, (row) => row.from));
    return byMaker?.get(from.symbol.id) ?? [];
  }

  /** The symbols of which this is explained. */
  all(what: Explained): GraphNode[] {
    return [...this.rows.keys()].filter((node) => this.has(node, what));
  }

  /**
   * Whether a string that spells a symbol's name stands in a table of entry points, where it is a path or a route's name,
   * or in a class whose strings are data.
   */
  isKeyIn(from: GraphNode, named: GraphNode): boolean {
    if (from.symbol.kind === 'field' && this.has(from.parent!, Explained.Data)) return true;
    return this.holders.has(from.symbol.id) && (from.symbol.kind === 'variable' || this.isHandler(named));
  }

  runsForOutsideRoutes(node: GraphNode): boolean {
    return !!this.rows.get(node)?.some(({ targetKey }) => targetKey === FOR_OUTSIDE_ROUTES);
  }

  isHandler(node: GraphNode): boolean {
    return this.handlers.has(node);
  }

  isHandlerClass(node: GraphNode): boolean {
    return this.handlerClasses.has(node);
  }

  /** Whether all that an edge does is to register its target for entry points. Its source then does not run that target. */
  isRegistration(edge: number): boolean {
    const { graph } = this;
    const { edges } = graph;
    if (!(edges.edgeBits[edge]! & HANDED)) return false;
    const to = graph.nodeAt(edges.to[edge]!);
    if (!this.rows.has(to)) return false;
    const registering = this.rowsMadeBy(graph.nodeAt(edges.from[edge]!), to).filter(
      ({ key, targetKey }) => key === Explained.Handover && targetKey !== '',
    );
    const sites = new Set(registering.map(({ site }) => site));
    return toSites(edges.sitesOf(edge)).every(({ line, column }) => sites.has(`${line},${column}`));
  }

  /**
   * Whether the class's members run only for entry points: it and its subclasses serve them, or are mere bases of
   * classes that do, and no other product code has one of these classes.
   */
  isServed(type: GraphNode): boolean {
    if (this.has(type, Explained.Base)) return true;
    if (!this.handlerClasses.size) return false;
    return remember(this.servedClasses, type, () => {
      const family = new Set([type, ...subclassesOf(type).keys()].filter((each) => !isTestCode(each)));
      const isInside = (node: GraphNode | undefined): boolean => !!node && (family.has(node) || isInside(node.parent));
      const isUsedOtherwise = ({ slot }: GraphNode): boolean => {
        const { edges } = this.graph;
        return edges.listOf(edges.incoming, slot).some((edge) => {
          const { kind, from } = this.graph.linkAt(edge);
          return (
            kind !== 'imports' &&
            kind !== 'triggers' &&
            !isTestCode(from) &&
            !isInside(from) &&
            !this.isRegistration(edge)
          );
        });
      };
      const hasSubclass = (each: GraphNode): boolean => [...subclassesOf(each).keys()].some((sub) => family.has(sub));
      return [...family].every(
        (each) => (this.handlerClasses.has(each) || hasSubclass(each)) && !isUsedOtherwise(each),
      );
    });
  }
}

export const explanationsIn = perGraph((graph) => new Explanations(graph));

class NoExplanations extends Explanations {
  protected override counts(): boolean {
    return false;
  }
}

export const noExplanations = perGraph((graph) => new NoExplanations(graph));
