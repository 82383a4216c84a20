import { groupBy, isDefined, remember } from '../../common/collections';
import {
  TYPE_QUERY,
  CALLS,
  HANDED,
  IMPORTS,
  IN_CALLBACK,
  KIND_MASK,
  kindBits,
  OVERRIDES,
} from '../../graph/packed/bits';
import { Explained } from '../../graph/explained';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf, sharePlatform } from '../../languages/registry';
import { suiteOf, type TestSuite } from '../../languages/test-suite';
import { callsByName } from '../gaps/unclaimed';
import { boundedSpotsFor, isBounded, spotsOf, type Spot } from '../gaps/blind-spots';
import { exposureOf } from '../gaps/exposure';
import { isRegistered, registryUsers } from '../gaps/registries';
import { unindexedMentionsOf } from '../gaps/unindexed-files';
import { perGraph } from '../../graph/per-graph';
import { namedAs } from '../symbols/possible';
import { isImported } from '../symbols/product-uses';
import {
  dispatches,
  extendedType,
  isExtension,
  isInitializer,
  overridden,
  ownerOf,
  prototypesOf,
  receiverType,
  runsOnLoad,
} from '../symbols/relations';
import { lookalikesOf } from '../symbols/structural';
import { hasFlag, isLocal, isMember, isTestCode, isTestOrSuite, TEST_OR_SUITE } from '../symbols/symbols';
import { guardedTerm, lazyTerm } from './equations';
import { fieldsThatRead, isViewFunction, namedInStringsBy, possibleUsersOf } from './namesakes';
import { Requesters } from './requesters';
import { TestSets, type Tests } from './test-sets';
import { Widener } from './widening';
import { isDocument } from '../../documents/registry';
import { isLoadedUnseen, mayBeLayoutOfOutsidePages, unknownRendersOf } from '../gaps/documents';

const TYPE = kindBits('type', 'interface');

function isType(node: GraphNode | undefined): boolean {
  return !!node && (node.symbolBits & TYPE) !== 0;
}

/** Whether the symbol is used by anything but itself, its own members and import statements. */
function isNamed({ graph: { edges, symbols }, slot }: GraphNode): boolean {
  return edges.listOf(edges.incoming, slot).some((edge) => {
    const from = edges.from[edge]!;
    return (edges.edgeBits[edge]! & KIND_MASK) !== IMPORTS && from !== slot && symbols.parents[from] !== slot;
  });
}

/** A type, or a member of one, that has no body to call anything from. A constant may share a type's symbol. */
function neverRuns(node: GraphNode): boolean {
  return (isType(node) || isType(node.parent)) && !node.outgoing.some((link) => link.kind === 'calls');
}

/** By the path of a package's own file (`__init__.py`), the modules whose import loads that file first. */
const modulesInside = perGraph((graph) =>
  groupBy(
    graph.files().map(({ path }) => path),
    (path) => languageOf(path)?.constructs.loading?.enclosingModule?.(path),
  ),
);

/**
 * The rules for which test files can execute a symbol. A call by dispatch or on an unknown receiver counts only for
 * the tests that can also get hold of the member's class: without that, one `.copy()` would select the whole suite.
 */
export class Execution {
  readonly suite: TestSuite;
  readonly sets: TestSets;
  private readonly graph: Graph;
  private readonly widener: Widener;
  private readonly requesters: Requesters;
  private readonly running = new Map<GraphNode, Tests>();
  private readonly loading = new Map<string, Tests>();
  private readonly loaders = new Map<string, Tests[]>();
  private readonly usingBase = new Map<GraphNode, Tests>();
  private readonly usingName = new Map<string, Tests>();
  private readonly usingComputed = new Map<string, Tests>();

  constructor(private readonly snapshot: Snapshot) {
    this.graph = snapshot.graph;
    this.suite = suiteOf(snapshot);
    this.sets = new TestSets(this.suite.files);
    this.widener = new Widener(snapshot, this.suite, this.sets, this);
    this.requesters = new Requesters(snapshot, this, this.widener);
  }

  /** The tests that can execute this symbol. */
  run(node: GraphNode): Tests {
    return remember(this.running, node, () => lazyTerm((term) => this.defineRun(node, term), node));
  }

  /** The tests that load this file: through imports or, in a language that needs no imports, through any other edge. */
  load(path: string): Tests {
    return remember(this.loading, path, () =>
      lazyTerm((term) => {
        if (isDocument({ path })) return this.defineDocumentLoad(path, term);
        const { symbols, edges } = this.graph;
        const users = new Set<string>();
        for (const slot of symbols.byPath.get(path)!.slots) {
          for (const edge of edges.listOf(edges.incoming, slot)) users.add(symbols.fileOf(edges.from[edge]!).file.path);
        }
        for (const inner of modulesInside(this.graph).get(path) ?? []) users.add(inner);
        users.delete(path);
        const importers = boundedSpotsFor(this.graph, this.graph.nodeIn(path, 0)).map(({ from }) => this.run(from));
        term.inputs = [
          ...Array.from(users, (user) => this.load(user)),
          ...importers,
          ...this.loadersOf(path),
          this.widener.ofFile(this.graph.file(path)!),
        ].filter(isDefined);
        term.bits = this.sets.of([path, ...this.suite.runAfter(path)]);
      }),
    );
  }

  /** A document is read when the code that uses it runs, and not when that code is loaded. */
  private defineDocumentLoad(path: string, term: Tests): void {
    const nodes = this.graph.nodesIn(path);
    const own = nodes[0]!;
    const users = nodes.flatMap(({ incoming }) => incoming.map(({ from }) => from));
    term.inputs = [...new Set(users)].map((user) => this.run(user));
    const { explained } = this.widener.exposuresIn(own.file);
    // A page is read when it is asked for.
    if (explained.isHandler(own) || explained.has(own, Explained.Path))
      term.inputs.push(...nodes.flatMap((node) => this.requesters.of(node)));
    else if (isLoadedUnseen(own)) term.inputs.push(this.widener.ofDocument(own));
    if (mayBeLayoutOfOutsidePages(own)) term.inputs.push(this.requesters.ofOutsideRoutes());
  }

  private defineRun(node: GraphNode, term: Tests): void {
    const { parent, file } = node;
    const { explained } = this.widener.exposuresIn(file);
    // A changed data file is in the graph without a language. It is read when its readers run, not when they are loaded.
    if (!file.language) return void term.inputs.push(...node.incoming.map(({ from }) => this.run(from)));
    const widened = this.widener.ofSymbol(node);
    if (widened) term.inputs.push(widened);
    term.inputs.push(...this.requesters.of(node));
    if (explained.runsForOutsideRoutes(node)) term.inputs.push(this.requesters.ofOutsideRoutes());
    term.inputs.push(...unknownRendersOf(node).map(({ from }) => this.run(this.graph.node(from)!)));
    if (!parent) return void term.inputs.push(this.load(file.path));
    // If a runner runs a source file in which we see no test, its tests are in its documentation (doctests).
    if (isTestCode(node) || !(file.symbolBits & TEST_OR_SUITE)) term.bits = this.sets.of([file.path]);
    if (hasFlag(node, SymbolFlag.TestHook) && !parent.parent) term.inputs.push(this.load(file.path));

    const isDeclarationOnly = neverRuns(node);
    const { edges } = this.graph;
    for (const edge of edges.listOf(edges.incoming, node.slot)) {
      const [kind, from] = [edges.edgeBits[edge]! & KIND_MASK, this.graph.nodeAt(edges.from[edge]!)];
      // A type query runs nothing. Where a type may change, its tests are among the dependents.
      if (kind === IMPORTS || edges.edgeBits[edge]! & TYPE_QUERY) continue;
      // The code that registers a handler does not run it: those who request its route do.
      if (explained.isRegistration(edge) && this.requesters.servesOnlyRoutes(node)) continue;
      // A container makes a class that a handler's annotation names when it makes the handler's own, for any request.
      if (edges.edgeBits[edge]! & HANDED && node.symbol.kind === 'class' && isMember(from) && explained.isHandler(from))
        term.inputs.push(this.run(from.parent!));
      if (isDeclarationOnly || (kind !== OVERRIDES && !neverRuns(from))) term.inputs.push(this.run(from));
      if (kind === CALLS && !(edges.edgeBits[edge]! & IN_CALLBACK) && runsOnLoad(from))
        term.inputs.push(this.load(from.file.path));
    }
    const indirect = [
      ...Array.from(overridden(node).keys(), (base) => this.useBase(base)),
      ...this.useName(node),
      ...boundedSpotsFor(this.graph, node).map((spot) => this.run(spot.from)),
    ];
    for (const { from } of callsByName(this.snapshot, node)) term.inputs.push(this.run(from));
    const holder = this.holderOf(node);
    // A test that picks members by a computed name is most likely going through those of the class that it tests.
    const reflected = isMember(node) && holder ? [this.useComputed('reflection', file.language, true)] : [];
    const guarded = [
      ...indirect,
      ...reflected,
      ...lookalikesOf(node).map(({ base }) => this.useBase(base)),
      ...[
        ...namedInStringsBy(this.snapshot, node),
        ...fieldsThatRead(this.snapshot, node),
        ...(hasFlag(node, SymbolFlag.Wrapped) ? registryUsers(node) : []),
      ].map((each) => this.run(each)),
    ];
    if (guarded.length) term.inputs.push(guardedTerm(guarded, holder));
    if (hasFlag(node, SymbolFlag.Exported | SymbolFlag.FoundByName)) term.inputs.push(...this.loadersOf(file.path));
    const owner = ownerOf(node);
    if (owner) term.inputs.push(this.run(owner));
    if (holder && this.runsFromOutside(node))
      term.inputs.push(this.widener.ofHolders(node, holder, isMember(node) ? 'class' : 'file'));
    const isUnusedMember = (): boolean =>
      isMember(node) && !edges.hasIncoming(node.slot) && !indirect.length && !exposureOf(this.snapshot, node);
    if (holder && runsUnnamed(node, isUnusedMember)) term.inputs.push(holder);
    // Where types are inferred, code holds a value and runs its operators without ever naming its type.
    const isUnnamedHook =
      (hasFlag(node, SymbolFlag.Implicit) && node.symbol.kind !== 'constructor') ||
      (!holder && hasFlag(node, SymbolFlag.ForLibrary));
    if ((isUnnamedHook && languageOf(file.path)?.traits.bindsHooksByStaticType) || isRegistered(node))
      for (const each of [node, ...prototypesOf(node)])
        term.inputs.push(this.widener.ofHolders(node, this.load(each.file.path), 'file'));
    const isRequested = explained.isHandlerClass(node) || explained.runsForOutsideRoutes(node);
    if (node.symbol.kind === 'class' && !isExtension(node) && !isNamed(node) && !isTestCode(node) && !isRequested)
      term.inputs.push(this.findUnnamed(node));
  }

  /**
   * The tests that may load a file by its path and use its exports. Tests also list files for other purposes, so a path
   * in a test counts only if no product code imports the file. The same holds for an import by a computed name.
   */
  private loadersOf(path: string): Tests[] {
    return remember(this.loaders, path, () => {
      const own = this.graph.nodeIn(path, 0);
      const isUnimported = !isImported(this.graph, path);
      const naming = own.incoming.filter(({ isHanded, from }) => isHanded && (isUnimported || !isTestCode(from)));
      const loaders = naming.map(({ from }) => this.run(from));
      const { explained } = this.widener.exposuresIn(own.file);
      const isExplained =
        this.requesters.servesFrom(own.file) || own.children.some((node) => explained.runsForOutsideRoutes(node));
      if (!isUnimported || own.file.isTest || isExplained) return loaders;
      return [...loaders, this.widener.ofComputedImports(own, this.useComputed('dynamicImport', own.file.language))];
    });
  }

  /**
   * Whether outside code may run the symbol during any test that has its class, or that loads its module if a decorator
   * or its own body registers it.
   */
  private runsFromOutside(node: GraphNode): boolean {
    if (isMember(node)) {
      if (isTestCode(node)) return hasFlag(node, SymbolFlag.Annotated | SymbolFlag.ForLibrary);
      return this.widener.isExposed(node) || unindexedMentionsOf(this.snapshot, node).length > 0;
    }
    if (node.symbol.kind === 'class') return false;
    // A fixture that no test asks for is taken to override a plug-in's fixture.
    if (isTestCode(node)) return hasFlag(node, SymbolFlag.Annotated) && !isTestOrSuite(node) && !isNamed(node);
    const isFound =
      hasFlag(node, SymbolFlag.Annotated | SymbolFlag.Handed) || (hasFlag(node, SymbolFlag.Wrapped) && !isNamed(node));
    return isFound && this.widener.isFoundByOutsideCode(node);
  }

  /** The tests that can get hold of the class, object or module that has this symbol. Undefined if that is not known. */
  private holderOf(node: GraphNode): Tests | undefined {
    const holder = this.holderOfOwner(node);
    const withRequest = holder && this.requesters.guardOf(node);
    return withRequest ? guardedTerm([holder], withRequest) : holder;
  }

  private holderOfOwner(node: GraphNode): Tests | undefined {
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
    if (type.outgoing.some(({ kind, to }) => kind === 'calls' || to.symbol.kind === 'variable')) return loaded;
    const isImported = this.graph.nodesIn(type.file.path)[0]!.incoming.length > 0;
    const finders = this.useComputed(isImported ? 'reflection' : 'dynamicImport', type.file.language);
    return guardedTerm([finders], isImported ? loaded : undefined);
  }

  private useComputed(kind: Spot['kind'], language: string, inTestsOnly = false): Tests {
    return remember(this.usingComputed, `${kind} ${language} ${inTestsOnly}`, () =>
      lazyTerm((term) => {
        const spots = spotsOf(this.graph).all.filter((spot) => spot.kind === kind && !isBounded(spot));
        term.inputs = spots
          .filter(({ from }) => sharePlatform(from.file, { language }) && (!inTestsOnly || isTestCode(from)))
          .map(({ from }) => this.run(from));
      }),
    );
  }

  private useBase(base: GraphNode): Tests {
    return remember(this.usingBase, base, () =>
      lazyTerm((term) => (term.inputs = base.incoming.filter(dispatches).map(({ from }) => this.run(from)))),
    );
  }

  /** The tests that reach an unresolved use of the symbol's name. The list is empty if there is no such use. */
  private useName(node: GraphNode): Tests[] {
    const named = namedAs(node);
    if (!named || !this.graph.usesNamed(named.symbol.name).length) return [];
    const { snapshot } = this;
    const { file, symbol } = named;
    // The key holds all that decides which uses may mean a symbol, so that namesakes can share one term.
    const key = [
      snapshot.folders.topOf(file.path),
      file.language,
      symbol.kind,
      isLocal(named),
      isViewFunction(snapshot, node),
      symbol.name,
    ];
    const term = remember(this.usingName, key.join(' '), () =>
      guardedTerm(
        Array.from(possibleUsersOf(snapshot, node), (from) => this.run(from)),
        undefined,
      ),
    );
    return term.inputs.length ? [term] : [];
  }
}

/** Whether the language, the test framework or a library runs this member for any code that has its class or object. */
function runsUnnamed(member: GraphNode, isUnusedMember: () => boolean): boolean {
  if (member.symbol.kind === 'constructor' || isInitializer(member)) return true;
  // A member whose key is computed is looked up by a value, which leaves no name where the receiver is unknown.
  if (hasFlag(member, SymbolFlag.Implicit) || member.symbol.name.startsWith('[')) return true;
  // A subclass inherits tests and hooks.
  if (isTestOrSuite(member) || hasFlag(member, SymbolFlag.TestHook)) return member.parent!.symbol.kind === 'class';
  return isUnusedMember();
}
