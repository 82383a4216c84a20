// The extractor for C and C++: one pass over a file's syntax tree that builds its facts (facts/facts.ts).
//
// Each kind of syntax has its own class in this folder, and they call each other through `Extractor`.
//
// A namespace spans files, and so do the overloads of a function. So what a file declares outside classes and functions is
// not in the scopes around its code, where it would hide what the headers declare. It is kept in `exports`, with one scope
// for each namespace, and listed in `provides`. The scopes around the code only say which namespace to ask
// (../resolve/namespaces.ts).
import { append } from '../../../common/collections';
import { FactsBuilder } from '../../../facts/builder';
import {
  Flag,
  type Declaration,
  type DeclarationKind,
  type Expression,
  type FileFacts,
  type Scope,
} from '../../../facts/facts';
import { localNamed } from '../../../facts/scopes';
import { namespaceSpecifier, pathOf, Provided } from '../names';
import { Classes } from './classes';
import { Declarations } from './declarations';
import { Expressions } from './expressions';
import { Functions } from './functions';
import { Initializers } from './initializers';
import { LooseCode } from './loose-code';
import type { MaskedTree } from './parse';
import { Preprocessor } from './preprocessor';
import { Statements } from './statements';
import { isTestFile } from './tests';
import { Types } from './types';

/** Where declarations go. */
interface Place {
  /** The innermost namespace's scope in `exports`. */
  namespace: Scope;
  /** The class whose body is being visited, if no function is inside it. */
  class?: Declaration;
  isInFunction?: boolean;
  /** In an unnamed namespace. */
  isInternal?: boolean;
  /** The value of `*this`. */
  self?: Expression;
}

export class Extractor {
  readonly facts: FactsBuilder;
  readonly classes: Classes = new Classes(this);
  readonly declarations: Declarations = new Declarations(this);
  readonly expressions: Expressions = new Expressions(this);
  readonly functions: Functions = new Functions(this);
  readonly initializers: Initializers = new Initializers(this);
  readonly loose: LooseCode = new LooseCode(this);
  readonly preprocessor: Preprocessor = new Preprocessor(this);
  readonly statements: Statements = new Statements(this);
  readonly types: Types = new Types(this);
  /** The global namespace. */
  readonly global: Scope;
  place: Place;

  constructor(
    path: string,
    readonly tree: MaskedTree,
  ) {
    const facts = (this.facts = new FactsBuilder(path, 'c', isTestFile(path, tree), tree));
    // The linker looks for the prelude's types in its scope.
    this.global = path.startsWith('<')
      ? facts.scope
      : (facts.file.exports = facts.newScope('file', undefined, undefined));
    this.place = { namespace: this.global };
  }

  extract(): FileFacts {
    this.declarations.all(this.tree.root);
    this.preprocessor.finish();
    return this.facts.finish();
  }

  at<T>(place: Place, visit: () => T): T {
    const outer = this.place;
    this.place = place;
    const result = visit();
    this.place = outer;
    return result;
  }

  /** The scope that a declaration at the current place belongs to. */
  get target(): Scope {
    return this.place.isInFunction ? this.facts.scope : (this.place.class?.members ?? this.place.namespace);
  }

  /** Declares a name, and lets other files find it if it is in a namespace. */
  declare(kind: DeclarationKind, name: string, flags: number, scope = this.target): Declaration {
    this.announce(name, scope);
    return this.facts.declare(kind, name, flags, scope);
  }

  /** Lets a declaration of one scope be found in another too. */
  share(declaration: Declaration, scope: Scope, name = declaration.name): void {
    this.announce(name, scope);
    append(scope.names, name, declaration);
  }

  /** The scope of a namespace in `exports`. */
  namespaceIn(outer: Scope, name: string): Scope {
    const { facts } = this;
    const known = outer.names.get(name)?.find(({ kind }) => kind === 'namespace');
    return facts.membersOf(known ?? facts.declare('namespace', name, Flag.Type, outer), outer);
  }

  namespaceAt(path: string): Expression {
    return this.facts.module(namespaceSpecifier(path));
  }

  /** A scope in which the members of a namespace or class are visible. */
  scopeSeeing(source: Expression): Scope {
    const scope = this.facts.localScope();
    scope.wildcards = [source];
    return scope;
  }

  local(name: string): Declaration | undefined {
    return localNamed(name, this.facts.scope);
  }

  /** Reports a use that the language makes by itself, if there is anything to use. */
  referIfPresent<T extends Expression>(role: 'call' | 'value' | 'write', expression: T, at: number): T {
    return this.facts.referFromTemplate(role, expression, at, 'optional');
  }

  private announce(name: string, scope: Scope): void {
    if (name && (scope === this.global || scope.owner?.kind === 'namespace'))
      this.facts.file.provides.push(Provided.name(pathOf(scope), name));
  }
}
