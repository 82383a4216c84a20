// The Ruby extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. In Ruby everything
// is an expression, so visiting any node gives its value, and records a reference for each name that it uses.
//
//   total(1)     call(member(self, total))     A bare name is a call too, unless a local has it.
//   cart.total   call(member(cart, total))     There are no fields to read from outside.
//   Cart.new     call(Cart), with the form `new`
//   @items       member(self, @items)          Each assignment to it declares it.
//   Shop::Cart   member(Shop, Cart)
//
// Only locals are looked up through scopes. A constant is a name in a scope of its own, which has no names and only says
// in which class it is written, since its meaning depends on what other files add to the classes around it.
import { FactsBuilder } from '../../../facts/builder';
import { member, special } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts, Name, Scope } from '../../../facts/facts';
import { NO_KNOWLEDGE } from '../../../facts/narrowings';
import type { SyntaxTree } from '../../../syntax/node';
import { ANY_USE, Operator } from '../names';
import { KERNEL_FUNCTIONS } from '../standard-names';
import { Assignments } from './assignments';
import { Blocks } from './blocks';
import { Calls } from './calls';
import { Classes } from './classes';
import { Control } from './control';
import { Expressions } from './expressions';
import { LibraryMacros } from './library-macros';
import { Macros } from './macros';
import { Methods } from './methods';
import { Reflection } from './reflection';
import { isTestFile, Tests } from './tests';

/** What the code that is being visited is a part of. A block has a copy of the frame around it. */
export interface Frame {
  /** The innermost `class` or `module`, in which constants are declared and looked up. */
  nesting: Declaration | undefined;
  /** The class to which `def` and the macros add. */
  owner: Declaration | undefined;
  /** They add to the class itself, as in `class << self`. */
  isSingleton: boolean;
  /** The code is in a class's body, where a call without a receiver is a macro. */
  isBody: boolean;
  /** Whose instance variables the code has. Undefined at the top level. */
  self: Expression | undefined;
  /** What else `self` may be, in a block that its receiver may run on another object. */
  otherSelves: readonly Expression[] | undefined;
  /** The flags of the methods that follow, after `private` or `protected`. */
  visibility: number;
  method: MethodFrame | undefined;
  /** What the innermost block gives with `next`. */
  blockResults: Expression[] | undefined;
}

export interface MethodFrame {
  declaration: Declaration;
  returns: Expression[];
  /** The arguments of each `yield`. */
  yields: Expression[][];
}

export class Extractor {
  readonly facts: FactsBuilder;
  frame: Frame;
  readonly expressions: Expressions = new Expressions(this);
  readonly control: Control = new Control(this);
  readonly calls: Calls = new Calls(this);
  readonly blocks: Blocks = new Blocks(this);
  readonly assignments: Assignments = new Assignments(this);
  readonly classes: Classes = new Classes(this);
  readonly methods: Methods = new Methods(this);
  readonly macros: Macros = new Macros(this);
  readonly libraryMacros: LibraryMacros = new LibraryMacros(this);
  readonly reflection: Reflection = new Reflection(this);
  readonly tests: Tests = new Tests(this);
  private readonly constantScopes = new Map<Declaration | undefined, Scope>();

  /** @param valueOfName Gives the value of a bare name from its call, where it may also be a local that a template is given. */
  constructor(
    path: string,
    private readonly tree: SyntaxTree,
    readonly valueOfName?: (name: string, call: Expression) => Expression,
  ) {
    this.facts = new FactsBuilder(path, 'ruby', isTestFile(path, tree), tree);
    this.frame = {
      nesting: undefined,
      owner: undefined,
      isSingleton: false,
      isBody: false,
      self: undefined,
      otherSelves: undefined,
      visibility: 0,
      method: undefined,
      blockResults: undefined,
    };
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { facts } = this;
    facts.within(facts.localScope(), undefined, () => this.control.sequence(this.tree.root));
    facts.reassignments.finish();
    extend?.(facts);
    return facts.finish();
  }

  inFrame<T>(changes: Partial<Frame>, visit: () => T): T {
    const outer = this.frame;
    this.frame = { ...outer, ...changes };
    const result = visit();
    this.frame = outer;
    return result;
  }

  /** Visits the body of a class or method, which sees no local of the code around it. */
  inBody<T>(declaration: Declaration, scope: Scope, changes: Partial<Frame>, visit: () => T): T {
    const { facts } = this;
    const fresh = { otherSelves: undefined, visibility: 0, method: undefined, blockResults: undefined, ...changes };
    return facts.narrowings.apart(NO_KNOWLEDGE, () =>
      facts.within(scope, declaration.symbol, () => this.inFrame(fresh, visit)),
    );
  }

  /** The scope that declares a local of this name. */
  scopeOfLocal(name: string): Scope | undefined {
    for (let scope: Scope | undefined = this.facts.scope; scope?.kind === 'local'; scope = scope.parent)
      if (scope.names.has(name)) return scope;
    return undefined;
  }

  /** A constant, a global variable or a top-level method, as it is seen from inside `nesting`. */
  global(name: string, nesting = this.frame.nesting): Name {
    let scope = this.constantScopes.get(nesting);
    if (!scope) this.constantScopes.set(nesting, (scope = this.facts.newScope('local', nesting, undefined)));
    return { kind: 'name', name, scope, narrowed: undefined };
  }

  /** A constant that is known by its text, such as `Shop::Cart` or `::Cart`. */
  constant(path: string): Expression {
    const [first, ...rest] = path.replace(/^::/, '').split('::');
    const start = path.startsWith('::') ? this.topLevel(first!) : this.global(first!);
    return rest.reduce<Expression>(member, start);
  }

  topLevel(name: string): Name {
    return this.inFrame({ nesting: undefined }, () => this.global(name));
  }

  /** The receiver of a call that is written without one. */
  receiver(): Expression | undefined {
    const { self, otherSelves } = this.frame;
    return self && otherSelves ? special(Operator.blockSelf, self, ...otherSelves) : self;
  }

  /** The method that a name means where it has no receiver. */
  ownMethod(name: string): Expression {
    const receiver = this.receiver();
    if (!receiver) return this.topLevel(name);
    if (!KERNEL_FUNCTIONS.has(name)) return member(receiver, name);
    // As a name it has an API path. The class's own method of that name still comes first.
    const scope = this.facts.newScope('local', undefined, undefined);
    scope.wildcards = [receiver];
    return { kind: 'name', name, scope, narrowed: undefined };
  }

  /** Adds a value to one of the hidden members of a class (../names.ts). */
  hide(owner: Declaration, name: string, value: Expression): void {
    this.facts.declare('variable', name, ANY_USE, owner.members).value = value;
  }
}
