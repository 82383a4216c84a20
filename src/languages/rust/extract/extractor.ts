// The Rust extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. Macros are not
// expanded, but their arguments are parsed as code where that is possible (./macro-arguments.ts). A reference is
// treated as the type that it refers to.
//
// An `impl` block can be anywhere in a crate, and no import leads to it. So `impl Display for Cart` becomes a
// declaration whose `type` is `Cart` and whose base is `Display`, and the file *announces* it under keys such as
// `impl:Cart` (../keys.ts). The linker asks for those keys when it looks up a method (../resolve/impls.ts).
import { append } from '../../../common/collections';
import { SymbolFlag } from '../../../graph/model';
import { FactsBuilder, type SymbolSyntax } from '../../../facts/builder';
import type { Context, Declaration, Expression, FileFacts, Scope, SymbolFacts } from '../../../facts/facts';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { Attributes } from './attributes';
import { DataTypes } from './data-types';
import { Expressions } from './expressions';
import { Functions } from './functions';
import { Imports } from './imports';
import { Items } from './items';
import { provided } from '../keys';
import type { RustTree } from './macro-arguments';
import { Macros } from './macros';
import { Paths } from './paths';
import { Patterns } from './patterns';
import { Statements } from './statements';
import { isTestFile, isTestOnly } from './syntax';
import { Templates } from './templates';
import { Traits } from './traits';
import { Types } from './types';

/** What surrounds the code that is being visited. */
export interface Frame {
  /** The inline modules around it, outermost first. */
  modules: readonly Declaration[];
  /** The folder names that those modules stand for. */
  folders: readonly string[];
  selfType: Expression | undefined;
  /** The `impl` block or trait. */
  holder: Declaration | undefined;
  /** The trait that the block implements, as written. */
  trait: SyntaxNode | undefined;
  /** The trait method that is being implemented. Its trait is in scope without a `use`. */
  within: { name: string; block: Declaration } | undefined;
  /** What `return` must give, and what it has given. */
  expected: Context | undefined;
  returned: Expression[] | undefined;
  isTestOnly: boolean;
  /** Whether the code is in the body of a `macro_rules!`. */
  isTemplate: boolean;
}

/** Variables, latest first. They are bound here and not when linking, because each `let` hides the one before. */
export interface Locals {
  name: string;
  value: Expression & { kind: 'declared' };
  earlier: Locals | undefined;
}

export class Extractor {
  readonly facts: FactsBuilder;
  readonly macroArguments: RustTree['macroArguments'];
  frame: Frame = {
    modules: [],
    folders: [],
    selfType: undefined,
    holder: undefined,
    trait: undefined,
    within: undefined,
    expected: undefined,
    returned: undefined,
    isTestOnly: false,
    isTemplate: false,
  };
  locals: Locals | undefined;
  readonly items: Items = new Items(this);
  readonly attributes: Attributes = new Attributes(this);
  readonly dataTypes: DataTypes = new DataTypes(this);
  readonly traits: Traits = new Traits(this);
  readonly functions: Functions = new Functions(this);
  readonly imports: Imports = new Imports(this);
  readonly paths: Paths = new Paths(this);
  readonly types: Types = new Types(this);
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly patterns: Patterns = new Patterns(this);
  readonly macros: Macros = new Macros(this);
  readonly templates: Templates = new Templates(this);

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    const isTestModule = tree.root.children.some((node) => node.type === 'inner_attribute_item' && isTestOnly(node));
    this.facts = new FactsBuilder(path, 'rust', isTestFile(path) || isTestModule, tree);
    this.macroArguments = (tree as RustTree).macroArguments;
  }

  extract(): FileFacts {
    this.items.all(this.tree.root.children);
    return this.facts.finish();
  }

  inFrame<T>(changes: Partial<Frame>, visit: () => T): T {
    const outer = this.frame;
    this.frame = { ...outer, ...changes };
    const result = visit();
    this.frame = outer;
    return result;
  }

  /** Visits code whose variables end with it. */
  scoped<T>(visit: () => T): T {
    const { locals } = this;
    const result = visit();
    this.locals = locals;
    return result;
  }

  local(name: string): Locals['value'] | undefined {
    for (let each = this.locals; each; each = each.earlier) if (each.name === name) return each.value;
    return undefined;
  }

  /** Declares something in the current scope, or in `scope`, that is private unless `node` says `pub`. */
  declareItem(kind: Declaration['kind'], name: string, flags: number, node: SyntaxNode, scope?: Scope): Declaration {
    return this.facts.declare(kind, name, flags | this.items.privacyOf(node), scope);
  }

  define(declaration: Declaration, syntax: SymbolSyntax): SymbolFacts {
    return this.facts.define(declaration, { ...syntax, flags: (syntax.flags ?? 0) | this.testFlag() });
  }

  testFlag(): number {
    return this.frame.isTestOnly && !this.facts.file.isTest ? SymbolFlag.InTest : 0;
  }

  /** Lets other files find a declaration by a `Key`. */
  announce(key: string, declaration: Declaration): void {
    const { scope, provides } = this.facts.file;
    if (declaration.name !== key) append(scope.names, key, declaration);
    provides.push(provided(key));
  }
}
