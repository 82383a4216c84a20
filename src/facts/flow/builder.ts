import { lineStartsOf } from '../positions';
import type { SyntaxTree } from '../../syntax/node';
import { Control } from './control';
import {
  ANY,
  INERT,
  type Argument,
  type Call,
  type FlowFile,
  type FlowFunction,
  type Load,
  type Operation,
  type Parameter,
  type Store,
  type Value,
} from './ir';
import { joinAccesses, Scope, type Access } from './variables';

/** Longer text is never the name of a member or of an environment variable. */
const MAX_TEXT_LENGTH = 80;

export interface Header extends Pick<FlowFunction, 'name' | 'at' | 'start' | 'end'> {
  hasSelf: boolean;
  isAsync: boolean;
}

interface Frame {
  index: number;
  control: Control;
  /** The generator that the function returns, once it yields. */
  generator?: Value;
}

/** Builds the IR of one file. The lowering walks the syntax tree and calls these methods. */
export class Builder {
  readonly top = new Scope(undefined, 0, 'shared');
  scope = this.top;
  /** The object whose members can be used by their bare names here, in a language that allows it. */
  implicitSelf: Value = INERT;
  private readonly functions: FlowFunction[] = [];
  private readonly owners: number[] = [];
  private readonly operations: Operation[] = [];
  private readonly accesses: Access[] = [];
  private frame: Frame;

  constructor(readonly tree: SyntaxTree) {
    const header = { name: '', at: 0, start: 0, end: tree.text.length, hasSelf: false, isAsync: false };
    this.frame = this.open(header, -1, INERT);
  }

  get control(): Control {
    return this.frame.control;
  }

  get current(): FlowFunction {
    return this.functions[this.frame.index]!;
  }

  /** @param hasOuterVariables A name that is assigned and not declared is a variable of another file. */
  finish(hasOuterVariables: boolean): FlowFile {
    joinAccesses(this.accesses, hasOuterVariables ? undefined : this.top, this);
    const { functions, owners, operations, tree } = this;
    return { functions, owners, operations, lineStarts: lineStartsOf(tree.text), errors: tree.errors };
  }

  newValue(owner = this.frame.index): Value {
    return this.owners.push(owner) - 1;
  }

  emit(operation: Operation): void {
    if (operation.kind === 'overwrite' && operation.to === INERT) return;
    const needsInput = operation.kind !== 'load' && operation.kind !== 'store' && 'from' in operation;
    if (!needsInput || operation.from !== INERT) this.operations.push(operation);
  }

  /** Allocates a value, and emits the operation that produces it. */
  make(operation: (to: Value) => Operation): Value {
    const to = this.newValue();
    this.emit(operation(to));
    return to;
  }

  /** A name that only the linker knows. If it binds none there, this is the outside code of that name. */
  linked(name: string, at: number, when?: number): Value {
    return this.make((to) => ({ kind: 'name', at, to, name, isOuter: true, isFree: true, when }));
  }

  /** The scope of the function, or of the file, that the current scope is a block of. */
  get functionScope(): Scope {
    let { scope } = this;
    while (scope.kind === 'local' && scope.parent?.owner === scope.owner) scope = scope.parent;
    return scope;
  }

  inScope<T>(kind: Scope['kind'], visit: () => T): T {
    const outer = this.scope;
    this.scope = new Scope(outer, this.frame.index, kind);
    const result = visit();
    this.scope = outer;
    return result;
  }

  /** Opens a scope for the rest of the block, in a language where a variable is not seen before its declaration. */
  continueScope(): void {
    this.scope = new Scope(this.scope, this.frame.index, 'local', true);
  }

  function(header: Header, visit: () => void): FlowFunction {
    const outer = this.frame;
    const value = this.make((to) => ({ kind: 'function', to, index: this.functions.length }));
    this.frame = this.open(header, outer.index, value);
    const made = this.current;
    this.inScope('local', visit);
    this.frame = outer;
    return made;
  }

  parameter(name: string, at: number, kind: Parameter['kind']): Value {
    const value = this.newValue();
    this.current.parameters.push({ value, name, at, kind });
    return value;
  }

  read(name: string, at: number, isCallee?: true): Value {
    return this.access('read', name, at, isCallee);
  }

  /** A pointer to a variable. */
  address(name: string, at: number): Value {
    return this.access('address', name, at);
  }

  /** Assigns to a variable. If `isSilent`, the write is not shown as a step of a path, as when a parameter is bound. */
  write(name: string, at: number, from: Value, isSilent = false): void {
    const value = this.make((to) => (isSilent ? { kind: 'copy', from, to } : { kind: 'copy', from, to, name, at }));
    const { scope, control } = this;
    const implicit = this.implicit();
    control.aroundWrite(() =>
      this.accesses.push({ kind: 'write', name, at, value, scope, block: control.block, implicit }),
    );
  }

  text(text: string): Value {
    return this.make((to) => ({ kind: 'text', to, text: text.length > MAX_TEXT_LENGTH ? '' : text }));
  }

  literal(): Value {
    return this.make((to) => ({ kind: 'literal', to }));
  }

  /** A value that may be any of the given values. */
  anyOf(...values: Value[]): Value {
    const to = this.newValue();
    for (const from of values) this.emit({ kind: 'copy', from, to });
    return to;
  }

  /** The value, where the name at `at` is bound to one of `when`. */
  ifBound(from: Value, at: number, when: number): Value {
    return this.make((to) => ({ kind: 'copy', from, to, at, when }));
  }

  combine(kind: 'derive' | 'spread', at: number, values: readonly Value[]): Value {
    const to = this.newValue();
    for (const from of values) this.emit({ kind, at, from, to });
    return to;
  }

  load(
    from: Value,
    name: string,
    at: number,
    more: Pick<Load, 'key' | 'isCallee' | 'isAttribute' | 'isStatus' | 'when'> = {},
  ): Value {
    return this.make((to) => ({ kind: 'load', at, from, to, name, handler: this.control.handler, ...more }));
  }

  store(
    object: Value,
    name: string,
    at: number,
    from: Value,
    more: Pick<Store, 'key' | 'isFresh' | 'when'> = {},
  ): void {
    if (object === INERT) return;
    if (from !== INERT || !more.isFresh) this.emit({ kind: 'store', at, from, object, name, ...more });
    // A key is data too, since listing the object's keys reveals it.
    if (more.key !== undefined && more.key !== INERT)
      this.emit({ kind: 'store', at, from: more.key, object, name: ANY, isFresh: more.isFresh });
  }

  call(call: Pick<Call, 'at' | 'name' | 'args'> & Partial<Pick<Call, 'callee' | 'receiver' | 'form' | 'when'>>): Value {
    const { handler } = this.control;
    return this.make((to) => ({ kind: 'call', callee: INERT, receiver: INERT, to, handler, ...call }));
  }

  protocol(receiver: Value, name: string, at: number, values: readonly Value[] = []): Value {
    if (receiver === INERT) return INERT;
    return this.call({ at, name, receiver, args: values.map((value) => ({ value })), form: 'protocol' });
  }

  /** Reads every variable in scope, since code that is made at run time (`eval`) can see them all. */
  visibleVariables(at: number): Argument[] {
    const names = new Set<string>();
    for (let scope: Scope | undefined = this.scope; scope; scope = scope.parent)
      for (const name of scope.variables.keys()) names.add(name);
    return Array.from(names, (name) => ({ value: this.read(name, at) }));
  }

  await(from: Value): Value {
    return this.make((to) => ({ kind: 'await', from, to, handler: this.control.handler }));
  }

  /** Yields a value, and returns the value that is sent into the generator. */
  yield(from: Value, at: number): Value {
    const { current, frame } = this;
    if (frame.generator === undefined) {
      frame.generator = this.literal();
      current.isDeferred = true;
      this.emit({ kind: 'return', at, from: frame.generator, to: current.result });
    }
    this.store(frame.generator, ANY, at, from, { isFresh: true });
    return this.load(frame.generator, ANY, at);
  }

  /**
   * `yield*` and `yield from`: yields each `element` of `inner`. If `mayBeGenerator`, what is sent is forwarded to
   * `inner`.
   */
  delegate(inner: Value, element: Value, at: number, mayBeGenerator: boolean): Value {
    const sent = this.yield(element, at);
    if (mayBeGenerator) this.store(inner, ANY, at, sent);
    return this.anyOf(sent, inner);
  }

  return(from: Value, at: number): void {
    this.emit({ kind: 'return', at, from, to: this.current.result });
    this.control.leave();
  }

  throw(from: Value, at: number, names: string[] = []): void {
    this.emit({ kind: 'throw', at, from, to: this.control.handler, names });
  }

  private access(kind: 'read' | 'address', name: string, at: number, isCallee?: true): Value {
    const value = this.newValue();
    this.accesses.push({
      kind,
      name,
      at,
      value,
      scope: this.scope,
      block: this.control.block,
      implicit: this.implicit(isCallee),
    });
    return value;
  }

  private implicit(isCallee?: true): Access['implicit'] {
    return this.implicitSelf === INERT
      ? undefined
      : { self: this.implicitSelf, handler: this.control.handler, isCallee };
  }

  private open({ hasSelf, isAsync, ...header }: Header, parent: number, value: Value): Frame {
    const index = this.functions.length;
    const [self, result, thrown] = [hasSelf ? this.newValue(index) : INERT, this.newValue(index), this.newValue(index)];
    const made: FlowFunction = { ...header, parent, parameters: [], self, result, thrown, value };
    if (isAsync) made.isDeferred = true;
    this.functions.push(made);
    return { index, control: new Control(thrown) };
  }
}
