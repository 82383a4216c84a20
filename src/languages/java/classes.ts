import { SymbolFlag, type SymbolKind } from '../../graph/model';
import { builtin, call, declared, typed } from '../core/expressions';
import { Flag, type Base, type Declaration, type Expression } from '../core/facts';
import type { SyntaxNode } from '../syntax/node';
import type { Extractor } from './extractor';
import { headerStart, modifierFlags } from './members';
import { CONSTRUCTOR } from './names';

export const CLASS_KINDS = new Map<string, SymbolKind>([
  ['class_declaration', 'class'],
  ['record_declaration', 'class'],
  ['interface_declaration', 'interface'],
  ['annotation_type_declaration', 'interface'],
  ['enum_declaration', 'enum'],
]);

/** Classes, interfaces, enums and records. */
export class Classes {
  constructor(private readonly x: Extractor) {}

  declaration(node: SyntaxNode): void {
    const { facts, types } = this.x;
    const [name, body, kind] = [node.child('name') ?? node, node.child('body'), CLASS_KINDS.get(node.type)!];
    const isFinal = node.find('modifiers')?.has('final') || kind === 'enum' || node.type === 'record_declaration';
    const flags = Flag.Type | Flag.Value | (kind === 'interface' ? Flag.Interface : 0) | (isFinal ? Flag.Final : 0);
    const declaration = facts.declare('class', name.text, flags | (modifierFlags(node) & Flag.Private));
    const bodyStart = body?.start ?? node.end;
    const symbol = facts.define(declaration, {
      kind,
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
    });
    facts.within(facts.localScope(), symbol, () => {
      const isTestClass = types.annotations(node.find('modifiers')).includes('Test');
      declaration.typeParameters = types.parameters(node.child('type_parameters'));
      declaration.bases = this.bases(node);
      this.body(declaration, () => {
        if (node.type === 'record_declaration') this.components(declaration, node);
        if (kind === 'enum') this.enumMethods(declaration);
        this.x.members.all(body, isTestClass || /\bTestCase\b/.test(node.child('superclass')?.text ?? ''));
        if (node.child('superclass') && !declaration.members!.names.has(CONSTRUCTOR)) this.callSuper(name.start);
      });
    });
  }

  /** The body of `new Base() {…}` or of an enum constant. Its members belong to the symbol around it. */
  anonymous(base: Expression, body: SyntaxNode): Expression {
    const declaration = this.x.facts.declare('class', '', Flag.Type);
    declaration.bases = [{ relation: 'extends', type: base }];
    this.body(declaration, () => this.x.members.all(body, false));
    return typed(declared(declaration));
  }

  /** The `super()` that the compiler adds. */
  callSuper(at: number): void {
    const { facts, enclosing } = this.x;
    facts.refer('call', call({ kind: 'super', owner: enclosing.at(-1)!, isStatic: false }, 'new'), at);
  }

  constant(node: SyntaxNode): void {
    const { facts, expressions, types, enclosing } = this.x;
    const [name, body, owner] = [node.child('name') ?? node, node.child('body'), enclosing.at(-1)!];
    const constant = facts.declare('variable', name.text, Flag.Value | Flag.Static);
    constant.type = declared(owner);
    const symbol = facts.define(constant, {
      kind: 'field',
      at: name.start,
      span: node,
      bodyStart: name.end,
      flags: SymbolFlag.Static,
    });
    facts.within(facts.scope, symbol, () => {
      types.annotations(node.find('modifiers'));
      expressions.arguments(
        facts.refer('call', call({ kind: 'self', owner, isStatic: true }, 'new'), name.start),
        node.child('arguments'),
      );
      if (body) this.anonymous(declared(owner), body);
    });
  }

  private body(declaration: Declaration, visit: () => void): void {
    const { x } = this;
    const { frame } = x;
    x.frame = undefined;
    x.enclosing.push(declaration);
    x.facts.within(x.facts.membersOf(declaration), undefined, visit);
    x.enclosing.pop();
    x.frame = frame;
  }

  private bases(node: SyntaxNode): Base[] {
    const { types } = this.x;
    const listed = (clause: SyntaxNode | undefined, relation: Base['relation']): Base[] =>
      (clause?.find('type_list') ?? clause)?.children.map((type) => ({ relation, type: types.of(type, relation) })) ??
      [];
    return [
      ...(node.type === 'enum_declaration' ? [{ relation: 'extends', type: builtin('Enum') } as const] : []),
      ...listed(node.child('superclass') ?? node.find('extends_interfaces'), 'extends'),
      ...listed(node.child('interfaces'), 'implements'),
    ];
  }

  /** Each component is a field and, unless one is written, an accessor. Together they are a constructor's parameters. */
  private components(owner: Declaration, record: SyntaxNode): void {
    const { facts, members } = this.x;
    const body = record.child('body')?.children ?? [];
    const nodes = record.child('parameters')?.children ?? [];
    const parameters = facts.within(facts.localScope(), undefined, () => nodes.map((node) => members.parameter(node)));
    parameters.forEach(({ name, type }, index) => {
      const field = Object.assign(facts.declare('variable', name, Flag.Value), { type });
      const node = nodes[index]!;
      const symbol = facts.define(field, {
        kind: 'field',
        at: (node.child('name') ?? node).start,
        span: node,
        suffix: '~field',
        flags: SymbolFlag.Assigned,
      });
      const isWritten = body.some(
        (each) => each.child('name')?.text === name && each.child('parameters')?.children.length === 0,
      );
      if (!isWritten) this.madeUp(name, 0, type, []).symbol = symbol;
    });
    const written = body.some(
      (each) => each.type === 'constructor_declaration' && each.child('parameters')?.children.length === nodes.length,
    );
    members.recordParameters.set(owner, parameters);
    if (!written && !body.some(({ type }) => type === 'compact_constructor_declaration'))
      this.madeUp(CONSTRUCTOR, Flag.Constructor, undefined, parameters);
  }

  private enumMethods(owner: Declaration): void {
    const { facts } = this.x;
    this.madeUp('values', Flag.Static, builtin('_Array', declared(owner)), []);
    this.madeUp('valueOf', Flag.Static, declared(owner), [
      Object.assign(facts.declare('parameter', '', 0), { type: builtin('String') }),
    ]);
  }

  /** A method that the compiler writes. */
  private madeUp(name: string, flags: number, type: Expression | undefined, parameters: Declaration[]): Declaration {
    const method = this.x.facts.declare('function', name, Flag.Method | flags);
    method.type = type;
    method.signature = { parameters, returns: undefined, guard: undefined };
    return method;
  }
}
