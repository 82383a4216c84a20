import { append } from '../../common/collections';
import { allBut, Bound, type Operation, type Value } from './ir';

/** A basic block. It records only its predecessors. */
export interface Block {
  before: Block[];
  /** Set on a copy of a block. The copy makes the same assignments as this original. */
  original?: Block;
}

interface Variable {
  scope: Scope;
  isImport: boolean;
  /** It is another name for what this points to. */
  pointer?: { value: Value; declaredAt: number };
}

export class Scope {
  readonly variables = new Map<string, Variable>();
  /** Names that are declared to belong to an outer scope, as by `global` and `nonlocal`. */
  readonly sentOut = new Map<string, Scope>();

  constructor(
    readonly parent: Scope | undefined,
    /** The index of the function that holds the scope. */
    readonly owner: number,
    /** Other files can see the names of a `shared` or a `class` scope. A class's own methods do not see its names. */
    readonly kind: 'local' | 'shared' | 'class',
    /** It is the rest of its parent's block, after a declaration. */
    private readonly continuesParent = false,
  ) {}

  /** Whether a variable of this name has been declared so far, here or further out. */
  sees(name: string): boolean {
    return lookUp(this, name, this) !== undefined;
  }

  hasInBlock(name: string): boolean {
    return this.variables.has(name) || (this.continuesParent && this.parent!.hasInBlock(name));
  }

  declare(name: string, isImport = false): void {
    const known = this.variables.get(name);
    if (known) known.isImport ||= isImport;
    else this.variables.set(name, { scope: this, isImport });
  }
}

export interface Access {
  kind: 'read' | 'write' | 'address';
  name: string;
  at: number;
  value: Value;
  scope: Scope;
  block: Block;
  /** The object whose member the name may be, if no scope declares it. */
  implicit?: { self: Value; handler: Value; isCallee?: true };
}

const OF_INSTANCE = Bound.Field | Bound.InstanceMember;

interface Output {
  newValue(owner: number): Value;
  emit(operation: Operation): void;
}

function lookUp(start: Scope | undefined, name: string, from: Scope): Variable | undefined {
  for (let scope = start; scope; scope = scope.parent) {
    if (scope.kind === 'class' && scope.owner !== from.owner) continue;
    const home = scope.sentOut.get(name);
    if (home) return lookUp(home, name, from);
    const variable = scope.variables.get(name);
    if (variable) return variable;
  }
  return undefined;
}

/**
 * Reaching definitions: joins each read to the writes that can reach it, once every declaration is known. Inside a
 * variable's own function this follows the blocks. A closure may run at any time, so its reads see every write, and
 * every read sees its writes.
 *
 * @param globals The scope that gets the names which are assigned and not declared. Without one, they are in other files.
 */
export function joinAccesses(accesses: readonly Access[], globals: Scope | undefined, output: Output): void {
  for (const { kind, name, at, value, scope, implicit } of accesses) {
    if (kind !== 'write' || lookUp(scope, name, scope)) continue;
    globals?.declare(name);
    if (scope.sentOut.has(name)) continue;
    // It is stored as a member of the global object, or of the scope in which the linker finds it.
    const object = output.newValue(scope.owner);
    if (globals) output.emit({ kind: 'name', at: at + name.length, to: object, name, isOuter: true, isFree: true });
    output.emit({ kind: 'store', at, from: value, object, name, when: implicit && allBut(OF_INSTANCE) });
    if (implicit) output.emit({ kind: 'store', at, from: value, object: implicit.self, name, when: OF_INSTANCE });
  }
  const byVariable = new Map<Variable, Access[]>();
  for (const access of accesses) {
    const { name, at, value, scope, implicit } = access;
    const variable = lookUp(scope, name, scope);
    if (variable) append(byVariable, variable, access);
    if (access.kind === 'write') {
      if (variable && variable.scope.kind !== 'local' && !variable.isImport)
        output.emit({ kind: 'define', at, from: value, name });
      if (variable?.pointer && at !== variable.pointer.declaredAt)
        output.emit({ kind: 'overwrite', at, from: value, to: variable.pointer.value });
      continue;
    }
    // A class body reads the outer variable until it has assigned its own.
    const hidden = variable?.scope.kind === 'class' && lookUp(variable.scope.parent, name, scope);
    if (hidden) append(byVariable, hidden, access);
    const read: Operation = { kind: 'name', at, to: value, name };
    if (!variable || variable.isImport) read.isOuter = true;
    if (!variable) read.isFree = true;
    if (!variable && implicit) {
      const { self: from, ...more } = implicit;
      read.when = allBut(OF_INSTANCE);
      output.emit({ kind: 'load', at, from, to: value, name, ...more, when: OF_INSTANCE });
    }
    output.emit(read);
  }
  for (const [{ scope }, uses] of byVariable) {
    if (uses.some(({ kind }) => kind === 'address')) joinCell(scope, uses, output);
    else joinVariable(scope.owner, uses, output);
  }
}

/** A variable whose address is taken may be read or replaced at any time, so it is one value that holds all its writes. */
function joinCell({ owner, kind }: Scope, accesses: readonly Access[], output: Output): void {
  const cell = output.newValue(owner);
  // Other files see a variable by its writes, so those have to learn what replaces it.
  const isIntoCell = kind === 'local' || undefined;
  for (const access of accesses) {
    if (access.kind === 'write') output.emit({ kind: 'copy', from: access.value, to: cell, isIntoCell });
    else output.emit({ kind: 'copy', from: cell, to: access.value });
  }
  // What is written through a pointer cannot be traced back from here.
  output.emit({ kind: 'overwrite', at: accesses[0]!.at, from: output.newValue(owner), to: cell });
}

function joinVariable(owner: number, accesses: readonly Access[], output: Output): void {
  const copy = (from: Value, to: Value): void => output.emit({ kind: 'copy', from, to });
  const merge = (writes: readonly Access[]): Value | undefined => {
    if (writes.length < 2) return writes[0]?.value;
    const merged = output.newValue(owner);
    for (const { value } of writes) copy(value, merged);
    return merged;
  };
  const writes = accesses.filter(({ kind }) => kind === 'write');
  if (!writes.length) return;
  const isCaptured = accesses.some(({ kind, scope }) => kind === 'read' && scope.owner !== owner);
  const everyWrite = isCaptured || writes.length === 1 ? merge(writes) : undefined;
  const closureWrites = merge(writes.filter(({ scope }) => scope.owner !== owner));

  const lastWrites = new Map<Block, Value>();
  const open: { block: Block; value: Value }[] = [];
  for (const { kind, value, scope, block } of accesses) {
    if (kind === 'write') {
      lastWrites.set(block, value);
    } else if (scope.owner !== owner || writes.length === 1) {
      copy(everyWrite!, value);
    } else {
      if (closureWrites !== undefined) copy(closureWrites, value);
      if (lastWrites.has(block)) copy(lastWrites.get(block)!, value);
      else open.push({ block, value });
    }
  }

  const atEntry = new Map<Block, Value[]>();
  for (const { block, value } of open) {
    if (!atEntry.has(block)) atEntry.set(block, writesReaching(block, lastWrites));
    for (const write of atEntry.get(block)!) copy(write, value);
  }
}

function writesReaching(start: Block, lastWrites: ReadonlyMap<Block, Value>): Value[] {
  const found: Value[] = [];
  const blocks = new Set(start.before);
  for (const block of blocks) {
    const write = lastWrites.get(block.original ?? block);
    if (write !== undefined) found.push(write);
    else for (const earlier of block.before) blocks.add(earlier);
  }
  return found;
}
