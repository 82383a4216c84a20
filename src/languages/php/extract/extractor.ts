// The PHP extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`.
//
// PHP decides what a class's name means from the file alone, by its `namespace` and `use` lines. So ./namespaces.ts
// works out each qualified name here, and the linker only has to find the file that `provides` it. Variables belong to
// their whole function (./variables.ts). Types come from declarations (./types.ts) and from doc comments
// (./doc-types.ts), and a doc comment wins where it says more.
import { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import type { SyntaxTree } from '../../../syntax/node';
import { Attributes } from './attributes';
import { Calls } from './calls';
import { Classes, type Enclosing } from './classes';
import { Expressions } from './expressions';
import { Fields } from './fields';
import { Functions } from './functions';
import { Namespaces } from './namespaces';
import { References } from './references';
import { Statements } from './statements';
import { Strings } from './strings';
import { isTestFile } from './tests';
import { Types } from './types';
import { Variables } from './variables';

export class Extractor {
  readonly facts: FactsBuilder;
  /** The class whose code is being visited. */
  enclosing: Enclosing | undefined;
  readonly namespaces: Namespaces;
  readonly variables: Variables;
  readonly attributes: Attributes = new Attributes(this);
  readonly calls: Calls = new Calls(this);
  readonly classes: Classes = new Classes(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly fields: Fields = new Fields(this);
  readonly functions: Functions = new Functions(this);
  readonly references: References = new References(this);
  readonly statements: Statements = new Statements(this);
  readonly strings: Strings = new Strings(this);
  readonly types: Types = new Types(this);

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'php', isTestFile(path, tree.root), tree);
    this.namespaces = new Namespaces(this.facts);
    this.variables = new Variables(this);
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { facts } = this;
    facts.within(this.variables.frame.scope, undefined, () => this.statements.all(this.tree.root));
    facts.reassignments.finish();
    this.references.finish();
    if (facts.file.path.startsWith('<')) facts.file.provides = [];
    extend?.(facts);
    return facts.finish();
  }
}
