// The C# extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. Before this pass,
// ./parse.ts and ./repairs.ts mask the valid C# that the grammar rejects.
//
// Other files find a type by its full name, and not by its path. So `namespace Shop; class Cart {}` enters `Shop.Cart`
// into the file's exports. Each namespace opens a scope whose wildcards are that namespace and its usings. The file
// also exports the list of namespaces that it opens, which decides the extension methods that it can call.
import { FactsBuilder } from '../../../facts/builder';
import { special } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type FileFacts, type Scope } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { CallExpressions } from './calls';
import { Classes } from './classes';
import { Expressions } from './expressions';
import { Extensions } from './extensions';
import { Functions } from './functions';
import { Members } from './members';
import { GLOBAL_USINGS, isTestFile, OPEN_NAMESPACES, Provided, qualify } from '../names';
import { Patterns } from './patterns';
import { Statements } from './statements';
import { textOf, unconditional } from './syntax';
import { Types } from './types';

export class Extractor {
  readonly facts: FactsBuilder;
  namespace = '';
  /** The type whose body is being visited. */
  enclosing: Declaration | undefined;
  /** The function whose body is being visited, and what it returns. */
  frame: { declaration: Declaration; returns: Expression[] } | undefined;
  readonly classes: Classes = new Classes(this);
  readonly members: Members = new Members(this);
  readonly extensions: Extensions = new Extensions(this);
  readonly functions: Functions = new Functions(this);
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: CallExpressions = new CallExpressions(this);
  readonly patterns: Patterns = new Patterns(this);
  readonly types: Types = new Types(this);
  private readonly opened: Expression[] = [];
  private readonly openedGlobally: Expression[] = [];
  /** The namespaces around this point without their usings, which is what a using's own name sees. */
  private withoutUsings: Scope;

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'csharp', isTestFile(path), tree);
    this.facts.file.exports = this.facts.newScope('file', undefined, undefined);
    this.withoutUsings = this.facts.scope;
  }

  get isPrelude(): boolean {
    return this.facts.file.path.startsWith('<');
  }

  extract(): FileFacts {
    const { facts } = this;
    this.open('');
    // Top-level statements are the body of `Main`.
    if (this.tree.root.has('global_statement')) this.statements.declareArguments();
    this.declarations(this.tree.root);
    facts.declare('variable', OPEN_NAMESPACES, Flag.Value, facts.file.exports).value = {
      kind: 'tuple',
      items: this.opened,
    };
    facts.declare('variable', GLOBAL_USINGS, Flag.Value, facts.file.exports).value = {
      kind: 'tuple',
      items: this.openedGlobally,
    };
    return facts.finish();
  }

  private declarations(parent: SyntaxNode | undefined): void {
    const { facts } = this;
    for (const node of unconditional(parent)) {
      if (node.type === 'using_directive') this.using(node);
      else if (!node.type.endsWith('namespace_declaration')) this.statements.one(node);
      else {
        const outer = { namespace: this.namespace, withoutUsings: this.withoutUsings };
        const { scope } = facts;
        for (const name of codeOf(node.child('name')).split('.').filter(Boolean))
          this.open(qualify(this.namespace, name));
        if (node.type === 'file_scoped_namespace_declaration') continue;
        this.declarations(node.child('body'));
        Object.assign(this, outer);
        facts.scope = scope;
      }
    }
  }

  /** The last wildcard is tried first, so a namespace's own types hide those of its usings. */
  private open(namespace: string): void {
    const { facts } = this;
    const module = facts.module(namespace);
    this.namespace = namespace;
    facts.scope = facts.localScope();
    this.withoutUsings = facts.newScope('local', undefined, this.withoutUsings);
    facts.scope.wildcards = [module];
    this.withoutUsings.wildcards = [module];
    this.opened.push(module);
    if (namespace) facts.file.provides.push(Provided.namespace(namespace));
  }

  private using(node: SyntaxNode): void {
    const { facts, types } = this;
    const [alias, isGlobal] = [node.child('name'), node.has('global')];
    const target = facts.within(this.withoutUsings, undefined, () => types.of(node.children.at(-1), 'import'));
    // The name is also imported as a module, so that a name which nothing declares gives a gap.
    const written = node.children.at(-1);
    const name = codeOf(written).replace(/^global::/, '');
    if (written && /^\w+(\.\w+)*$/.test(name)) facts.refer('import', facts.module(name), written.start);
    if (isGlobal) facts.file.provides.push(Provided.globalUsings);
    if (alias) {
      const scope = isGlobal ? facts.file.exports : facts.scope;
      if (target.kind === 'name' || target.kind === 'member') facts.alias(textOf(alias), target, scope);
      else facts.declare('typeAlias', textOf(alias), Flag.Type, scope).type = target;
      return;
    }
    const opened = special(node.has('static') ? 'statics' : 'namespace', target);
    (isGlobal ? this.openedGlobally : this.opened).push(opened);
    facts.scope.wildcards!.unshift(opened);
  }
}
