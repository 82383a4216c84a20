import { append } from '../../../common/collections';
import type { GraphNode, Link } from '../../../graph/graph';
import type { LinkedFile, Site } from '../../../graph/model';
import { enclosing, labelOf } from '../../symbols/symbols';
import { lineAt, siteAt } from '../../../facts/positions';
import { INERT, type FlowFunction, type Operation, type Store, type Value } from '../../../facts/flow/ir';
import type { PackedIr } from '../../../facts/flow/packed/packed-ir';
import type { Library } from './library';
import { Readings } from './readings';
import { isClass } from './relatives';
import { isDocument } from '../../../documents/registry';

/** A function of a lowered file. */
export interface Routine extends Omit<FlowFunction, 'parent'> {
  unit: Unit;
  parent: Routine | undefined;
  symbol: GraphNode | undefined;
  /** The function's name in the text of a step. */
  label: string;
}

/** A value through which data enters or leaves a function: a parameter, the receiver, the result or what is thrown. */
export interface Port {
  kind: 'argument' | 'receiver' | 'result' | 'raises';
  routine: Routine;
  /** The index of the parameter, for an argument. */
  index: number;
}

export type Definition = Store | Extract<Operation, { kind: 'define' }>;

const NONE: readonly never[] = [];

/** A file's IR, joined to what the graph says about the file. It is valid until the file is linked again. */
export class Unit {
  readonly path: string;
  readonly file: LinkedFile;
  readonly routines: Routine[] = [];
  /** Part of the file, such as markup, can read its variables and is not lowered. */
  readonly isPartial: boolean;
  private readonly readings = new Readings((at) => this.targetsAt(at));
  /** The result of the `value` join that its targets come from. That can change while the file does not. */
  readonly joinedValues: unknown;
  private readonly ports = new Map<Value, Port>();
  /** The symbols that the name at each offset is linked to. A name that is linked only to a file has an empty list. */
  private readonly targets = new Map<number, readonly GraphNode[]>();
  private readonly unresolved = new Set<number>();
  /** The offsets of names that are linked to a document, such as a schema. What runs there is outside code. */
  private readonly documented = new Set<number>();
  private readonly declared = new Map<number, GraphNode>();
  private readonly named = new Map<string, GraphNode[]>();
  private readonly routinesBySymbol = new Map<GraphNode, Routine[]>();
  private readonly definitions = new Map<GraphNode, Definition[]>();

  constructor(
    readonly nodes: readonly GraphNode[],
    readonly ir: PackedIr,
    readonly library: Library,
    /** `base + value` identifies a value across all files. */
    readonly base: number,
  ) {
    this.file = nodes[0]!.file;
    this.path = this.file.path;
    this.joinedValues = nodes[0]!.graph.joined.value;
    this.isPartial = library.language.isPartial?.(this.path) ?? false;
    for (const node of nodes) {
      if (node.parent) this.declared.set(this.offsetOf(node.symbol), node);
      append(this.named, node.symbol.name, node);
      // Of the joins, only `value` says what a name means. The edges of the others start at a call of a framework.
      for (const link of node.outgoing) if (!link.channel || link.channel === 'value') this.addLink(link);
    }
    for (const use of this.file.unresolved) this.unresolved.add(this.offsetOf(use));
    for (const each of ir.functions) this.addRoutine(each);
    const isNamed = (kind: string, name: string, at: number): boolean =>
      kind === 'define' || this.declared.has(at) || this.targets.has(at);
    for (const definition of this.holding(ir.select(['define', 'store'], isNamed)) as readonly Definition[])
      for (const each of this.assignedBy(definition)) append(this.definitions, each, definition);
  }

  usersOf(value: Value): readonly Operation[] {
    return this.holding(this.ir.usersOf(value));
  }

  makersOf(value: Value): readonly Operation[] {
    return this.holding(this.ir.makersOf(value));
  }

  storesInto(value: Value): readonly Store[] {
    return this.holding(this.ir.storesInto(value)) as readonly Store[];
  }

  portOf(value: Value): Port | undefined {
    return this.ports.get(value);
  }

  ownerOf(value: Value): Routine {
    return this.routines[this.ir.owners[value]!]!;
  }

  /** The reads, loads, stores, patches and bases of the name at an offset. */
  operationsAt(at: number): readonly Operation[] {
    return this.holding(this.ir.operationsAt(at));
  }

  isLinkedAt(at: number): boolean {
    return this.targets.has(at);
  }

  /** What the linker says that the name at an offset means. */
  targetsAt(at: number): readonly GraphNode[] {
    return this.targets.get(at) ?? NONE;
  }

  /** Whether the value is read by the name of a class. */
  namesClass(value: Value): boolean {
    for (const maker of this.makersOf(value))
      if (maker.kind === 'name' || maker.kind === 'load') return this.targetsAt(maker.at).some(isClass);
    return false;
  }

  isDocumentedAt(at: number): boolean {
    return this.documented.has(at);
  }

  isUnresolvedAt(at: number): boolean {
    return this.unresolved.has(at);
  }

  /** The symbol that is declared at an offset, for the first time or again. */
  declaredAt(at: number, name: string): GraphNode | undefined {
    const first = this.declared.get(at);
    return first ?? enclosing(this.named.get(name) ?? NONE, this.lineOf(at)).at(-1);
  }

  /** The symbols that a definition assigns to. */
  assignedBy(definition: Definition): readonly GraphNode[] {
    const { at, name } = definition;
    if (definition.kind === 'store' && definition.isFresh) {
      const member = this.declared.get(at);
      return member?.symbol.name === name ? [member] : [];
    }
    const own = definition.kind === 'define' ? this.declaredAt(at, name) : this.declared.get(at);
    return own ? [own] : this.targetsAt(at);
  }

  definitionsOf(symbol: GraphNode): readonly Definition[] {
    return this.definitions.get(symbol) ?? NONE;
  }

  routinesOf(symbol: GraphNode): readonly Routine[] {
    return this.routinesBySymbol.get(symbol) ?? NONE;
  }

  /** The innermost symbol around an offset. */
  holderAt(at: number): GraphNode {
    const routine = this.routines.findLast(({ symbol, start, end }) => symbol && start <= at && at <= end);
    return routine?.symbol ?? enclosing(this.nodes, this.lineOf(at)).at(-1) ?? this.nodes[0]!;
  }

  lineOf(at: number): number {
    return lineAt(this.ir.lineStarts, at);
  }

  siteOf(at: number): Site {
    return siteAt(this.ir.lineStarts, at);
  }

  offsetOf({ line, column }: Site): number {
    return this.ir.lineStarts[line - 1]! + column - 1;
  }

  offsetsOf({ sites }: Link): number[] {
    const offsets: number[] = [];
    for (let i = 0; i < sites.length; i += 2) offsets.push(this.ir.lineStarts[sites[i]! - 1]! + sites[i + 1]! - 1);
    return offsets;
  }

  private holding(operations: readonly Operation[]): readonly Operation[] {
    return this.ir.conditions.size ? this.readings.holding(operations, this.ir.conditions) : operations;
  }

  private addLink(link: Link): void {
    if (isDocument(link.to.file) && link.kind !== 'imports')
      return this.offsetsOf(link).forEach((at) => this.documented.add(at));
    const alone = link.to.parent ? [link.to] : NONE;
    for (const at of this.offsetsOf(link)) {
      const others = this.targets.get(at);
      this.targets.set(at, others ? [...others, ...alone] : alone);
    }
  }

  private addRoutine(lowered: FlowFunction): void {
    const declared = lowered.name ? this.declaredAt(lowered.at, lowered.name) : undefined;
    const parent = this.routines[lowered.parent];
    const symbol = declared === parent?.symbol ? undefined : declared;
    // The fields are listed one by one, so that all routines share one hidden class in V8.
    const { name, at, start, end, parameters, self, hasExplicitSelf, result, thrown, value, decorated, isDeferred } =
      lowered;
    const routine: Routine = {
      unit: this,
      parent,
      symbol,
      label: symbol || name ? `\`${symbol ? labelOf(symbol) : name}\`` : 'a callback',
      name,
      at,
      start,
      end,
      parameters,
      self,
      hasExplicitSelf,
      result,
      thrown,
      value,
      decorated,
      isDeferred,
    };
    this.routines.push(routine);
    if (symbol) append(this.routinesBySymbol, symbol, routine);
    routine.parameters.forEach(({ value }, index) => this.ports.set(value, { kind: 'argument', routine, index }));
    if (routine.self !== INERT) this.ports.set(routine.self, { kind: 'receiver', routine, index: 0 });
    this.ports.set(routine.result, { kind: 'result', routine, index: 0 });
    this.ports.set(routine.thrown, { kind: 'raises', routine, index: 0 });
  }
}
