// The one walk from a syntax tree to the IR. It looks each node up in the language's tables (syntax.ts), and holds what
// the rules need to know of the code around them.
import { remember } from '../../../common/collections';
import { wordsOf } from '../../../common/words';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { Builder } from '../builder';
import { ANY, INERT, type Argument, type FlowFile, type Value } from '../ir';
import {
  partOf,
  type Around,
  type Binding,
  type Callee,
  type FlowSyntax,
  type Part,
  type Place,
  type Table,
} from './syntax';

const NOTHING_AROUND: Around = {};
const rulesByType = new WeakMap<Table<unknown>, Map<string, unknown>>();

export function ruleFor<T>(table: Table<T>, { type }: SyntaxNode): T | undefined {
  const byType = remember(
    rulesByType,
    table,
    () => new Map(Object.entries(table).flatMap(([types, rule]) => wordsOf(types).map((each) => [each, rule]))),
  );
  return (byType.get(type) ?? byType.get('*')) as T | undefined;
}

export function lower(tree: SyntaxTree, syntax: FlowSyntax): FlowFile {
  const x = new Lowering(new Builder(tree), syntax);
  for (const name of syntax.predeclared ?? []) x.out.top.declare(name);
  x.all(tree.root);
  syntax.epilogue?.(x);
  return x.out.finish(syntax.undeclared === 'outer' || syntax.undeclared === 'member');
}

export class Lowering {
  /** The receiver of the method that this is in. */
  self: Value = INERT;
  /** What the handler around this has caught. */
  caught: Value = INERT;

  constructor(
    readonly out: Builder,
    readonly syntax: FlowSyntax,
  ) {}

  of(node: SyntaxNode | undefined, around = NOTHING_AROUND): Value {
    if (!node) return INERT;
    if (node.type === 'ERROR') return (this.all(node), INERT);
    const rule = ruleFor(this.syntax.rules, node);
    return rule ? (rule(this, node, around) ?? INERT) : this.out.anyOf(...this.each(node.children));
  }

  part(node: SyntaxNode, part: Part | undefined, around?: Around): Value {
    return this.of(partOf(node, part), around);
  }

  /** Lowers a part for its effects. A field may hold several nodes, as the steps of a `for` do. */
  run(node: SyntaxNode, part: Part | undefined): void {
    if (typeof part === 'string') this.each(node.all(part));
    else this.part(node, part);
  }

  each(nodes: readonly SyntaxNode[]): Value[] {
    return nodes.map((node) => this.of(node));
  }

  /** Lowers the children as statements, and gives the value of the last. */
  all(node: SyntaxNode | undefined): Value {
    const { syntax } = this;
    let last = INERT;
    for (const child of node?.children ?? []) if (syntax.isHoisted?.(child)) this.of(child);
    for (const child of node?.children ?? []) if (!syntax.isHoisted?.(child)) last = this.of(child);
    return last;
  }

  /** An expression that may not be evaluated. */
  maybe(node: SyntaxNode | undefined): Value {
    let value = INERT;
    if (node) this.out.control.maybe(() => (value = this.of(node)));
    return value;
  }

  /** Any of the values, and no new value where none of them can carry data. */
  oneOf(values: readonly Value[]): Value {
    return values.every((value) => value === INERT) ? INERT : this.out.anyOf(...values);
  }

  /** A value of the type with this name. Without `given`, it is a new one. */
  typed(type: SyntaxNode | undefined, given?: Value): Value {
    const { out } = this;
    if (!type) return given ?? out.literal();
    const value = out.make((to) => ({ kind: 'typed', at: type.start, to }));
    out.emit({ kind: 'copy', from: given ?? INERT, to: value });
    return value;
  }

  /** In a scope of its own, if the language's blocks have one. */
  inBlock<T>(visit: () => T): T {
    return this.syntax.undeclared === 'declares' ? visit() : this.out.inScope('local', visit);
  }

  withSelf<T>(self: Value, visit: () => T): T {
    const { out } = this;
    const [outer, implicit] = [this.self, out.implicitSelf];
    this.self = self;
    // In a class that a method declares, a bare name may be a member of either object.
    if (this.syntax.undeclared === 'member' && self !== outer)
      out.implicitSelf = implicit === INERT ? self : out.anyOf(self, implicit);
    const result = visit();
    [this.self, out.implicitSelf] = [outer, implicit];
    return result;
  }

  /** For the members of a class that is lowered inside its constructor. */
  withoutSelf(visit: () => void): void {
    const [outer, implicit] = [this.self, this.out.implicitSelf];
    this.self = this.out.implicitSelf = INERT;
    visit();
    [this.self, this.out.implicitSelf] = [outer, implicit];
  }

  place(node: SyntaxNode): Place {
    return ruleFor(this.syntax.places, node)!(this, node);
  }

  assign(written: SyntaxNode | undefined, value: Value, binding: Binding = {}): void {
    if (!written) return;
    const node = this.syntax.unwrap?.(written) ?? written;
    const rule = ruleFor(this.syntax.targets, node);
    if (rule) rule(this, node, value, binding);
    else this.of(node);
  }

  /** Declares the names of a target in the current scope, without showing that as a step. */
  declare(target: SyntaxNode | undefined, value: Value, isImport = false): void {
    this.assign(target, value, { scope: this.out.scope, isSilent: true, isImport });
  }

  /** Declares a variable that is in scope from here to the end of its block. */
  declareFromHere(target: SyntaxNode | undefined, value: Value): void {
    this.out.continueScope();
    this.assign(target, value, { scope: this.out.scope });
  }

  /** Makes a variable that was just declared another name for what a pointer points to. */
  makeReference({ text, start }: SyntaxNode, value: Value): void {
    const variable = this.out.scope.variables.get(text);
    if (variable) variable.pointer = { value, declaredAt: start };
  }

  callee(written: SyntaxNode): Callee {
    const node = this.syntax.unwrap?.(written) ?? written;
    const rule = ruleFor(this.syntax.callees, node);
    // No name stands at the end, so no site of the graph is taken for this one.
    return rule?.(this, node) ?? { at: node.end, name: '', callee: this.of(node), receiver: INERT };
  }

  arguments(nodes: readonly SyntaxNode[]): Argument[] {
    const table = this.syntax.arguments;
    return nodes.map((node) => (table && ruleFor(table, node)?.(this, node)) ?? { value: this.of(node) });
  }

  /** What holds the elements that iterating over a value gives. */
  iterable(value: Value, at: number, method = this.syntax.iterator): Value {
    const { out } = this;
    return method ? out.await(out.anyOf(value, out.protocol(value, method, at))) : value;
  }

  element(value: Value, at: number, method?: string): Value {
    return this.out.load(this.iterable(value, at, method), ANY, at);
  }

  /** The exception that is being handled, if any. */
  handled(at: number): Value {
    const from = this.caught;
    return from === INERT ? INERT : this.out.make((to) => ({ kind: 'catch', at, from, to, names: [] }));
  }
}
