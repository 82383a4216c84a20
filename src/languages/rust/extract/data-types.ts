import { applied, builtin, declared } from '../../../facts/expressions';
import { Flag, type Base, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { associated, CONSTRUCTOR, variantField } from '../keys';
import { attributeName, itemsOf, nameOf, type Item } from './syntax';

/** Structs, unions, enums and type aliases. */
export class DataTypes {
  constructor(private readonly x: Extractor) {}

  item(item: Item): void {
    const { x } = this;
    const { facts } = x;
    const { node } = item;
    const [name, body] = [node.child('name'), node.child('body')];
    if (!name) return;
    const isEnum = node.type === 'enum_item';
    const isTuple = body?.type === 'ordered_field_declaration_list';
    const declaration = x.declareItem('class', nameOf(name), Flag.Type | (isTuple || !body ? Flag.Value : 0), node);
    const bodyStart = isTuple ? undefined : body?.start;
    const shown = { start: node.start, end: bodyStart ?? node.end };
    const symbol = x.define(declaration, {
      kind: isEnum ? 'enum' : 'class',
      at: name.start,
      span: item,
      bodyStart,
      shown,
    });
    const members = facts.membersOf(declaration);
    facts.within(facts.localScope(), symbol, () => {
      declaration.typeParameters = x.types.parameters(node);
      declaration.bases = this.derived(item);
      x.attributes.visit(item, declaration);
      const parameters = declaration.typeParameters?.map(({ name }) => facts.plainName(name)) ?? [];
      const selfType = applied(declared(declaration), parameters);
      x.inFrame({ selfType }, () => {
        if (isEnum) return itemsOf(body?.children ?? []).forEach((each) => this.variant(each, declaration, selfType));
        const types = this.fields(body, members, (field) => field);
        if (isTuple) this.maker(facts.declare('function', CONSTRUCTOR, Flag.Method | Flag.Constructor, members), types);
      });
    });
  }

  alias(item: Item): void {
    const { x } = this;
    const { facts, frame } = x;
    const name = item.node.child('name');
    if (!name) return;
    const declaration = frame.holder
      ? facts.declare('typeAlias', associated(name.text), Flag.Type, frame.holder.members)
      : x.declareItem('typeAlias', nameOf(name), Flag.Type, item.node);
    // An associated type is a part of its block, and no symbol.
    const symbol = frame.holder
      ? undefined
      : x.define(declaration, { kind: 'type', at: name.start, span: item, shown: item.node });
    facts.within(facts.localScope(), symbol, () => {
      declaration.typeParameters = x.types.parameters(item.node);
      declaration.type = x.types.of(item.node.child('type'));
    });
  }

  /** The derived traits that give a value of the type. The others tell inference nothing. */
  private derived({ attributes }: Item): Base[] {
    const lists = attributes.filter((each) => /^(derive|cfg_attr)$/.test(attributeName(each)));
    const names = lists.flatMap((each) => codeOf(each).match(/\b(Clone|Default)\b/g) ?? []);
    return names.map((name) => ({ relation: 'implements', type: builtin(name) }));
  }

  private variant(item: Item, owner: Declaration, selfType: Expression): void {
    const { x } = this;
    const { facts } = x;
    const [name, body] = [item.node.child('name'), item.node.child('body')];
    if (!name) return;
    const isTuple = body?.type === 'ordered_field_declaration_list';
    const flags = Flag.Value | Flag.Type | Flag.Static;
    const declaration = facts.declare(isTuple ? 'function' : 'variable', nameOf(name), flags, owner.members);
    declaration.type = selfType;
    const bodyStart = isTuple ? undefined : body?.start;
    const shown = { start: name.start, end: bodyStart ?? item.end };
    const symbol = x.define(declaration, { kind: 'field', at: name.start, span: item, bodyStart, shown });
    facts.within(facts.scope, symbol, () => {
      x.attributes.visit(item, declaration);
      x.expressions.of(item.node.child('value'));
      const types = this.fields(body, owner.members!, (field) => variantField(declaration.name, field), false);
      if (isTuple) this.maker(declaration, types);
    });
  }

  /** Returns the types of a tuple's fields. Those, and the fields of a variant, are part of their owner's symbol. */
  private fields(
    body: SyntaxNode | undefined,
    members: Scope,
    keyOf: (field: string) => string,
    areSymbols = true,
  ): Expression[] {
    const { x } = this;
    const { facts } = x;
    if (body?.type === 'ordered_field_declaration_list') {
      return body
        .all('type')
        .map(
          (node, index) => (facts.declare('variable', keyOf(`${index}`), Flag.Value, members).type = x.types.of(node)),
        );
    }
    for (const item of itemsOf(body?.children ?? [])) {
      const name = item.node.child('name');
      if (!name) continue;
      const field = facts.declare('variable', keyOf(nameOf(name)), Flag.Value, members);
      const symbol = areSymbols
        ? x.define(field, { kind: 'field', at: name.start, span: item, shown: item.node })
        : undefined;
      facts.within(facts.scope, symbol, () => {
        x.attributes.visit(item, field);
        field.type = x.types.of(item.node.child('type'));
      });
    }
    return [];
  }

  private maker(declaration: Declaration, types: readonly Expression[]): void {
    const { facts, functions } = this.x;
    const parameters = types.map((type, index) => functions.parameter(`${index}`, type, facts.scope));
    declaration.signature = { parameters, returns: undefined, guard: undefined };
  }
}
