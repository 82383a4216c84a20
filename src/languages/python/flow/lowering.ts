import type { SyntaxTree } from '../../../syntax/node';
import { Builder } from '../../../facts/flow/builder';
import { INERT, type FlowFile, type Value } from '../../../facts/flow/ir';
import { Calls } from './calls';
import { Definitions } from './definitions';
import { Expressions } from './expressions';
import { Patterns } from './patterns';
import { Statements } from './statements';

/** Lowers one file of Python. */
export class Lowering {
  readonly out: Builder;
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: Calls = new Calls(this);
  readonly patterns: Patterns = new Patterns(this);
  readonly definitions: Definitions = new Definitions(this);
  /** The receiver of the method that this is in, which `super()` stands for. */
  self: Value = INERT;

  constructor(private readonly tree: SyntaxTree) {
    this.out = new Builder(tree);
  }

  lower(): FlowFile {
    this.statements.all(this.tree.root);
    return this.out.finish();
  }
}
