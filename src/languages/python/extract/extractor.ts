// The Python extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. Visiting an
// expression returns an `Expression`, and records a reference for each name that it uses.
//
// Python has no declarations, so each assignment counts as one. In a method, `self.cart = Cart()` declares the field
// `cart` with the value `Cart()`, and records a call of `Cart`. Such fields are declared at the end of the file, when
// all methods are known. Code that is reached through a string is handled by ./reflection.ts and ./strings.ts, and
// tests' fixtures by ./tests.ts. What needs another file is left as a `special` expression for ../resolve/rules.ts.
import { FactsBuilder } from '../../../facts/builder';
import type { Declaration, Expression, FileFacts, Name, Scope } from '../../../facts/facts';
import { fieldWordKeys } from '../../../facts/field-words';
import type { SyntaxTree } from '../../../syntax/node';
import { providedBy } from '../names';
import { Annotations } from './annotations';
import { Assignments } from './assignments';
import { CallExpressions } from './calls';
import { Definitions } from './definitions';
import { Expressions } from './expressions';
import { Imports } from './imports';
import { Reflection } from './reflection';
import { Statements } from './statements';
import { Strings } from './strings';
import { isTestFile, Tests } from './tests';

/** The module, class or function whose body is being visited. */
export interface Frame {
  /** The scope in which assignments declare their names. */
  scope: Scope;
  /** The class around the method, for `super()`. */
  owner: Declaration | undefined;
  /** The method's first parameter, and what it stands for. */
  receiver: { name: string; value: Expression & { kind: 'self' } } | undefined;
  /** Names that `global` and `nonlocal` send to another scope. */
  outerNames: Map<string, Scope> | undefined;
  returns: Expression[];
  yields: Expression[];
}

const isBound = ({ value, type, signature, members }: Declaration): boolean =>
  Boolean(value ?? type ?? signature?.returns ?? members);

export class Extractor {
  readonly facts: FactsBuilder;
  frame: Frame;
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: CallExpressions = new CallExpressions(this);
  readonly assignments: Assignments = new Assignments(this);
  readonly definitions: Definitions = new Definitions(this);
  readonly annotations: Annotations = new Annotations(this);
  readonly imports: Imports = new Imports(this);
  readonly strings: Strings = new Strings(this);
  readonly reflection: Reflection = new Reflection(this);
  readonly tests: Tests = new Tests(this);
  /** Whether the file may change `sys.path`. */
  editsPath = false;

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'python', isTestFile(path, tree.root), tree);
    this.frame = {
      scope: this.facts.scope,
      owner: undefined,
      receiver: undefined,
      outerNames: undefined,
      returns: [],
      yields: [],
    };
  }

  inFrame(scope: Scope, owner: Frame['owner'], receiver: Frame['receiver'], visit: () => void): Frame {
    const outer = this.frame;
    const frame: Frame = (this.frame = { scope, owner, receiver, outerNames: undefined, returns: [], yields: [] });
    visit();
    this.frame = outer;
    return frame;
  }

  /** In a class's body, a name that the class has not bound yet means what it does outside: `date: date`. */
  name(text: string): Name {
    const name = this.facts.name(text);
    if (this.facts.file.isTest) this.tests.usedNames.add(text);
    if (name.scope.kind === 'members' && !name.scope.names.get(text)?.some(isBound)) name.scope = name.scope.parent!;
    return name;
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    this.statements.all(this.tree.root);
    this.assignments.declarePending();
    this.tests.finish();
    this.facts.file.provides = [...providedBy(this.facts.file, this.editsPath), ...fieldWordKeys(this.facts.file)];
    this.reflection.finish();
    this.facts.reassignments.finish();
    extend?.(this.facts);
    return this.facts.finish();
  }
}
