import { groupBy, isDefined, remember } from '../../../common/collections';
import type { Graph, GraphNode, Link } from '../../../graph/graph';
import { SymbolFlag, toSites, type FileEdge, type SymbolId } from '../../../graph/model';
import { seedsOf } from '../../targets/seeds';
import { isMember, isTestOrSuite } from '../../symbols/symbols';
import type { Snapshot } from '../../../indexing/snapshot';
import { siteAt } from '../../../facts/positions';
import type { Effect } from '../additions/model';
import { successorOf, type Comparison } from '../compare/comparison';
import type { FailingImport } from '../broken/failing-imports';
import { keptLines } from '../compare/line-map';
import type { Broken } from '../model';
import { bumpsOf, type Bump } from './bumps';
import { keptTypesOf } from './kept-types';
import { linksToLostRoutes } from './lost-routes';
import { Overlay } from './overlay';
import { linkRerouted } from './rerouted';
import type { SymbolChange } from '../compare/symbol-changes';
import { changesTopLevelCode, Rebindings, variablesUsedBy, type Rebound } from './top-level';
import { linkUnanalysed } from './unanalysed';

/** Where the walks from a change start. */
export interface ChangeSeeds {
  /**
   * The new side, with the removed symbols and their old edges added to its graph, so that one walk covers both sides.
   */
  snapshot: Snapshot;
  /**
   * The seeds of each change, as nodes of that graph. They must not be expanded: a file stands for its top-level code.
   */
  seeds: Map<SymbolChange, GraphNode[]>;
  /** The seeds of each changed file that was not analysed, and that something is known to use. */
  fileSeeds: Map<string, GraphNode[]>;
  /** The changed files in which only the versions of dependencies differ. */
  bumps: Map<string, Bump>;
}

/** A synthetic symbol for a file's changed imports and exports. It reaches their users, and not every importer. */
const IMPORTS = '(imports)';

export function seedsOfChange(
  comparison: Comparison,
  broken: readonly Broken[],
  effects: readonly Effect[],
  failingImports: readonly FailingImport[],
): ChangeSeeds {
  const builder = new SeedBuilder(comparison, broken, effects);
  const ids = comparison.changes.map(
    (change) => [change, [...builder.seedsFor(change), ...stoppedBy(change, failingImports)]] as const,
  );
  const bumps = bumpsOf(comparison);
  const fileIds = comparison.unanalysed
    .map(({ file }) => [file, linkUnanalysed(comparison, builder.overlay, file, bumps.get(file))] as const)
    .filter(([, each]) => each.length);
  const graph = builder.overlay.build();
  const nodesOf = (each: readonly SymbolId[]): GraphNode[] => [...new Set(each)].map((id) => graph.node(id)!);
  return {
    snapshot: withGraph(comparison, graph, keptTypesOf(comparison, ids)),
    seeds: new Map(ids.map(([change, each]) => [change, nodesOf(each)])),
    fileSeeds: new Map(fileIds.map(([file, each]) => [file, nodesOf(each)])),
    bumps,
  };
}

/**
 * A failing import stops its file from loading. A new import is blamed on the importer's change, and an old import on
 * the change to the imported module.
 */
function stoppedBy({ after }: SymbolChange, imports: readonly FailingImport[]): SymbolId[] {
  return imports
    .filter(({ holder, target, isNew }) => (isNew ? after === holder : after?.file === target.file))
    .map(({ holder }) => holder.symbol.id);
}

class SeedBuilder {
  readonly overlay: Overlay;
  private readonly rebindings: Rebindings;
  private readonly lineMaps = new Map<string, Map<number, number>>();

  constructor(
    private readonly comparison: Comparison,
    private readonly broken: readonly Broken[],
    private readonly effects: readonly Effect[],
  ) {
    this.overlay = new Overlay(comparison.after.graph);
    this.rebindings = new Rebindings(comparison);
    // Nothing depends on a test, and a removed test cannot be run.
    const removed = comparison.changes.flatMap(({ before, after }) =>
      after || isTestOrSuite(before!) ? [] : [before!],
    );
    for (const node of removed) this.overlay.restore(node);
    for (const node of removed) for (const link of node.outgoing) if (link.kind === 'overrides') this.carry(link);
    for (const { before, change } of comparison.changes) {
      // A library may make up a name from a field's value, such as that of the far end of a relation.
      if (change !== 'body' || before!.symbol.kind === 'field')
        for (const link of before?.incoming ?? []) this.carry(link);
    }
    for (const link of linksToLostRoutes(comparison)) this.carry(link);
    this.linkFailingImports(broken);
    linkRerouted(comparison, this.overlay);
    for (const { change, before, after } of comparison.changes) {
      if (change === 'added' || change === 'removed' || change === 'signature') this.linkShapeUsers(after, before);
    }
    for (const effect of effects) {
      const { holder, cause } = effect;
      if (cause === holder.symbol.id || comparison.after.graph.file(cause) || !this.overlay.has(cause)) continue;
      this.overlay.addEdge(holder.symbol.id, {
        kind: 'references',
        to: cause,
        confidence: 'exact',
        sites: this.sitesOf(effect),
      });
    }
  }

  seedsFor(change: SymbolChange): SymbolId[] {
    const { before, after } = change;
    const node = (after ?? before)!;
    if (!node.parent) return change.change === 'moved' ? [] : this.seedsForFile(before, after);
    if (!after) return this.overlay.has(node.symbol.id) ? [node.symbol.id] : [];
    return seedsOf(after).map(({ symbol }) => symbol.id);
  }

  private seedsForFile(before: GraphNode | undefined, after: GraphNode | undefined): SymbolId[] {
    const seeds = before && after ? this.importsSeed(before, after) : [];
    const isStillImported = !after && before!.incoming.some((link) => this.sitesNow(link).length);
    if (!isStillImported && !changesTopLevelCode(this.comparison, before, after)) return seeds;
    const oldVariables = before ? variablesUsedBy(before).map((node) => successorOf(this.comparison, node)) : [];
    const variables = [...oldVariables.filter(isDefined), ...(after ? variablesUsedBy(after) : [])];
    return [...[(after ?? before)!, ...variables.flatMap(seedsOf)].map(({ symbol }) => symbol.id), ...seeds];
  }

  private importsSeed(before: GraphNode, after: GraphNode): SymbolId[] {
    const blocked = this.effects
      .filter(({ cause }) => cause === after.symbol.id)
      .map((effect): Rebound => ({ user: effect.holder, kind: 'references', sites: this.sitesOf(effect) }));
    const users = [...this.rebindings.causedBy(before, after), ...blocked];
    if (!users.length) return [];
    const id = `${after.symbol.id}#${IMPORTS}`;
    this.overlay.addSymbol(
      { ...after.symbol, id, kind: 'variable', name: IMPORTS, endLine: 1, signature: '' },
      after.symbol.id,
    );
    for (const { user, kind, sites } of users) {
      this.overlay.addEdge(user.symbol.id, { kind, to: id, confidence: 'exact', sites: [...sites] });
    }
    return [id];
  }

  private sitesOf({ holder, at }: Effect): number[] {
    const { line, column } = siteAt(this.comparison.after.facts(holder.symbol.file)!.lineStarts, at);
    return [line, column];
  }

  /** An import that fails stops its whole file from loading, even if nothing there uses the name. */
  private linkFailingImports(broken: readonly Broken[]): void {
    for (const uses of groupBy(broken, ({ file, id }) => `${file}\0${id}`).values()) {
      const [{ file, from, id, line, column }] = uses as [Broken];
      if (uses.some((use) => use.from !== file) || this.comparison.after.graph.node(id) || !this.overlay.has(id))
        continue;
      this.overlay.addEdge(from, { kind: 'references', to: id, confidence: 'exact', sites: [line, column] });
    }
  }

  /**
   * Adds edges from the code that depends on which members a type has without naming them: the implementers of an
   * interface, the subclasses that must give an abstract member, and the code that constructs a class whose fields are its
   * constructor's parameters.
   */
  private linkShapeUsers(after: GraphNode | undefined, before: GraphNode | undefined): void {
    const { symbol, parent } = (after ?? before)!;
    const type = after ? parent : parent && successorOf(this.comparison, parent);
    if (!type || !this.overlay.has(symbol.id) || symbol.flags & (SymbolFlag.Assigned | SymbolFlag.Static)) return;
    const isRecord = symbol.kind === 'field' && !type.children.some((member) => member.symbol.kind === 'constructor');
    const isRequired =
      isMember((after ?? before)!) && (type.symbol.kind === 'interface' || symbol.flags & SymbolFlag.Abstract);
    const inherits = type.symbol.kind === 'interface' ? 'implements' : 'extends';
    const wanted = isRequired ? inherits : isRecord ? 'calls' : undefined;
    for (const { kind, from, confidence, sites } of type.incoming) {
      if (kind !== wanted) continue;
      this.overlay.addEdge(from.symbol.id, {
        kind,
        to: symbol.id,
        confidence: confidence as FileEdge['confidence'],
        sites: [...sites],
      });
    }
  }

  /** Copies an old edge that the new graph lacks. */
  private carry(link: Link): void {
    const [user, target] = [link.from, link.to].map((node) => successorOf(this.comparison, node));
    const [from, to] = [(user ?? link.from).symbol, (target ?? link.to).symbol];
    if (!this.overlay.has(from.id) || !this.overlay.has(to.id)) return;
    if (user?.outgoing.some((each) => each.to === target && each.kind === link.kind)) return;
    if (!user && (link.from.file.isTest || link.kind === 'imports')) return;
    let sites = user ? this.sitesNow(link) : [...link.sites];
    if (!sites.length && this.comparison.hasOnlyRemainingUses) {
      const remaining = this.broken.filter((use) => use.from === from.id && use.id === to.id);
      if (!remaining.length) return;
      sites = remaining.flatMap(({ line, column }) => [line, column]);
    } else if (!sites.length) {
      // The use was deleted too. The symbol that held it still counts as a dependent of the removed symbol.
      if (target || link.kind === 'imports' || !user?.parent) return;
      sites = [from.line, from.column];
    }
    const confidence = link.confidence as FileEdge['confidence'];
    this.overlay.addEdge(from.id, { kind: link.kind, to: to.id, confidence, sites });
  }

  /** The sites of an old edge on the lines that the change kept. */
  private sitesNow({ from, sites }: Link): number[] {
    const { before, after } = this.comparison;
    const [oldPath, newPath] = [from.symbol.file, successorOf(this.comparison, from)?.symbol.file];
    if (!newPath) return [];
    if (before.hash(oldPath) === after.hash(newPath)) return [...sites];
    const kept = remember(this.lineMaps, `${oldPath}\0${newPath}`, () =>
      keptLines(before.text(oldPath) ?? '', after.text(newPath) ?? ''),
    );
    return toSites(sites).flatMap(({ line, column }) => (kept.has(line) ? [kept.get(line)!, column] : []));
  }
}

function withGraph({ before, after }: Comparison, graph: Graph, keptTypes: ReadonlySet<SymbolId>): Snapshot {
  if (graph === after.graph && !keptTypes.size) return after;
  const holderOf = (path: string): Snapshot =>
    graph.file(path) && before.graph.file(path) && !after.graph.file(path) ? before : after;
  const { root, folders, settings, skipped, problems } = after;
  return {
    root,
    folders,
    graph,
    settings,
    skipped,
    problems,
    keptTypes,
    paths: () => after.paths(),
    files: () => after.files(),
    text: (path) => holderOf(path).text(path),
    hash: (path) => holderOf(path).hash(path),
    facts: (path) => holderOf(path).facts(path),
    linker: () => after.linker(),
    unsavedPaths: () => after.unsavedPaths(),
    withFiles: (...parameters) => after.withFiles(...parameters),
    withSettings: (files) => after.withSettings(files),
    withoutValueEdges: () => after.withoutValueEdges(),
  };
}
