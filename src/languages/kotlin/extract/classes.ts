import { builtin, call, declared, typed } from '../../../facts/expressions';
import { Flag, type Base, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import type { SyntaxNode } from '../../../syntax/node';
import { TEST_CASE } from '../../jvm/extract/conventions';
import { CONSTRUCTOR } from '../../jvm/names';
import { COMPANION, INSTANCE } from '../names';
import type { Extractor } from './extractor';
import {
  after,
  annotationsOf,
  basesOf,
  classBodyOf,
  headerStart,
  modifiersOf,
  nameOf,
  parametersOf,
  suffixOf,
  modifierFlags,
} from './syntax';
import { annotationName } from './types';

/** Classes, interfaces, enums, objects and type aliases. */
export class Classes {
  /** For each class, the scope in which its initializers see the parameters of its primary constructor. */
  readonly initializerScopes = new Map<Declaration, Scope>();

  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, types, statements } = this.x;
    const [written, body, modifiers] = [node.child('name'), classBodyOf(node), modifiersOf(node)];
    const isCompanion = node.type === 'companion_object';
    const name = written ? nameOf(written) : isCompanion ? 'Companion' : '';
    const isAnnotation = modifiers.has('annotation');
    const kind: SymbolKind =
      node.has('interface') || isAnnotation ? 'interface' : modifiers.has('enum') ? 'enum' : 'class';
    const isAbstract = kind === 'class' && (modifiers.has('abstract') || modifiers.has('sealed'));
    const flags =
      Flag.Type |
      Flag.Value |
      (modifierFlags(modifiers) & (Flag.Private | Flag.Partial)) |
      (kind === 'interface' ? Flag.Interface : isAbstract || modifiers.has('open') ? 0 : Flag.Final) |
      // Such a class has no instance of the class around it.
      (facts.scope.kind === 'members' && !modifiers.has('inner') ? Flag.Static : 0);
    const declaration = statements.declare('class', name, flags);
    if (isCompanion) facts.alias(COMPANION, declared(declaration));
    const [at, bodyStart] = [(written ?? node.find('object') ?? node).start, body?.start ?? node.end];
    const symbol = facts.define(declaration, {
      kind,
      at,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      flags: (isAbstract ? SymbolFlag.Abstract : 0) | (isAnnotation ? SymbolFlag.AnnotationType : 0),
    });
    facts.within(facts.localScope(), symbol, () => {
      const annotations = types.annotations(annotationsOf(node));
      facts.annotate(declaration, annotations);
      facts.markAnnotated(declaration);
      if (isAnnotation && annotations.some((each) => TEST_CASE.test(annotationName(each))))
        symbol.flags |= SymbolFlag.MarksTests;
      declaration.typeParameters = types.parameters(node);
      declaration.bases = this.bases(node);
      if (kind === 'enum') declaration.bases.unshift({ relation: 'extends', type: builtin('Enum') });
      this.inside(declaration, () => {
        if (node.has('object')) this.generatedValue(INSTANCE, declared(declaration));
        if (kind === 'enum') this.enumMembers(declaration);
        this.primaryConstructor(declaration, node, modifiers.has('data'));
        this.members(body);
      });
    });
  }

  /** `object : Base() { … }`. Its members belong to the symbol around it. */
  anonymous(node: SyntaxNode): Expression {
    const declaration = this.x.facts.declare('class', '', Flag.Type);
    declaration.bases = this.bases(node, 'type');
    this.initializeBases(node, declaration.bases);
    this.inside(declaration, () => this.members(classBodyOf(node)));
    return typed(declared(declaration));
  }

  alias(node: SyntaxNode): void {
    const { facts, types } = this.x;
    const name = node.child('type') ?? node;
    const declaration = facts.declare(
      'typeAlias',
      nameOf(name),
      Flag.Type | Flag.Value | modifierFlags(modifiersOf(node)),
    );
    const symbol = facts.define(declaration, { kind: 'type', at: name.start, span: node });
    facts.within(facts.localScope(), symbol, () => {
      declaration.typeParameters = types.parameters(node);
      declaration.type = types.of(after(node, '='));
    });
  }

  /** Visits code that runs while an instance is made. */
  initializing<T>(visit: () => T): T {
    const { facts } = this.x;
    const { owner } = facts.scope;
    const scope = (owner && this.initializerScopes.get(owner)) ?? facts.scope;
    return facts.narrowings.apart(undefined, () => facts.within(scope, undefined, visit));
  }

  private inside(declaration: Declaration, visit: () => void): void {
    const { x } = this;
    const frame = { declaration, label: declaration.name, isLambda: false, returns: [] };
    x.inFrame(frame, () => x.facts.within(x.facts.membersOf(declaration), undefined, visit));
  }

  private members(body: SyntaxNode | undefined): void {
    const { functions, statements } = this.x;
    for (const node of body?.children ?? []) {
      if (node.type === 'enum_entry') this.entry(node);
      else if (node.type === 'secondary_constructor') functions.declaration(node);
      else if (node.type === 'anonymous_initializer') this.initializing(() => statements.one(node.children[0]));
      else statements.declaration(node);
    }
  }

  /** Only the linker can tell an interface from a class, so each base is listed as extended, and a certain class first. */
  private bases(node: SyntaxNode, role: 'extends' | 'type' = 'extends'): Base[] {
    return this.sortedBases(node).map(({ type }) => ({ relation: 'extends', type: this.x.types.of(type, role) }));
  }

  private sortedBases(node: SyntaxNode): ReturnType<typeof basesOf> {
    return basesOf(node).sort((a, b) => Number(!a.args) - Number(!b.args));
  }

  /** The call of the base's constructor, and the objects that implement interfaces by delegation. */
  private initializeBases(node: SyntaxNode, bases: readonly Base[]): void {
    const { facts, calls, expressions } = this.x;
    const written = this.sortedBases(node);
    written.forEach(({ type, args, delegate }, index) => {
      const base = bases[bases.length - written.length + index]!.type;
      if (delegate) expressions.of(delegate, { kind: 'type', type: base });
      if (!args) return;
      const made = call(base.kind === 'applied' ? base.base : base, 'new');
      made.typeArgs = base.kind === 'applied' ? base.args : undefined;
      const name = type.children.findLast((each) => each.type === 'identifier') ?? type;
      calls.arguments(facts.refer('call', made, name.start), args.children);
    });
  }

  /** A parameter with `val` or `var` is a property too, and that is what its name means in the initializers. */
  private primaryConstructor(owner: Declaration, node: SyntaxNode, isData: boolean): void {
    const { facts, functions, properties, types } = this.x;
    const written = node.find('primary_constructor');
    const initializerScope = facts.localScope();
    this.initializerScopes.set(owner, initializerScope);
    if (!written) return this.initializing(() => this.initializeBases(node, owner.bases!));
    const nodes = parametersOf(written);
    const flags = Flag.Method | Flag.Constructor | modifierFlags(modifiersOf(written));
    const declaration = facts.declare('function', CONSTRUCTOR, flags);
    const symbol = facts.define(declaration, {
      kind: 'constructor',
      name: owner.name,
      at: written.start,
      span: written,
      shown: { start: owner.symbol!.at, end: written.end },
      suffix: suffixOf(undefined, nodes),
    });
    const scope = facts.localScope(declaration);
    const parameters = facts.within(scope, symbol, () => {
      facts.annotate(declaration, types.annotations(annotationsOf(written)));
      facts.markAnnotated(declaration);
      return nodes.map((each) => functions.parameter(each));
    });
    declaration.signature = { parameters, returns: undefined, guard: undefined };
    const stored = nodes.flatMap((each, index) => {
      const parameter = parameters[index]!;
      if (each.node.has('val') || each.node.has('var')) return properties.ofParameter(each, parameter);
      initializerScope.names.set(parameter.name, [parameter]);
      return [];
    });
    facts.within(scope, symbol, () => this.initializeBases(node, owner.bases!));
    if (!isData) return;
    const optional = parameters.map((each) => ({ ...each, flags: each.flags | Flag.Optional }));
    this.generatedMethod('copy', 0, declared(owner), optional).symbol = symbol;
    stored.forEach(
      ({ type, symbol }, index) => (this.generatedMethod(`component${index + 1}`, 0, type, []).symbol = symbol),
    );
  }

  private entry(node: SyntaxNode): void {
    const { facts, calls, types } = this.x;
    const [name, body, owner] = [node.find('identifier') ?? node, classBodyOf(node), facts.scope.owner!];
    const entry = facts.declare('variable', nameOf(name), Flag.Value | Flag.Static);
    entry.type = declared(owner);
    const symbol = facts.define(entry, {
      kind: 'field',
      at: name.start,
      span: node,
      bodyStart: name.end,
      flags: SymbolFlag.Static,
    });
    facts.within(facts.scope, symbol, () => {
      facts.annotate(entry, types.annotations(annotationsOf(node)));
      const made = facts.refer('call', call({ kind: 'self', owner, isStatic: true }, 'new'), name.start);
      calls.arguments(made, node.find('value_arguments')?.children ?? []);
      if (!body) return;
      const subclass = facts.declare('class', '', Flag.Type);
      subclass.bases = [{ relation: 'extends', type: declared(owner) }];
      this.inside(subclass, () => this.members(body));
    });
  }

  private enumMembers(owner: Declaration): void {
    const name = Object.assign(this.x.facts.declare('parameter', '', 0), { type: builtin('String') });
    this.generatedMethod('values', Flag.Static, builtin('_Array', declared(owner)), []);
    this.generatedMethod('valueOf', Flag.Static, declared(owner), [name]);
    this.generatedMethod('getEntries', Flag.Static, builtin('List', declared(owner)), []);
  }

  private generatedValue(name: string, type: Expression): void {
    this.x.facts.declare('variable', name, Flag.Value | Flag.Static | Flag.Bridge).type = type;
  }

  private generatedMethod(
    name: string,
    flags: number,
    type: Expression | undefined,
    parameters: Declaration[],
  ): Declaration {
    const method = this.x.facts.declare('function', name, Flag.Method | Flag.Hides | flags);
    return Object.assign(method, { type, signature: { parameters, returns: undefined, guard: undefined } });
  }
}
