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
import { HANDED, kindBits, TEST_CODE } from '../../graph/packed/bits';
import { GROUPS, USES } from '../../graph/edge-table';
import { Explained } from '../../graph/explained';
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag, type Site } from '../../graph/model';
import { CHANNELS } from '../../graph/rows';
import type { Snapshot } from '../../indexing/snapshot';
import { compareText } from '../../common/order';
import { isImported, isUsed, withOwners } from '../symbols/product-uses';
import { explanationsIn, noExplanations, type Explanations } from './explanations';
import { remember } from '../../common/collections';
import { perGraph } from '../../graph/per-graph';
import { perSnapshot } from '../memo';
import { possibleUses } from '../symbols/possible';
import { projectOf } from '../symbols/projects';
import { prototypesOf, subclassesOf } from '../symbols/relations';
import { CLASS, hasFlag, isTestCode } from '../symbols/symbols';
import { isDocument } from '../../documents/registry';
import { isLoadedUnseen } from './documents';
import { nativeUseOf } from './native';
import { isRegistered, registryUsers } from './registries';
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

function firstOf(places: Exposure[]): Exposure | undefined {
  return places.sort((a, b) => compareText(a.file, b.file) || a.line - b.line)[0];
}

/** A mapper names every accessor of its class, which says nothing of the serializers that find them too. */
function isOnlyInDocuments({ incoming }: GraphNode): boolean {
  const users = incoming.filter(({ from }) => !isTestCode(from));
  return users.length > 0 && users.every(({ from }) => isDocument(from.file));
}
