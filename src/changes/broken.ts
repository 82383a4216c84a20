import { append, groupBy } from '../common/collections';
import { compareText } from '../common/order';
import type { GraphNode, Link } from '../graph/graph';
import { toSites } from '../graph/model';
import { isTestCode, labelOf } from '../impact/symbols';
import type { Snapshot } from '../indexing/snapshot';
import type { Call, Expression, Reference } from '../languages/core/facts';
import type { Linker } from '../languages/core/linker';
import { siteAt } from '../languages/core/positions';
import { relinkedFiles, successorOf, type Comparison } from './comparison';
import { Doubts } from './doubts';
import { MissingNames } from './missing';
import type { Broken } from './model';
import { namedBy, offsetOf, rootOf, spellingOf } from './spelling';

/** A place where a file names something, with the edges that it gave. */
interface Use {
  reference: Reference;
  from: GraphNode;
  /** Without the arguments, so that a use is recognised on a line that was edited. */
  spelling: string;
  links: Link[];
}

/** The uses that worked before the change and certainly cannot after it. */
export function findBroken(comparison: Comparison): Broken[] {
  const { before, after, changes, damaged } = comparison;
  const reshaped = reshapedSymbols(comparison);
  const files = new Map(relinkedFiles(comparison).map(([was, is]) => [is.symbol.file, was.symbol.file]));
  for (const { from } of [...reshaped].flatMap(({ incoming }) => incoming)) {
    if (!files.has(from.symbol.file)) files.set(from.symbol.file, from.symbol.file);
  }
  const broken: Broken[] = [];
  const shared: Shared = {
    comparison,
    reshaped,
    doubts: new Doubts(comparison),
    oldLinker: before.linker(),
    linker: after.linker(),
  };
  for (const [path, oldPath] of changes.length ? files : []) {
    if (damaged.has(path)) continue;
    const check = new FileCheck(shared, path, usesIn(before, oldPath));
    const lostModules = new Set<Expression>();
    for (const use of usesIn(after, path)) {
      // One finding does for all the names that a statement imports from a module that is gone.
      const root = rootOf(use.reference.expression);
      if (use.reference.role === 'import' && lostModules.has(root)) continue;
      const problem = use.links.length ? check.misfit(use) : check.leftBehind(use);
      if (!problem || damaged.has(problem.target.symbol.file)) continue;
      if (root === use.reference.expression && root.kind === 'module') lostModules.add(root);
      const site = siteAt(after.facts(path)!.lineStarts, use.reference.at);
      broken.push({
        file: path,
        ...site,
        id: problem.target.symbol.id,
        from: use.from.symbol.id,
        reason: problem.reason,
      });
    }
  }
  return broken.sort((a, b) => compareText(a.file, b.file) || a.line - b.line || a.column - b.column);
}

/** What may take other arguments than it did. A class does when its constructor or its fields change. */
function reshapedSymbols(comparison: Comparison): Set<GraphNode> {
  const reshaped = new Set<GraphNode>();
  for (const { change, before, after } of comparison.changes) {
    if (after && change !== 'body') reshaped.add(after);
    const { symbol, parent } = (after ?? before)!;
    const owner = after ? parent : parent && successorOf(comparison, parent);
    if (owner?.symbol.kind === 'class' && (symbol.kind === 'constructor' || symbol.kind === 'field'))
      reshaped.add(owner);
  }
  return reshaped;
}

interface Problem {
  target: GraphNode;
  reason: string;
}

/** What the checks of all files share. */
interface Shared {
  comparison: Comparison;
  reshaped: Set<GraphNode>;
  doubts: Doubts;
  oldLinker: Linker;
  linker: Linker;
}

class FileCheck {
  private readonly comparison: Comparison;
  private readonly oldUses: Map<string, Use[]>;
  private missing: MissingNames | undefined;

  constructor(
    private readonly shared: Shared,
    private readonly path: string,
    oldUses: Use[],
  ) {
    this.comparison = shared.comparison;
    this.oldUses = groupBy(oldUses, ({ spelling }) => spelling);
  }

  leftBehind(use: Use): Problem | undefined {
    const { reference } = use;
    const earlier = this.earlier(use);
    // Elsewhere in the file the same words may have had another receiver, unless they start with a name.
    const isPlain = namedBy(reference).kind === 'name' || rootOf(namedBy(reference)).kind === 'module';
    const namesakes = earlier.length || !isPlain ? earlier : (this.oldUses.get(use.spelling) ?? []);
    if (!namesakes.length || !namesakes.every(({ links }) => links.length && links.every(isExact))) return undefined;
    const target = mainTarget(namesakes[0]!.links);
    this.missing ??= new MissingNames(this.comparison, this.shared.linker.inferenceFor(this.path), this.shared.doubts);
    if (!this.missing.isCertain(reference, target)) return undefined;
    const successor = successorOf(this.comparison, target);
    return { target: successor ?? target, reason: this.whyLeftBehind(reference, target, successor) };
  }

  misfit(use: Use): Problem | undefined {
    const { reference, links, from } = use;
    if (reference.role !== 'call' || !links.every(isExact)) return undefined;
    const earlier = this.earlier(use).filter((each) => each.reference.role === 'call');
    const targets = new Set(links.map(({ to }) => to));
    const isRebound = earlier.some((each) =>
      each.links.some(({ to }) => !targets.has(successorOf(this.comparison, to)!)),
    );
    if (!isRebound && !links.some(({ to }) => this.shared.reshaped.has(to))) return undefined;
    const problem = this.shared.linker.misfit(this.path, reference.at);
    if (!problem) return undefined;

    const alike = earlier.filter((each) => shapeOf(each.reference) === shapeOf(reference));
    // A new call is not something that the change left behind, and a new test may get its arguments wrong on purpose.
    const witnesses = alike.length || isTestCode(from) ? alike : earlier;
    const fitted = (each: Use): boolean =>
      each.links.length > 0 && !this.shared.oldLinker.misfit(each.from.symbol.file, each.reference.at);
    if (!witnesses.length || !witnesses.every(fitted)) return undefined;
    const target = links.find(({ to }) => to.symbol.kind === 'constructor')?.to ?? mainTarget(links);
    return { target, reason: `the call of \`${labelOf(target)}\` ${problem}` };
  }

  /** The old uses with the same spelling in the same symbol. */
  private earlier({ spelling, from }: Use): Use[] {
    return (this.oldUses.get(spelling) ?? []).filter((each) => successorOf(this.comparison, each.from) === from);
  }

  private whyLeftBehind(reference: Reference, target: GraphNode, successor: GraphNode | undefined): string {
    const verb = reference.role === 'import' ? 'imports' : reference.role === 'call' ? 'calls' : 'uses';
    const what = `${verb} \`${target.parent ? labelOf(target) : target.symbol.file}\``;
    if (!successor) return `${what}, which was removed${target.parent ? ` from ${target.symbol.file}` : ''}`;
    if (successor.symbol.id !== target.symbol.id) return `${what}, which moved to ${successor.symbol.id}`;
    const named = namedBy(reference);
    if (named.kind === 'module') return `${what} by a path that no longer leads there`;
    if (target.parent?.parent) return `${what}, which is no longer a member of what stands before the dot`;
    const isUndeclared = named.kind === 'name' && !this.missing!.declarationsOf(named).length;
    return `${what}, which is no longer ${isUndeclared ? 'imported here' : 'exported by the module that it is imported from'}`;
  }
}

function usesIn(snapshot: Snapshot, path: string): Use[] {
  const facts = snapshot.facts(path);
  if (!facts) return [];
  const nodes = snapshot.graph.nodesIn(path);
  const linksAt = new Map<number, Link[]>();
  for (const link of nodes.flatMap(({ outgoing }) => outgoing)) {
    if (link.kind !== 'overrides') for (const site of toSites(link.sites)) append(linksAt, offsetOf(facts, site), link);
  }
  return facts.references.map((reference) => ({
    reference,
    from: nodes[reference.from.index]!,
    spelling: spellingOf(namedBy(reference)),
    // Where a file imports by use, its first use of another file is also the site of that import.
    links: (linksAt.get(reference.at) ?? []).filter(({ kind }) => kind !== 'imports' || reference.role === 'import'),
  }));
}

/** Of a class and its constructor, or a variable and the function that it holds: the one that is named. */
function mainTarget(links: readonly Link[]): GraphNode {
  const rank = ({ symbol }: GraphNode): number =>
    symbol.kind === 'variable' ? 0 : symbol.kind === 'constructor' ? 2 : 1;
  return links.map(({ to }) => to).sort((a, b) => rank(a) - rank(b) || compareText(a.symbol.id, b.symbol.id))[0]!;
}

function isExact({ confidence }: Link): boolean {
  return confidence === 'exact';
}

function shapeOf({ expression }: Reference): string {
  const { args, labels } = expression as Call;
  return `${args.length} ${labels?.join() ?? ''}`;
}
