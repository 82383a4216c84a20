// The Kotlin extractor: one pass over a file's mended syntax tree (./parse) that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`. Classes are listed
// in `provides` as Java's are, and top-level functions and properties under keys of their own.
//
// What a bare name or an extension means depends on the receivers around it, so every name and member keeps its scope:
//
// - The scope of an extension, or of code after `this is Cart`, has that receiver as its wildcard.
// - The scope of a lambda has the lambda as its owner. Whether it has a receiver is up to the function that takes it.
//
// ./bridges.ts declares what Java sees of each declaration, such as the getter of a property.
import { FactsBuilder } from '../../../facts/builder';
import { member } from '../../../facts/expressions';
import type { Declaration, Expression, FileFacts } from '../../../facts/facts';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { provideClasses } from '../../jvm/extract/packages';
import { isTestFile, qualify } from '../../jvm/names';
import { topLevelKey } from '../names';
import { Bridges } from './bridges';
import { Calls } from './calls';
import { Classes } from './classes';
import { Conditions } from './conditions';
import { Expressions } from './expressions';
import { Functions } from './functions';
import { Properties } from './properties';
import { Statements } from './statements';
import { after, nameOf, startsUpper } from './syntax';
import { Types } from './types';

/** A class, function or lambda around the code that is being visited. */
export interface Frame {
  declaration: Declaration;
  /** What `this@label` and `return@label` call it. */
  label: string;
  isLambda: boolean;
  /** The values that a function or lambda returns. */
  returns: Expression[];
}

export class Extractor {
  readonly facts: FactsBuilder;
  /** Innermost last. */
  readonly frames: Frame[] = [];
  readonly classes: Classes = new Classes(this);
  readonly functions: Functions = new Functions(this);
  readonly properties: Properties = new Properties(this);
  readonly statements: Statements = new Statements(this);
  readonly conditions: Conditions = new Conditions(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly calls: Calls = new Calls(this);
  readonly types: Types = new Types(this);
  readonly bridges: Bridges;

  constructor(
    path: string,
    private readonly tree: SyntaxTree,
  ) {
    this.facts = new FactsBuilder(path, 'kotlin', isTestFile(path), tree);
    this.bridges = new Bridges(this.facts);
  }

  /** The classes around the code that is being visited, innermost last. */
  get enclosing(): Declaration[] {
    return this.frames.flatMap(({ declaration }) => (declaration.kind === 'class' ? declaration : []));
  }

  inFrame<T>(frame: Frame, visit: () => T): T {
    this.frames.push(frame);
    const result = visit();
    this.frames.pop();
    return result;
  }

  extract(extend?: (facts: FactsBuilder) => void): FileFacts {
    const { facts, tree } = this;
    const { file } = facts;
    const packageName = namesIn(tree.root.find('package_header')).map(nameOf).join('.');
    const annotations = tree.root.children.flatMap((node) =>
      node.type === 'file_annotation' ? this.types.annotationsIn(node) : [],
    );
    for (const node of tree.root.children) {
      if (node.type === 'import') this.import(node);
      else if (node.type !== 'package_header' && node.type !== 'file_annotation') this.statements.declaration(node);
    }
    // The file's own package is its last wildcard.
    (file.scope.wildcards ??= []).push(facts.module(packageName));
    if (file.path.startsWith('<')) return facts.finish();

    for (const [name, declarations] of file.scope.names) {
      if (declarations.some(({ kind }) => kind !== 'class' && kind !== 'alias'))
        file.provides.push(topLevelKey(qualify(packageName, name)));
    }
    this.bridges.facade(annotations);
    provideClasses(facts, packageName);
    facts.reassignments.finish();
    extend?.(facts);
    return facts.finish();
  }

  private import(node: SyntaxNode): void {
    const { facts } = this;
    const path = namesIn(node);
    const [names, isStar] = [path.map(nameOf), node.has('*')];
    if (!path.length) return;
    // By convention the package ends where a name is capitalised. Without one, the last name is a function or property.
    const capitalized = names.findIndex(startsUpper);
    const split = capitalized >= 0 ? capitalized : isStar ? names.length : names.length - 1;
    const packageName = names.slice(0, split).join('.');
    const target = names
      .slice(split)
      .reduce<Expression>((object, name) => member(object, name), facts.module(packageName));
    facts.refer('import', target, path.at(-1)!.start);
    // The name is also imported as a module, so that a class or package which nothing declares gives a gap.
    if (split > 0)
      facts.refer('import', facts.module(`${packageName}.${capitalized > 0 ? names[split] : '*'}`), path[0]!.start);
    if (isStar) (facts.scope.wildcards ??= []).push(target);
    else facts.alias(nameOf(after(node, 'as') ?? path.at(-1)!), target);
  }
}

const namesIn = (node: SyntaxNode | undefined): readonly SyntaxNode[] =>
  node?.find('qualified_identifier')?.children ?? [];
