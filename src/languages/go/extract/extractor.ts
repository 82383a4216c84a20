// The Go extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. A Go package
// spans files, so what other files must find is entered into the file's scope under the keys of ../names.ts, and listed
// in `provides`.
//
// For example, `func (c *Cart) Total() int` may be in another file than `Cart`. It becomes a member of a class named
// `methods:Cart`, which the linker merges with the type (../resolve/members.ts). Embedded types are recorded as bases,
// and a pointer is treated as the type that it points at.
import { append } from '../../../common/collections';
import { FactsBuilder } from '../../../facts/builder';
import { member } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts } from '../../../facts/facts';
import { localNamed } from '../../../facts/scopes';
import { folderOf } from '../../../linker/tracking/project';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { constraintOf } from '../resolve/builds';
import { Assignments } from './assignments';
import { Declarations } from './declarations';
import { Embeds } from './embed';
import { Expressions } from './expressions';
import { Functions } from './functions';
import { BUILD, FILES, IMPORTS, OWN_PACKAGE, PACKAGE, Provided } from '../names';
import { directivesIn } from './parse';
import { Statements } from './statements';
import { isTestFile } from './syntax';
import { Types } from './types';

export class Extractor {
  readonly facts: FactsBuilder;
  readonly assignments: Assignments = new Assignments(this);
  readonly declarations: Declarations = new Declarations(this);
  readonly embeds: Embeds = new Embeds(this);
  readonly functions: Functions = new Functions(this);
  readonly types: Types = new Types(this);
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'go', isTestFile(path), tree);
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { file } = this.facts;
    this.topLevel(this.tree.root);
    const folder = folderOf(file.path);
    file.provides.push(Provided.folder(folder));
    for (const [name, [first]] of file.scope.names) {
      if (first!.kind !== 'alias' && (!name.includes(':') || first!.name === name))
        file.provides.push(Provided.inFolder(folder, name));
    }
    extend?.(this.facts);
    return this.facts.finish();
  }

  /** Lets files of any package find a declaration. */
  announce(entry: string, declaration: Declaration): void {
    const { scope, provides } = this.facts.file;
    append(scope.names, entry, declaration);
    provides.push(Provided.anywhere(entry));
  }

  local(name: string): Declaration | undefined {
    return localNamed(name, this.facts.scope);
  }

  private topLevel({ children }: SyntaxNode): void {
    for (const node of children) {
      if (node.type === 'package_clause') this.package(node);
      else if (node.type === 'import_declaration') this.imports(node);
      else if (node.type === 'ERROR') this.topLevel(node);
      else if (/^(function|method)_declaration$/.test(node.type)) this.functions.declaration(node);
      else if (/^(type|var|const)_declaration$/.test(node.type)) this.declarations.all(node);
      else this.facts.within(this.facts.localScope(), undefined, () => this.statements.one(node));
    }
  }

  private package(node: SyntaxNode): void {
    const { facts } = this;
    const name = node.children[0];
    if (!name) return;
    facts.alias(PACKAGE, { kind: 'text', text: name.text });
    const constraint = constraintOf(
      facts.file.path,
      directivesIn(facts.text.slice(0, node.start))
        .map(({ text }) => text)
        .join('\n'),
    );
    if (constraint) facts.alias(BUILD, { kind: 'text', text: constraint });
    // A test is compiled with its whole package, whose `init` functions run first.
    if (facts.file.path.endsWith('_test.go'))
      facts.refer('import', member(facts.module(OWN_PACKAGE), FILES), name.start);
  }

  private imports(node: SyntaxNode): void {
    const { facts } = this;
    for (const spec of (node.find('import_spec_list') ?? node).children) {
      const [name, path] = [spec.child('name'), spec.child('path')];
      if (!path) continue;
      const module: Expression = facts.refer('import', facts.module(path.text.slice(1, -1)), path.start);
      facts.refer('import', member(module, FILES), path.start);
      if (name?.type === 'dot') (facts.scope.wildcards ??= []).push(module);
      else if (name?.type !== 'blank_identifier') facts.alias(name?.text ?? IMPORTS, module);
    }
  }
}
