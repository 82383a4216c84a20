import type { SyntaxNode } from '../../../syntax/node';
import { keyOf, unwrap } from '../extract/syntax';
import { ANY, type Value } from '../../../facts/flow/ir';
import type { Scope } from '../../../facts/flow/variables';
import type { Lowering } from './lowering';

interface Binding {
  /** Where the names are declared, if they are new. */
  scope?: Scope;
  isImport?: boolean;
  isSilent?: boolean;
}

/** Assignment targets and destructuring. */
export class Patterns {
  constructor(private readonly x: Lowering) {}

  assign(written: SyntaxNode | undefined, value: Value, binding: Binding = {}): void {
    if (!written) return;
    const { out, expressions } = this.x;
    const node = unwrap(written);
    switch (node.type) {
      case 'identifier':
      case 'shorthand_property_identifier_pattern':
        binding.scope?.declare(node.text, binding.isImport);
        return out.write(node.text, node.start, value, binding.isSilent);
      case 'member_expression':
      case 'subscript_expression': {
        const { object, name, at, key } = expressions.place(node);
        return out.store(object, name, at, value, { key });
      }
      case 'object_pattern':
        return node.children.forEach((part) => this.member(part, value, binding));
      case 'array_pattern':
        return this.items(node, value, binding);
      case 'assignment_pattern':
      case 'object_assignment_pattern':
        return this.assign(node.child('left'), out.anyOf(value, expressions.maybe(node.child('right'))), binding);
      case 'rest_pattern':
        return this.assign(node.children[0], out.combine('spread', node.start, [value]), binding);
      default:
        expressions.of(node);
    }
  }

  private member(part: SyntaxNode, object: Value, binding: Binding): void {
    if (part.type === 'rest_pattern') return this.assign(part, object, binding);
    const keyNode = part.child('key') ?? part.child('left') ?? part;
    const { name, key } = this.key(keyNode);
    this.assign(part.child('value') ?? part, this.x.out.load(object, name, keyNode.start, { key }), binding);
  }

  /** The name of a member in a literal or a pattern. */
  key(node: SyntaxNode): { name: string; key?: Value } {
    if (node.type !== 'computed_property_name') return { name: keyOf(node) ?? ANY };
    if (/^\[Symbol\.\w+\]$/.test(node.text)) return { name: node.text };
    return { name: ANY, key: this.x.expressions.of(node.children[0]) };
  }

  private items(node: SyntaxNode, value: Value, binding: Binding): void {
    const { out, expressions } = this.x;
    const collection = expressions.iterable(value, node.start);
    let position = 0;
    for (const part of node.parts) {
      if (part.type === ',') position++;
      else if (part.type === 'rest_pattern') this.assign(part, collection, binding);
      else if (part.isNamed && !part.isExtra)
        this.assign(part, out.load(collection, `${position}`, part.start), binding);
    }
  }
}
