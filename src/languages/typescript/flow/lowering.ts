import type { SyntaxTree } from '../../../syntax/node';
import { Builder } from '../../../facts/flow/builder';
import { INERT, type FlowFile, type Value } from '../../../facts/flow/ir';
import { Calls } from './calls';
import { Definitions } from './definitions';
import { Expressions } from './expressions';
import { Patterns } from './patterns';
import { Statements } from './statements';

/** Lowers one file of TypeScript or JavaScript. */
export class Lowering {
  readonly out: Builder;
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: Calls = new Calls(this);
  readonly patterns: Patterns = new Patterns(this);
  readonly definitions: Definitions = new Definitions(this);
  /** What `this` is here. */
  self: Value = INERT;

  constructor(private readonly tree: SyntaxTree) {
    this.out = new Builder(tree);
  }

  lower(): FlowFile {
    // What is put into these is exported, which the graph knows; it is not left in a global.
    for (const name of ['module', 'exports']) this.out.top.declare(name);
    this.statements.all(this.tree.root);
    return this.out.finish();
  }
}
