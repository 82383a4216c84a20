// The Java extractor: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. The members that
// the compiler or Lombok writes, such as a record's accessors, are declared by ./generated.ts and ./lombok.ts.
//
// Other files find a class by its qualified name, and not by its path. So a file with `package shop; class Cart {}`
// lists the package `shop` and the type `shop.Cart` in `provides`. `import shop.Cart` becomes an alias for the member
// `Cart` of the module `shop`. `import shop.*` and the file's own package become wildcards of the file's scope.
import { FactsBuilder } from '../../../facts/builder';
import { member } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts } from '../../../facts/facts';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { Assignments } from './assignments';
import { Classes } from './classes';
import { Expressions } from './expressions';
import { GeneratedMembers } from './generated';
import { Lombok } from './lombok';
import { Members } from './members';
import { isTestFile, MODULE_EXPORTS, MODULE_PREFIX, Provided } from '../../jvm/names';
import { Statements } from './statements';
import { dottedName } from './syntax';
import { Types } from './types';
import { provideClasses } from '../../jvm/extract/packages';

export class Extractor {
  readonly facts: FactsBuilder;
  /** The classes around the code that is being visited, innermost last. */
  readonly enclosing: Declaration[] = [];
  /** The method or lambda whose body is being visited, and what it returns. */
  frame: { declaration: Declaration; returns: Expression[] } | undefined;
  readonly classes: Classes = new Classes(this);
  readonly members: Members = new Members(this);
  readonly generated: GeneratedMembers = new GeneratedMembers(this);
  readonly lombok: Lombok = new Lombok(this);
  readonly assignments = new Assignments();
  readonly statements: Statements = new Statements(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly types: Types = new Types(this);

  constructor(
    path: string,
    readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'java', isTestFile(path), tree);
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { facts, tree } = this;
    const { file } = facts;
    const packageName = dottedName(tree.root.find('package_declaration')?.children.at(-1));
    // A compact source file declares methods and fields with no class around them.
    const isCompact = tree.root.has('method_declaration');
    for (const node of tree.root.children) {
      if (node.type === 'import_declaration') this.import(node);
      else if (node.type === 'package_declaration') this.types.annotations(node);
      else if (node.type === 'module_declaration') this.module(node);
      else if (isCompact) this.members.one(node, false);
      else this.statements.one(node);
    }
    // The last wildcard is tried first, and the file's own package hides what is imported on demand.
    (file.scope.wildcards ??= []).push(facts.module(packageName));
    if (file.path.startsWith('<')) return facts.finish();

    provideClasses(facts, packageName);
    extend?.(facts);
    return facts.finish();
  }

  /** The classes that a module's `uses` and `provides` name, and what importing the module brings. */
  private module(node: SyntaxNode): void {
    const { facts, types } = this;
    const items: Expression[] = [];
    for (const directive of node.child('body')?.children ?? []) {
      if (/^(uses|provides)_/.test(directive.type)) for (const name of directive.children) types.of(name);
      else if (directive.type.startsWith('exports_')) items.push(facts.module(dottedName(directive.child('package'))));
      else if (directive.children.some((modifier) => modifier.has('transitive')))
        items.push(facts.module(MODULE_PREFIX + dottedName(directive.child('module'))));
    }
    facts.alias(MODULE_EXPORTS, { kind: 'tuple', items });
    facts.file.provides.push(Provided.module(dottedName(node.child('name'))));
  }

  private import(node: SyntaxNode): void {
    const { facts } = this;
    const path = node.children[0];
    if (!path) return;
    const names = dottedName(path).split('.');
    // `import module m`, whose keyword is masked. Any other import hides its names, so it goes first in the wildcards,
    // which are tried from the end.
    if (dottedName(node).startsWith(`import.module.${names.join('.')}`))
      return void (facts.scope.wildcards ??= []).unshift(facts.module(MODULE_PREFIX + names.join('.')));
    // By convention the package ends where a name is capitalised; where that is wrong, the lookups still get there.
    const capitalized = names.findIndex((name) => /^[A-Z]/.test(name));
    const isPackage = node.has('asterisk') && !node.has('static');
    const split = capitalized >= 0 ? capitalized : isPackage ? names.length : Math.min(1, names.length - 1);
    const target = names
      .slice(split)
      .reduce<Expression>((object, name) => member(object, name), facts.module(names.slice(0, split).join('.')));
    facts.refer('import', target, (path.child('name') ?? path).start);
    // The name is also imported as a module, so that a class or package which nothing declares gives a gap.
    if (capitalized > 0 || isPackage)
      facts.refer(
        'import',
        facts.module(capitalized > 0 ? names.slice(0, capitalized + 1).join('.') : `${names.join('.')}.*`),
        path.start,
      );
    if (node.has('asterisk')) (facts.scope.wildcards ??= []).push(target);
    else facts.alias(names.at(-1)!, target);
  }
}
