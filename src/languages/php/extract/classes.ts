import { builtin, declared, member, typed } from '../../../facts/expressions';
import { Flag, type Base, type Declaration, type Expression } from '../../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { Hidden, Provided, qualify, split } from '../names';
import { eachDocumented, NO_DOC, tagsNamed, type Doc } from './doc-comments';
import { DocTypeReader } from './doc-types';
import type { Extractor } from './extractor';
import type { PropertyWrite } from './fields';
import { headerStart, isName, nameIn } from './syntax';
import { isSameName } from './types';

export const CLASS_KINDS = new Map<string, SymbolKind>([
  ['class_declaration', 'class'],
  ['trait_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

/** The class around the code that is being visited. */
export interface Enclosing {
  declaration: Declaration;
  isTrait: boolean;
  /** The class that it extends. */
  parent: Expression | undefined;
  /** What its code assigns to the properties of `$this`. */
  writes: PropertyWrite[];
}

/** Classes, interfaces, traits and enums. A trait is a base that comes before the parent class. */
export class Classes {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode, doc: Doc): void {
    const { facts, namespaces, attributes } = this.x;
    const [name, kind] = [node.child('name') ?? node, CLASS_KINDS.get(node.type)!];
    const isFinal = node.has('final_modifier') || kind === 'enum';
    const flags = Flag.Type | Flag.Value | (kind === 'interface' ? Flag.Interface : 0) | (isFinal ? Flag.Final : 0);
    const declaration = namespaces.declare('class', name.text, flags);
    const bodyStart = node.child('body')?.start ?? node.end;
    const symbol = facts.define(declaration, {
      kind,
      name: name.text,
      parent: facts.file.symbols[0],
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      flags: node.has('abstract_modifier') || node.type === 'trait_declaration' ? SymbolFlag.Abstract : 0,
    });
    facts.within(facts.newScope('local', undefined, facts.file.scope), symbol, () => {
      if (attributes.of(node, doc, declaration).includes('Attribute')) symbol.flags |= SymbolFlag.AnnotationType;
      facts.markAnnotated(declaration);
      this.body(declaration, node, doc);
    });
  }

  /** The class of `new class {…}`. Its members belong to the symbol around it. */
  anonymous(node: SyntaxNode): Expression {
    const { facts, attributes } = this.x;
    const declaration = facts.declare('class', '', Flag.Type | Flag.Value);
    attributes.of(node, NO_DOC, declaration);
    facts.within(facts.localScope(), undefined, () => this.body(declaration, node, NO_DOC));
    return declared(declaration);
  }

  private body(declaration: Declaration, node: SyntaxNode, doc: Doc): void {
    const { x } = this;
    const { facts, types, fields, namespaces } = x;
    const [outer, body] = [x.enclosing, node.child('body')];
    const isTrait = node.type === 'trait_declaration';
    const enclosing: Enclosing = (x.enclosing = { declaration, isTrait, parent: undefined, writes: [] });
    declaration.typeParameters = types.declareTemplates(doc);
    const parents = this.listed(node.find('base_clause'), 'extends', doc);
    enclosing.parent = parents[0]?.type;
    declaration.bases = [
      ...this.traits(body),
      ...parents,
      ...this.listed(node.find('class_interface_clause'), 'implements', doc),
    ];
    if (node.type === 'enum_declaration')
      declaration.bases.push({ relation: 'implements', type: builtin(node.has(':') ? 'BackedEnum' : 'UnitEnum') });
    facts.within(facts.membersOf(declaration), undefined, () => {
      if (isTrait) this.hidden(Hidden.trait, { kind: 'text', text: qualify(namespaces.current, facts.owner.name) });
      this.documentedMembers(doc);
      this.members(body);
      for (const use of body?.children ?? []) if (use.type === 'use_declaration') this.adaptations(use);
      fields.finish(enclosing);
    });
    x.enclosing = outer;
  }

  private members(body: SyntaxNode | undefined): void {
    const { functions, fields } = this.x;
    eachDocumented(body, (node, doc) => {
      if (node.type === 'method_declaration') functions.method(node, doc);
      else if (node.type === 'property_declaration' || node.type === 'const_declaration') fields.all(node, doc);
      else if (node.type === 'enum_case') fields.enumCase(node, doc);
      else if (node.type === 'ERROR') this.members(node);
    });
  }

  /** The bases in a clause, with the type arguments that `@extends`, `@implements` or `@use` gives them. */
  private listed(clause: SyntaxNode | undefined, relation: Base['relation'], doc: Doc): Base[] {
    if (!clause) return [];
    const generic = tagsNamed(doc, /^(?:template-)?(?:extends|implements|use)$/).map(({ text }) =>
      new DocTypeReader(this.x, text).type(),
    );
    return clause.children.filter(isName).map((name) => {
      const plain = this.x.types.of(name, relation);
      if (relation === 'extends')
        this.x.facts.file.provides.push(Provided.heirOf(split(this.x.namespaces.qualified(nameIn(name)))[1]));
      return {
        relation,
        type: generic.find((each) => each.kind === 'applied' && isSameName(each.base, plain)) ?? plain,
      };
    });
  }

  private traits(body: SyntaxNode | undefined): Base[] {
    const { facts, namespaces } = this.x;
    const bases: Base[] = [];
    if (!body?.has('use_declaration')) return bases;
    eachDocumented(body, (node, doc) => {
      if (node.type !== 'use_declaration') return;
      bases.push(...this.listed(node, 'extends', doc));
      for (const name of node.children.filter(isName))
        facts.file.provides.push(Provided.traitUser(namespaces.qualified(nameIn(name))));
    });
    return bases;
  }

  /** `A::run insteadof B` and `run as start` each give the class an alias, unless it declares that method itself. */
  private adaptations(use: SyntaxNode): void {
    const { facts, types } = this.x;
    for (const { type, children } of use.find('use_list')?.children ?? []) {
      const [method, ...rest] = children;
      if (!method) continue;
      const isQualified = method.type !== 'name';
      const name = isQualified ? method.children.at(-1)! : method;
      const traits = isQualified ? [method.children[0]!] : use.children.filter(isName);
      const holder = typed({ kind: 'intersection', options: traits.map((trait) => types.named(nameIn(trait), false)) });
      const meant = facts.referToMethod(member(holder, name.text), name.start);
      const alias = type === 'use_instead_of_clause' ? name : rest.find(isName);
      if (alias && !facts.scope.names.get(alias.text)?.some(({ flags }) => flags & Flag.Method))
        facts.declare('alias', alias.text, Flag.Method).value = meant;
    }
  }

  /** What `@property`, `@method` and `@mixin` say of the members that magic methods supply. They are no symbols. */
  private documentedMembers(doc: Doc): void {
    const { facts, types } = this.x;
    for (const [name, type] of types.ofVariables(doc, /^property(?:-read|-write)?$/))
      facts.declare('variable', Hidden.documented(name), Flag.Value).type = type;
    for (const { text } of tagsNamed(doc, /^mixin$/)) this.hidden(Hidden.mixin, new DocTypeReader(this.x, text).type());
    for (const { text } of tagsNamed(doc, /^method$/)) {
      const reader = new DocTypeReader(this.x, text);
      // In `@method static make()`, `static` is the result.
      reader.take(/static\s+(?!\w+\()/y);
      const bare = reader.take(/(?!callable|Closure)(\w+)\(/y);
      const result = bare === undefined ? reader.type() : undefined;
      const name = bare ?? reader.take(/(\w+)\s*\(/y);
      if (name === undefined) continue;
      const method = facts.declare('function', Hidden.documented(name), Flag.Method | Flag.Decorated);
      method.type = result;
      reader.signature(method);
    }
  }

  private hidden(name: string, type: Expression): void {
    this.x.facts.declare('typeAlias', name, Flag.Type).type = type;
  }
}
