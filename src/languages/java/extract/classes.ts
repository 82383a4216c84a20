import { SymbolFlag, type SymbolKind } from '../../../graph/model';
import { builtin, call, declared, typed } from '../../../facts/expressions';
import { Flag, type Base, type Declaration, type Expression } from '../../../facts/facts';
import { codeOf, contains } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { headerStart, modifierFlags } from './members';
import { CONSTRUCTOR } from '../../jvm/names';
import { TEST_CASE } from '../../jvm/extract/conventions';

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
    const { facts, types, generated } = this.x;
    const [name, body, kind] = [node.child('name') ?? node, node.child('body'), CLASS_KINDS.get(node.type)!];
    const isFinal = node.find('modifiers')?.has('final') || kind === 'enum' || node.type === 'record_declaration';
    const flags = Flag.Type | Flag.Value | (kind === 'interface' ? Flag.Interface : 0) | (isFinal ? Flag.Final : 0);
    const declaration = facts.declare('class', name.text, flags | (modifierFlags(node) & Flag.Private));
    const isAnnotation = node.type === 'annotation_type_declaration';
    const bodyStart = body?.start ?? node.end;
    const symbol = facts.define(declaration, {
      kind,
      at: name.start,
      span: node,
      bodyStart,
      shown: { start: headerStart(node), end: bodyStart },
      flags:
        (node.find('modifiers')?.has('abstract') ? SymbolFlag.Abstract : 0) |
        (isAnnotation ? SymbolFlag.AnnotationType : 0),
    });
    facts.within(facts.localScope(), symbol, () => {
      const modifiers = node.find('modifiers');
      // An interface runs no code of its own. The classes that its annotations name, as `@ExtendWith` does, run for the
      // users of its file, so the file refers to them too.
      const passesOn = kind === 'interface' && contains(modifiers, 'class_literal');
      const users = passesOn ? [symbol, facts.file.symbols[0]!] : [symbol];
      const annotations = facts.sharedBy(users, () => types.annotations(modifiers, declaration));
      if (isAnnotation && annotations.some((each) => TEST_CASE.test(each))) symbol.flags |= SymbolFlag.MarksTests;
      facts.markAnnotated(declaration);
      declaration.typeParameters = types.parameters(node.child('type_parameters'));
      declaration.bases = this.bases(node);
      this.body(declaration, () => {
        if (node.type === 'record_declaration') generated.ofRecord(declaration, node);
        if (kind === 'enum') generated.ofEnum(declaration);
        this.x.members.all(body, annotations.includes('Test') || /\bTestCase$/.test(codeOf(node.child('superclass'))));
        if (node.child('superclass') && !declaration.members!.names.has(CONSTRUCTOR)) this.callSuper(name.start);
        this.x.lombok.declareMembers(declaration);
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
      types.annotations(node.find('modifiers'), constant);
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
}
