// The TypeScript and JavaScript extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. Visiting an
// expression returns an `Expression`, and records a reference for each name that it uses. Imports and exports are read
// by ./modules.ts, and the calls that load code by ./loaders.ts.
//
// A function or class that is the value of a variable or member is *held* by it, and takes its name. So `export const
// total = (cart) => cart.sum()` declares the function `total`, lists it in the file's exports, and records a call of
// `sum`. JavaScript is read the same way, with types from doc comments (./jsdoc.ts) and members from assignments
// (./assignments.ts). What needs another file is left as a `special` expression for ../resolve/rules.ts.
import { FactsBuilder } from '../../../facts/builder';
import { UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts, Scope } from '../../../facts/facts';
import type { SyntaxTree } from '../../../syntax/node';
import { Provided } from '../names';
import { Assignments } from './assignments';
import { CallExpressions } from './calls';
import { Classes } from './classes';
import { extractComponent, hasTemplate, prepareComponent, provideRegisteredComponents } from './components';
import { Computed } from './computed';
import { Expressions } from './expressions';
import { isJavaScript } from '../files';
import { Functions } from './functions';
import { Globals } from './globals';
import { Docs } from './jsdoc';
import { Loaders } from './loaders';
import { Modules } from './modules';
import { Objects } from './objects';
import { Statements } from './statements';
import { isTestFile, mayHoldInSourceTests } from './tests';
import { Types } from './types';
import { Variables } from './variables';

/** The function whose body is being visited. */
export interface Frame {
  /** Undefined at the top level. */
  declaration: Declaration | undefined;
  /** The scope in which `var` declares its names. */
  scope: Scope;
  self: Expression;
  returns: Expression[];
  yields: Expression[];
}

export class Extractor {
  readonly facts: FactsBuilder;
  readonly isJavaScript: boolean;
  /** Whether tests may be declared beside the code that they test. */
  readonly mayTestItself: boolean;
  frame: Frame;
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: CallExpressions = new CallExpressions(this);
  readonly assignments: Assignments = new Assignments(this);
  readonly variables: Variables = new Variables(this);
  readonly functions: Functions = new Functions(this);
  readonly classes: Classes = new Classes(this);
  readonly objects: Objects = new Objects(this);
  readonly modules: Modules = new Modules(this);
  readonly loaders: Loaders = new Loaders(this);
  readonly computed: Computed = new Computed(this);
  readonly globals: Globals = new Globals(this);
  readonly types: Types = new Types(this);
  readonly docs: Docs = new Docs(this);

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'typescript', isTestFile(path, tree.root), tree);
    this.mayTestItself = mayHoldInSourceTests(tree.text);
    this.facts.file.exports = this.facts.newScope('file', undefined, undefined);
    this.isJavaScript = isJavaScript(path);
    this.frame = { declaration: undefined, scope: this.facts.scope, self: UNKNOWN_VALUE, returns: [], yields: [] };
  }

  get isTopLevel(): boolean {
    return !this.frame.declaration;
  }

  inFrame<T>(frame: Frame, visit: () => T): T {
    const outer = this.frame;
    this.frame = frame;
    const result = visit();
    this.frame = outer;
    return result;
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { facts, tree } = this;
    const { file } = facts;
    this.loaders.jsxRuntime(tree.root);
    if (hasTemplate(tree)) prepareComponent(this, tree);
    this.statements.all(tree.root);
    this.assignments.declarePending();
    provideRegisteredComponents(this);
    if (hasTemplate(tree)) {
      extractComponent(this, tree);
    } else if (!this.modules.isModule && !file.isTest && !file.path.startsWith('<')) {
      // The top-level names of a script are global.
      file.provides.push(...[...file.scope.names.keys()].map(Provided.global));
      if (file.scope.names.size && !/\.d\.[cm]?ts$/.test(file.path)) file.provides.push(Provided.anyGlobal);
    }
    facts.reassignments.finish();
    extend?.(facts);
    return facts.finish();
  }
}
