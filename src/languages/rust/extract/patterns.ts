import { member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { isCapitalized, lastNameOf, nameOf } from './syntax';

const text = (value: string): Expression => ({ kind: 'text', text: value });
const isRest = (node: SyntaxNode): boolean =>
  node.type === 'remaining_field_pattern' || (node.type === 'captured_pattern' && node.has('remaining_field_pattern'));

/** `let name = value`, without `mut`. */
const isImmutable = ({ parent }: SyntaxNode): boolean =>
  parent?.type === 'let_declaration' && !parent.has('mutable_specifier');

export class Patterns {
  constructor(private readonly x: Extractor) {}

  /** Declares the variables of a pattern that takes `value` apart. */
  bind(node: SyntaxNode | undefined, value: Expression): void {
    const { facts, paths, macros, expressions } = this.x;
    if (!node) return;
    switch (node.type) {
      case 'identifier':
      case 'self':
        if (isCapitalized(node.text)) expressions.of(node);
        else this.variable(nameOf(node), value).flags |= isImmutable(node) ? Flag.Constant : 0;
        return;
      case 'scoped_identifier':
        return void expressions.of(node);
      case 'tuple_pattern': {
        const items = itemsOf(node);
        if (items.length === 1 && !node.has(',')) return this.bind(items[0], value);
        return this.positions(items, (position) => ({ kind: 'item', of: value, position }));
      }
      case 'tuple_struct_pattern': {
        const type = node.child('type')!;
        const path = facts.refer('value', paths.of(type, 'value'), lastNameOf(type).start);
        return this.positions(itemsOf(node), (position) => special('field', value, path, text(`${position}`)));
      }
      case 'struct_pattern':
        return this.struct(node, value);
      case 'slice_pattern':
        for (const item of node.children) this.bind(item, isRest(item) ? value : { kind: 'element', of: value });
        return;
      case 'string_literal':
      case 'raw_string_literal':
        return macros.mention(node);
      case 'macro_invocation':
        return void macros.invocation(node);
      default:
        for (const child of node.children) this.bind(child, value);
    }
  }

  variable(name: string, value: Expression): Declaration {
    const { x } = this;
    const declaration = x.facts.declare('variable', '', Flag.Value);
    declaration.value = value;
    x.locals = { name, value: { kind: 'declared', declaration }, earlier: x.locals };
    return declaration;
  }

  /** What follows `..` is counted from the end. */
  private positions(items: readonly SyntaxNode[], at: (position: number) => Expression): void {
    const rest = items.findIndex(isRest);
    items.forEach((item, index) => {
      if (index !== rest && item.isNamed) this.bind(item, at(rest >= 0 && index > rest ? index - items.length : index));
    });
  }

  private struct(node: SyntaxNode, value: Expression): void {
    const { facts, types } = this.x;
    const path = types.of(node.child('type'));
    for (const field of node.children) {
      const name = field.type === 'field_pattern' ? field.child('name') : undefined;
      if (!name) continue;
      facts.refer('value', member(special('holder', path), nameOf(name)), name.start);
      const inner = path === UNKNOWN_VALUE ? path : special('field', value, path, text(nameOf(name)));
      if (field.child('pattern')) this.bind(field.child('pattern'), inner);
      else this.variable(nameOf(name), inner);
    }
  }
}

/** The grammar gives `_` no named node. */
function itemsOf(node: SyntaxNode): SyntaxNode[] {
  return node.parts.filter((part) => part.field !== 'type' && ((part.isNamed && !part.isExtra) || part.type === '_'));
}
