import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { TestSuite } from '../../runners';
import { boundedSpotsFor, isBounded, spotsOf, type Spot } from '../blind-spots';
import { remember } from '../memo';
import { namedAs, possibleUses } from '../possible';
import { dispatches, extendedType, receiverType, isExtension, isInitializer, overridden, ownerOf } from '../relations';
import { lookalikesOf } from '../structural';
import { hasFlag, isMember, isTestCode, isTestOrSuite } from '../symbols';
import { guardedTerm, lazyTerm, type Term } from './equations';

/** Test files, as bits. The tag is the symbol that they can execute. */
export type Tests = Term<GraphNode>;

function isType(node: GraphNode | undefined): boolean {
  return !!node && (node.symbol.kind === 'type' || node.symbol.kind === 'interface');
}

/** By other code than its own members and import statements. */
function isNamed(node: GraphNode): boolean {
  return node.incoming.some(({ kind, from }) => kind !== 'imports' && from !== node && from.parent !== node);
}

/** A type, or a member of one that has no body to call anything from. */
function neverRuns(node: GraphNode): boolean {
  return isType(node) || (isType(node.parent) && !node.outgoing.some((link) => link.kind === 'calls'));
}

/**
 * The rules for which test files can execute a symbol. A call by dispatch or on an unknown receiver counts only for
 * the tests that can also get hold of the member's class: without that, one `.copy()` would select the whole suite.
 */
export class Execution {
  /** Sorted. Bit n stands for the nth. */
  readonly testFiles: readonly string[];
  private readonly bitOf: ReadonlyMap<string, bigint>;
  private readonly running = new Map<GraphNode, Tests>();
  private readonly loading = new Map<string, Tests>();
  private readonly usingBase = new Map<GraphNode, Tests>();
  private readonly usingName = new Map<string, Tests>();
  private readonly usingComputed = new Map<string, Tests>();

  constructor(
    private readonly graph: Graph,
    private readonly suite: TestSuite,
  ) {
    this.testFiles = suite.files;
    this.bitOf = new Map(this.testFiles.map((path, index) => [path, 1n << BigInt(index)]));
  }

  pathsOf(bits: bigint): string[] {
    const digits = bits.toString(2);
    return this.testFiles.filter((_, index) => digits[digits.length - 1 - index] === '1');
  }

  /** The tests that can execute this symbol. */
  run(node: GraphNode): Tests {
    return remember(this.running, node, () => lazyTerm((term) => this.defineRun(node, term), node));
  }

  /** The tests that load this file: through imports or, where a language needs none, through any other edge. */
  load(path: string): Tests {
    return remember(this.loading, path, () =>
      lazyTerm((term) => {
        const users = new Set<string>();
        for (const node of this.graph.nodesIn(path)) for (const { from } of node.incoming) users.add(from.file.path);
        users.delete(path);
        term.inputs = Array.from(users, (user) => this.load(user));
        term.bits = [path, ...this.suite.runAfter(path)].reduce(
          (bits, each) => bits | (this.bitOf.get(each) ?? 0n),
          0n,
        );
      }),
    );
  }

  private defineRun(node: GraphNode, term: Tests): void {
    const { parent, file } = node;
    if (!parent) return void term.inputs.push(this.load(file.path));
    if (isTestCode(node)) term.bits = this.bitOf.get(file.path) ?? 0n;
    if (hasFlag(node, SymbolFlag.TestHook) && !parent.parent && !term.bits) term.bits = this.testsBeside(file.path);

    const isDeclarationOnly = neverRuns(node);
    for (const { kind, from } of node.incoming) {
      if (kind === 'imports') continue;
      if (isDeclarationOnly || (kind !== 'overrides' && !neverRuns(from))) term.inputs.push(this.run(from));
    }
    const indirect = [
      ...Array.from(overridden(node).keys(), (base) => this.useBase(base)),
      ...this.useName(node),
      ...boundedSpotsFor(this.graph, node).map((spot) => this.run(spot.from)),
    ];
    const holder = this.holderOf(node);
    // A test that picks members by a computed name is most likely going through those of the class that it tests.
    const reflected = isMember(node) && holder ? [this.useComputed('reflection', file.language, true)] : [];
    const guarded = [...indirect, ...reflected, ...lookalikesOf(node).map(({ base }) => this.useBase(base))];
    if (guarded.length) term.inputs.push(guardedTerm(guarded, holder));
    const owner = ownerOf(node);
    if (owner) term.inputs.push(this.run(owner));
    if (holder && runsUnnamed(node, indirect.length > 0)) term.inputs.push(holder);
    if (node.symbol.kind === 'class' && !isExtension(node) && !isNamed(node) && !isTestCode(node))
      term.inputs.push(this.findUnnamed(node));
  }

  /** The tests that can get hold of the class, object or module that has this symbol. Undefined if that is not known. */
  private holderOf(node: GraphNode): Tests | undefined {
    const parent = node.parent!;
    if (!parent.parent && !isMember(node)) return this.load(node.file.path);
    // A method may be declared in another file than its type.
    if (!parent.parent || isExtension(parent)) {
      const type = parent.parent ? extendedType(parent) : receiverType(node);
      return type && this.run(type);
    }
    const isTracked = parent.symbol.kind === 'class' || isNamed(parent) || ownerOf(parent) || isTestCode(parent);
    return isTracked ? this.run(parent) : this.load(node.file.path);
  }

  /** A class that no code names is a plug-in: a decorator registers it, or a computed name finds it. */
  private findUnnamed(type: GraphNode): Tests {
    const loaded = this.load(type.file.path);
    if (type.outgoing.some((link) => link.kind === 'calls')) return loaded;
    const isImported = this.graph.nodesIn(type.file.path)[0]!.incoming.length > 0;
    const finders = this.useComputed(isImported ? 'reflection' : 'dynamicImport', type.file.language);
    return guardedTerm([finders], isImported ? loaded : undefined);
  }

  private useComputed(kind: Spot['kind'], language: string, inTestsOnly = false): Tests {
    return remember(this.usingComputed, `${kind} ${language} ${inTestsOnly}`, () =>
      lazyTerm((term) => {
        const spots = spotsOf(this.graph).all.filter((spot) => spot.kind === kind && !isBounded(spot));
        term.inputs = spots
          .filter(({ from }) => from.file.language === language && (!inTestsOnly || isTestCode(from)))
          .map(({ from }) => this.run(from));
      }),
    );
  }

  private useBase(base: GraphNode): Tests {
    return remember(this.usingBase, base, () =>
      lazyTerm((term) => (term.inputs = base.incoming.filter(dispatches).map(({ from }) => this.run(from)))),
    );
  }

  /** None if there is no unbound use of the name. */
  private useName(node: GraphNode): Tests[] {
    const named = namedAs(node);
    if (!named) return [];
    const term = remember(this.usingName, `${named.file.language} ${isMember(named)} ${named.symbol.name}`, () => {
      const inputs = Array.from(new Set(possibleUses(this.graph, node).map(({ from }) => from)), (from) =>
        this.run(from),
      );
      return guardedTerm(inputs, undefined);
    });
    return term.inputs.length ? [term] : [];
  }

  /** Set-up that no test imports, like pytest's conftest.py, serves the tests in its folder and below. */
  private testsBeside(path: string): bigint {
    const folder = path.slice(0, path.lastIndexOf('/') + 1);
    let bits = 0n;
    for (const [file, bit] of this.bitOf) if (file.startsWith(folder)) bits |= bit;
    return bits;
  }
}

/** Run by the language, the test framework or a library, for whoever holds the class or object. */
function runsUnnamed(member: GraphNode, hasIndirectUses: boolean): boolean {
  if (member.symbol.kind === 'constructor' || isInitializer(member)) return true;
  if (hasFlag(member, SymbolFlag.Implicit)) return true;
  // A subclass inherits tests and hooks.
  if (isTestOrSuite(member) || hasFlag(member, SymbolFlag.TestHook)) return member.parent!.symbol.kind === 'class';
  return isMember(member) && !member.incoming.length && !hasIndirectUses;
}
