// Exposure. A symbol is exposed when code that we cannot read may run it. Its callers are then not all in the graph, so
// a walk that meets it has found only a lower bound, and the radius is open.
//
// For example, no code of the workspace calls a function under `@app.route('/pay')`, but the framework does. Its
// exposure is `annotated`, and `impact` reports a gap where it would otherwise say that nothing depends on it.
//
// `Exposures.of` tries four sources in order: the symbol's own flags and edges (`own`), its class (`throughClass`),
// being found by a file's path or a method's name (`byPath`), and being part of a handler's result (`asResult`). It
// passes over each cause that a framework's rule explains (explanations.ts). exposed.ts words the result as gaps, and
// test selection widens on it. "Product code" is any code that is not test code.
import { HANDED, JOINED, kindBits, TEST_CODE } from '../../graph/packed/bits';
import { GROUPS, USES } from '../../graph/edge-table';
import { Explained } from '../../graph/explained';
import type { Graph, GraphNode } from '../../graph/graph';
import { SymbolFlag, type Site } from '../../graph/model';
import { CHANNELS } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { compareText } from '../../common/order';
import { spotsOf } from './blind-spots';
import { explanationsIn, noExplanations, type Explanations } from './explanations';
import { remember } from '../../common/collections';
import { perGraph } from '../../graph/per-graph';
import { perSnapshot } from '../memo';
import { possibleUses } from '../symbols/possible';
import { projectOf } from '../symbols/projects';
import { isBeforeName, overridden, prototypesOf, subclassesOf, superclassesOf } from '../symbols/relations';
import { CLASS, hasFlag, isTestCode } from '../symbols/symbols';
import { isDocument } from '../../documents/registry';
import { isLoadedUnseen } from './documents';
import { nativeUseOf } from './native';
import { placesThatMayWriteOut } from './written-out';

export interface Exposure extends Pick<Site, 'line'> {
  /**
   * - `annotated`: a framework may find it, or its class, by an annotation or decorator.
   * - `subclass`: its class extends one from outside.
   * - `handed`: it, its class or a callback that uses it is passed to outside code, or is named in a string.
   * - `unimported`: it is exported by a file that nothing imports, so something may load that file by its path.
   * - `registered`: its class is found through a base, which registers or lists its subclasses.
   * - `uncalled`: it is a method of a kind that libraries and templates find by name, and no product code uses it.
   * - `document`: it is a document that no product code names, or one that takes the place of a library's.
   * - `native`: it is a function that a loader, another program or another language may call by its plain name.
   * - `sent`: it handles an event, job or command, and some code sends one whose key is not known.
   * - `unsent`: it handles a mediator's message that no product code is seen to send.
   * - `setting`: it is a key of a settings file that no product code is known to read, or that the framework reads too.
   */
  kind:
    | 'setting'
    | 'sent'
    | 'unsent'
    | 'annotated'
    | 'subclass'
    | 'handed'
    | 'unimported'
    | 'registered'
    | 'uncalled'
    | 'native'
    | 'document';
  /** The file of the evidence, such as the annotation or the call that passes the symbol to outside code. */
  file: string;
  /** The API paths of the annotations or base classes, where they are known. */
  users?: readonly string[];
}

const RUNS_WITH_CLASS = kindBits('method', 'property', 'constructor', 'field');
const FIELD = kindBits('field');
const DATA_MEMBER = kindBits('field', 'property');
/** Bounds `withOwners`. It is enough for the nesting of any document, and limits the work for a widely held type. */
const MAX_OWNERS = 50;
const CONSTRUCTOR = kindBits('constructor');
const NEVER_RUNS = kindBits('type');
const INTERFACE = kindBits('interface');

interface ClassExposure {
  ofClass: Exposure | undefined;
  ofInstance: Exposure | undefined;
}

/** The exposures that are left once some explanations are taken into account. */
export class Exposures {
  private readonly ofSymbols = new Map<GraphNode, Exposure | null>();
  private readonly ofClasses = new Map<GraphNode, ClassExposure>();

  constructor(
    private readonly snapshot: Snapshot,
    readonly explained: Explanations,
  ) {}

  /** Test code is never exposed: only its own runner runs it. */
  of(node: GraphNode): Exposure | undefined {
    if (node.symbolBits & (TEST_CODE | NEVER_RUNS)) return undefined;
    const find = (): Exposure | null =>
      this.own(node) ??
      this.throughClass(node) ??
      this.byPath(node) ??
      this.asResult(node) ??
      this.throughPrototype(node) ??
      null;
    return remember(this.ofSymbols, node, find) ?? undefined;
  }

  private own(node: GraphNode): Exposure | undefined {
    return this.byRegistration(node) ?? byUnknownSenders(node.graph).get(node.symbol.id) ?? this.asNative(node);
  }

  /** A method that is defined outside its class has that class's bases only by its prototype. */
  private throughPrototype(node: GraphNode): Exposure | undefined {
    if (node.symbol.kind !== 'method' || node.parent?.parent) return undefined;
    return firstOf(
      prototypesOf(node).flatMap((each) => (hasFlag(each, SymbolFlag.ForLibrary) && this.own(each)) || []),
    );
  }

  private asNative(node: GraphNode): Exposure | undefined {
    const place = nativeUseOf(this.snapshot, node, () => isUsed(node));
    return place && { kind: 'native', ...place };
  }

  private byRegistration(node: GraphNode): Exposure | undefined {
    const { explained } = this;
    if (!node.parent && isDocument(node.file)) return this.ofDocument(node);
    if (hasFlag(node, SymbolFlag.Setting))
      return hasFlag(node, SymbolFlag.ForLibrary) || !isUsed(node) ? at(node, 'setting') : undefined;
    if (this.isAnnotated(node)) return at(node, 'annotated', node.symbol.outsideUsers?.annotations);
    const isClass = (node.symbolBits & CLASS) !== 0;
    const isExplained = (): boolean =>
      isClass ? explained.isServed(node) : explained.has(node, Explained.Base) || explained.isServed(node.parent!);
    if (hasFlag(node, SymbolFlag.ForLibrary) && !isExplained())
      return at(node, 'subclass', node.symbol.outsideUsers?.bases ?? node.parent?.symbol.outsideUsers?.bases);
    if (hasFlag(node, SymbolFlag.Handed) && !explained.has(node, Explained.Declaration)) return at(node, 'handed');
    return this.handoverOf(node) ?? (isRegistered(node) ? at(node, 'registered') : undefined);
  }

  private ofDocument(node: GraphNode): Exposure | undefined {
    const isServed = this.explained.isHandler(node) || this.explained.has(node, Explained.Path);
    return this.handoverOf(node) ?? (!isServed && isLoadedUnseen(node) ? at(node, 'document') : undefined);
  }

  private isAnnotated(node: GraphNode): boolean {
    const { explained } = this;
    if (!hasFlag(node, SymbolFlag.Annotated | SymbolFlag.Wrapped)) return false;
    const { parent } = node;
    // A subclass may serve an inherited handler under a prefix of its own.
    const isInherited = explained.isHandler(node) && !!parent && subclassesOf(parent).size > 0;
    if (isInherited && !explained.isServed(parent) && !explained.has(parent, Explained.Base)) return true;
    if (explained.has(node, Explained.Annotations)) return false;
    if (hasFlag(node, SymbolFlag.Annotated) && !explained.has(node, Explained.OutsideAnnotations)) return true;
    // The rest are the workspace's own decorators.
    return !this.hasPurpose(node) || registryUsers(node).length > 0;
  }

  /** A symbol that the workspace uses, or that serves an entry point, is assumed to exist for that. */
  private hasPurpose(node: GraphNode): boolean {
    const { explained } = this;
    if (explained.isHandler(node) || isUsed(node) || (!!node.parent && explained.isServed(node.parent))) return true;
    // The variables of a template often have no known type. Only a member that its base does not call is settled by them.
    return (
      explained.has(node, Explained.Base) && possibleUses(node.graph, node).some(({ from }) => isDocument(from.file))
    );
  }

  /** The first place, by path and line, where product code passes this symbol to outside code. */
  private handoverOf(node: GraphNode): Exposure | undefined {
    const { graph, slot } = node;
    const { edges, symbols } = graph;
    const places: Exposure[] = [];
    for (let edge = edges.incoming.first[slot * GROUPS + USES]!; edge; edge = edges.incoming.next[edge]!) {
      const from = edges.from[edge]!;
      if (!(edges.edgeBits[edge]! & HANDED) || symbols.symbolBits[from]! & TEST_CODE) continue;
      if (this.explained.has(node, Explained.Handover, graph.nodeAt(from))) continue;
      places.push({ kind: 'handed', file: symbols.fileOf(from).file.path, line: edges.sitesOf(edge)[0]! });
    }
    return firstOf(places);
  }

  /**
   * Outside code that has a class, or an instance of it, may use its members. A member that has a known purpose is not
   * exposed, unless a subclass combines it with an outside base class, as happens with a mixin, or it is a lifecycle hook.
   */
  private throughClass(member: GraphNode): Exposure | undefined {
    const { parent, symbolBits } = member;
    if (!parent || !(symbolBits & RUNS_WITH_CLASS) || !(parent.symbolBits & (CLASS | INTERFACE))) return undefined;
    if (explanationsIn(member.graph).has(member, Explained.Lifecycle)) {
      const { ofClass, ofInstance } = allExposures(this.snapshot).ofClass(parent);
      return ofClass ?? ofInstance;
    }
    if (symbolBits & (SymbolFlag.Private | SymbolFlag.Assigned)) return undefined;
    const { ofClass, ofInstance } = this.ofClass(parent);
    if (symbolBits & CONSTRUCTOR) return ofClass;
    if (ofClass?.kind === 'subclass' && !hasFlag(parent, SymbolFlag.ForLibrary) && !this.isLeftAlone(member))
      return ofClass;
    const exposure = symbolBits & FIELD ? ofClass : (ofClass ?? ofInstance);
    return exposure && !this.hasPurpose(member) ? exposure : undefined;
  }

  /** Whether each class that mixes this member in has only bases that are known not to call it. */
  private isLeftAlone(member: GraphNode): boolean {
    const { explained } = this;
    return (
      explained.has(member, Explained.Mixin) &&
      member.parent!.incoming.every(
        ({ kind, from }) => kind !== 'extends' || isTestCode(from) || explained.has(member, Explained.Mixin, from),
      )
    );
  }

  /** A member is inherited, so a subclass exposes it too. */
  private ofClass(type: GraphNode): ClassExposure {
    return remember(this.ofClasses, type, () => {
      const types = [type, ...subclassesOf(type).keys()].filter((each) => !isTestCode(each));
      const instances = withOwners(types).flatMap((owner) =>
        owner.graph
          .mentionsOf(owner.symbol.id)
          .filter(({ from }) => !this.explained.has(owner, Explained.Instance, from)),
      );
      // What explains how a class is found does not say which of its members then run, unless it is served as a whole.
      const causes =
        this.explained.passesOnToMembers || this.explained.isServed(type) ? this : allExposures(this.snapshot);
      return {
        ofClass: causes.own(type) ?? firstOf(types.flatMap((each) => causes.own(each) ?? [])),
        ofInstance: firstOf(
          instances.map(({ from, use }) => ({ kind: 'handed', file: from.file.path, line: use.line })),
        ),
      };
    });
  }

  private asResult(node: GraphNode): Exposure | undefined {
    const places = placesThatMayWriteOut(this.snapshot, node);
    return firstOf(places.map((place) => ({ kind: 'handed', ...place })));
  }

  /** Without a manifest or an import of outside code, there is no framework that could load a file. */
  private byPath(node: GraphNode): Exposure | undefined {
    const { snapshot, explained } = this;
    const { file, graph } = node;
    if (node.symbol.kind === 'method' && hasFlag(node, SymbolFlag.FoundByName))
      return (this.hasPurpose(node) && !isOnlyInDocuments(node)) ||
        projectOf(snapshot, file.path, file.language) === undefined
        ? undefined
        : at(node, 'uncalled');
    const exported = hasFlag(node, SymbolFlag.Exported) ? node : node.parent;
    if (!exported || !hasFlag(exported, SymbolFlag.Exported) || hasFlag(node, SymbolFlag.Private)) return undefined;
    if (node !== exported && isUsed(node)) return undefined;
    // Whatever loads the file of a handler does so to serve its entry point.
    if (explained.isHandler(node) || explained.isHandlerClass(exported)) return undefined;
    // The handler is a record, from which the framework picks a function.
    if (exported.symbol.kind === 'variable' && explained.isHandler(exported)) return undefined;
    if (explained.runsForOutsideRoutes(exported) || explained.has(exported, Explained.Path)) return undefined;
    const named = this.handoverOf(graph.nodeIn(file.path, 0));
    if (named) return named;
    if (isImported(graph, file.path) || isUsed(exported)) return undefined;
    const hasOutside =
      projectOf(snapshot, file.path, file.language) !== undefined ||
      file.mentions.some(({ source }) => source === 'import');
    return hasOutside ? at(node, 'unimported') : undefined;
  }
}

/** Every exposure, explained or not. */
export const allExposures = perSnapshot((snapshot) => new Exposures(snapshot, noExplanations(snapshot.graph)));

/** The exposures that no rule explains. These are what leaves a radius open. */
export const unexplainedExposures = perSnapshot((snapshot) => new Exposures(snapshot, explanationsIn(snapshot.graph)));

/** Why outside code may run a symbol, whether or not a rule explains it. */
export function exposureOf(snapshot: Snapshot, node: GraphNode): Exposure | undefined {
  return allExposures(snapshot).of(node);
}

function at({ file, symbol }: GraphNode, kind: Exposure['kind'], users?: readonly string[]): Exposure {
  return { kind, file: file.path, line: symbol.line, users };
}

const byUnknownSenders = perGraph((graph) => {
  const exposures = CHANNELS.flatMap((channel) =>
    (graph.joined[channel]?.unknownSenders ?? []).map(({ handler, file, row }): [string, Exposure] => [
      handler,
      {
        kind: channel === 'setting' ? channel : channel === 'message' ? 'unsent' : 'sent',
        file,
        line: graph.file(file)!.rowsIn(channel).sitesAt([row])[0]!,
      },
    ]),
  );
  return new Map(exposures);
});

/** The classes whose subclasses some code lists. A blind spot's `within` has the class itself before its ancestors. */
const listedBases = perGraph(
  (graph) =>
    new Set(spotsOf(graph).all.flatMap(({ kind, within }) => (kind === 'subclasses' && within ? within[0]! : []))),
);

/** Whether a base of this class keeps or lists its subclasses. */
export function isRegistered(type: GraphNode): boolean {
  if (!(type.symbolBits & CLASS)) return false;
  const listed = listedBases(type.graph);
  return [...superclassesOf(type).keys()].some(
    (base) => hasFlag(base, SymbolFlag.Registers) || listed.has(base.symbol.id),
  );
}

function firstOf(places: Exposure[]): Exposure | undefined {
  return places.sort((a, b) => compareText(a.file, b.file) || a.line - b.line)[0];
}

/** Adds the classes that hold these types in fields, since a serializer or a template also visits nested objects. */
export function withOwners(types: readonly GraphNode[]): GraphNode[] {
  const owners = new Set(types);
  for (const { graph, slot } of owners) {
    const { edges, symbols } = graph;
    for (const edge of owners.size < MAX_OWNERS ? edges.groupOf(edges.incoming, slot, USES) : []) {
      const from = edges.from[edge]!;
      const isPart = symbols.symbolBits[from]! & DATA_MEMBER && !(symbols.symbolBits[from]! & TEST_CODE);
      if (isPart && symbols.symbolBits[symbols.parents[from]!]! & CLASS)
        owners.add(graph.nodeAt(symbols.parents[from]!));
    }
  }
  return [...owners];
}

function hasProductUser({ graph: { edges, symbols }, slot }: GraphNode): boolean {
  for (let edge = edges.incoming.first[slot * GROUPS + USES]!; edge; edge = edges.incoming.next[edge]!) {
    const from = edges.from[edge]!;
    if (from !== slot && !(symbols.symbolBits[from]! & TEST_CODE)) return true;
  }
  return false;
}

/** A mapper names every accessor of its class, which says nothing of the serializers that find them too. */
function isOnlyInDocuments({ incoming }: GraphNode): boolean {
  const users = incoming.filter(({ from }) => !isTestCode(from));
  return users.length > 0 && users.every(({ from }) => isDocument(from.file));
}

/** Whether product code names it, or a member that it overrides. */
export function isUsed(node: GraphNode): boolean {
  return hasProductUser(node) || [...overridden(node).keys()].some(hasProductUser);
}

const importedFiles = perGraph(() => new Map<string, boolean>());

/**
 * Whether product code in another file imports or uses anything of this one. A path in a string is no import, and neither
 * is an edge that a framework's rule gives: the framework loads that file by its path, and may run its other exports too.
 */
export function isImported(graph: Graph, path: string): boolean {
  return remember(importedFiles(graph), path, () => {
    const { edges, symbols } = graph;
    const { slots } = symbols.byPath.get(path)!;
    const isOtherProduct = (edge: number): boolean => {
      const from = edges.from[edge]!;
      const isPath = edges.to[edge] === slots[0] && edges.edgeBits[edge]! & HANDED;
      if (edges.edgeBits[edge]! & JOINED) return false;
      return !isPath && symbols.fileSlots[from] !== slots[0] && !(symbols.symbolBits[from]! & TEST_CODE);
    };
    return slots.some((slot) => edges.listOf(edges.incoming, slot).some(isOtherProduct));
  });
}

const STORES = kindBits('variable', 'field');
const usersByDecorator = perGraph(() => new Map<GraphNode, GraphNode[]>());

/**
 * For a symbol that is wrapped by decorators of the workspace, finds the other code that uses the same variables as
 * those decorators. If such a variable is a registry, that code runs the registered symbol.
 */
export function registryUsers(decorated: GraphNode): GraphNode[] {
  const { graph } = decorated;
  return decorated.outgoing
    .filter((link) => link.kind === 'calls' && isBeforeName(link))
    .flatMap(({ to }) => remember(usersByDecorator(graph), to, () => usersOfStores(to)));
}

function usersOfStores(decorator: GraphNode): GraphNode[] {
  if (decorator.symbolBits & CLASS) return [];
  const isInside = (node: GraphNode | undefined): boolean => !!node && (node === decorator || isInside(node.parent));
  // If the decorator is a constructor, the fields that it uses belong to the wrapper object and are no registry.
  const kinds = decorator.symbolBits & CONSTRUCTOR ? STORES & ~FIELD : STORES;
  // A decorator often leaves the registering to a function beside it, or calls itself again.
  const parts = new Set([decorator]);
  for (const part of parts) {
    for (const child of part.children) if (!callsValue(child)) parts.add(child);
    for (const { kind, to } of part.outgoing)
      if (kind === 'calls' && to.file === decorator.file && isInside(part)) parts.add(to);
  }
  const stores = [...parts].flatMap(({ outgoing }) =>
    outgoing.map(({ to }) => to).filter((to) => to.symbolBits & kinds && !hasFlag(to, SymbolFlag.NamesType)),
  );
  const users = stores.flatMap(({ incoming }) =>
    incoming.filter(({ kind }) => kind !== 'imports').map(({ from }) => from),
  );
  return [...new Set(users)].filter((user) => !parts.has(user) && !(callsValue(user) && isInside(user)));
}

/** A function inside a decorator that calls a parameter is the wrapper. It runs in the place of the symbol, and registers nothing. */
function callsValue({ file, index }: GraphNode): boolean {
  return file.mentions.some(({ source, from, isCall }) => source === 'valueCall' && isCall && from === index);
}
