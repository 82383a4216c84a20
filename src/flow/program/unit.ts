import { append } from '../../common/collections';
import type { GraphNode, Link } from '../../graph/graph';
import type { Site } from '../../graph/model';
import { enclosing } from '../../impact/symbols';
import { lineAt, siteAt } from '../../languages/core/positions';
import { INERT, type FlowFile, type FlowFunction, type Operation, type Store, type Value } from '../form';
import type { Library } from './library';

/** A function of a lowered file. */
export interface Routine extends Omit<FlowFunction, 'parent'> {
  id: number;
  unit: Unit;
  parent: Routine | undefined;
  symbol: GraphNode | undefined;
}

/** A value through which something enters or leaves its function. */
export interface Port {
  kind: 'argument' | 'receiver' | 'result' | 'raises';
  routine: Routine;
  /** Of the parameter. */
  index: number;
}

export type Definition = Store | Extract<Operation, { kind: 'define' }>;

const NONE: readonly never[] = [];

function inputsOf(operation: Operation): Value[] {
  if (operation.kind === 'call')
    return [operation.callee, operation.receiver, ...operation.args.map(({ value }) => value)];
  return 'from' in operation ? [operation.from] : [];
}

/** A lowered file, joined to what the graph says about it. */
export class Unit {
  readonly path: string;
  readonly routines: Routine[] = [];
  private readonly users: (Operation[] | undefined)[];
  private readonly makers: (Operation[] | undefined)[];
  private readonly stores = new Map<Value, Store[]>();
  private readonly ports = new Map<Value, Port>();
  private readonly placed = new Map<number, Operation[]>();
  private readonly links = new Map<number, Link[]>();
  private readonly unresolved = new Set<number>();
  private readonly declared = new Map<number, GraphNode>();
  private readonly named = new Map<string, GraphNode[]>();
  private readonly routinesBySymbol = new Map<GraphNode, Routine[]>();
  private definitions: Map<GraphNode, Definition[]> | undefined;

  constructor(
    readonly nodes: readonly GraphNode[],
    readonly form: FlowFile,
    readonly library: Library,
    /** Added to a value, it gives a number that no value of another file has. */
    readonly base: number,
  ) {
    this.path = nodes[0]!.file.path;
    this.users = new Array<undefined>(form.owners.length).fill(undefined);
    this.makers = this.users.slice();
    for (const operation of form.operations) this.index(operation);
    for (const node of nodes) {
      if (node.parent) this.declared.set(this.offsetOf(node.symbol), node);
      append(this.named, node.symbol.name, node);
      for (const link of node.outgoing) for (const at of this.offsetsOf(link)) append(this.links, at, link);
    }
    for (const use of nodes[0]!.file.unresolved) this.unresolved.add(this.offsetOf(use));
    for (const each of form.functions) this.addRoutine(each);
  }

  usersOf(value: Value): readonly Operation[] {
    return this.users[value] ?? NONE;
  }

  makersOf(value: Value): readonly Operation[] {
    return this.makers[value] ?? NONE;
  }

  storesInto(value: Value): readonly Store[] {
    return this.stores.get(value) ?? NONE;
  }

  portOf(value: Value): Port | undefined {
    return this.ports.get(value);
  }

  ownerOf(value: Value): Routine {
    return this.routines[this.form.owners[value]!]!;
  }

  /** The reads, loads and stores of the name at an offset. */
  operationsAt(at: number): readonly Operation[] {
    return this.placed.get(at) ?? NONE;
  }

  linksAt(at: number): readonly Link[] {
    return this.links.get(at) ?? NONE;
  }

  /** What the linker says that the name at an offset means. */
  targetsAt(at: number): GraphNode[] {
    return this.linksAt(at).flatMap(({ to }) => (to.parent ? [to] : []));
  }

  isUnresolvedAt(at: number): boolean {
    return this.unresolved.has(at);
  }

  /** The symbol that is declared at an offset, for the first time or again. */
  declaredAt(at: number, name: string): GraphNode | undefined {
    const first = this.declared.get(at);
    return first ?? enclosing(this.named.get(name) ?? NONE, this.lineOf(at)).at(-1);
  }

  /** The symbols to which this gives a value. */
  assignedBy(definition: Definition): GraphNode[] {
    const { at, name } = definition;
    if (definition.kind === 'store' && definition.isFresh) {
      const member = this.declared.get(at);
      return member?.symbol.name === name ? [member] : [];
    }
    const own = definition.kind === 'define' ? this.declaredAt(at, name) : this.declared.get(at);
    return own ? [own] : this.targetsAt(at);
  }

  definitionsOf(symbol: GraphNode): readonly Definition[] {
    if (!this.definitions) {
      this.definitions = new Map();
      for (const operation of this.form.operations) {
        if (operation.kind !== 'define' && operation.kind !== 'store') continue;
        for (const each of this.assignedBy(operation)) append(this.definitions, each, operation);
      }
    }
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
    return lineAt(this.form.lineStarts, at);
  }

  siteOf(at: number): Site {
    return siteAt(this.form.lineStarts, at);
  }

  offsetOf({ line, column }: Site): number {
    return this.form.lineStarts[line - 1]! + column - 1;
  }

  offsetsOf({ sites }: Link): number[] {
    const offsets: number[] = [];
    for (let i = 0; i < sites.length; i += 2) offsets.push(this.form.lineStarts[sites[i]! - 1]! + sites[i + 1]! - 1);
    return offsets;
  }

  private index(operation: Operation): void {
    for (const value of inputsOf(operation)) {
      if (value !== INERT && this.users[value]?.at(-1) !== operation) (this.users[value] ??= []).push(operation);
    }
    if ('to' in operation && operation.to !== INERT) (this.makers[operation.to] ??= []).push(operation);
    if (operation.kind === 'store') append(this.stores, operation.object, operation);
    if (operation.kind === 'name' || operation.kind === 'load' || operation.kind === 'store')
      append(this.placed, operation.at, operation);
  }

  private addRoutine(lowered: FlowFunction): void {
    const declared = lowered.name ? this.declaredAt(lowered.at, lowered.name) : undefined;
    const parent = this.routines[lowered.parent];
    const symbol = declared === parent?.symbol ? undefined : declared;
    const routine: Routine = { ...lowered, id: this.base + lowered.result, unit: this, parent, symbol };
    this.routines.push(routine);
    if (symbol) append(this.routinesBySymbol, symbol, routine);
    routine.parameters.forEach(({ value }, index) => this.ports.set(value, { kind: 'argument', routine, index }));
    if (routine.self !== INERT) this.ports.set(routine.self, { kind: 'receiver', routine, index: 0 });
    this.ports.set(routine.result, { kind: 'result', routine, index: 0 });
    this.ports.set(routine.thrown, { kind: 'raises', routine, index: 0 });
  }
}
