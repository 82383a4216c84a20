import type { SyntaxNode } from '../../../syntax/node';
import { ANY, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

const SEQUENCES = new Set(['pattern_list', 'tuple_pattern', 'list_pattern', 'tuple', 'list', 'expression_list']);

const isStarred = ({ type }: SyntaxNode): boolean => type.startsWith('list_splat');

/** Assignment targets, and the patterns of `match`. */
export class Patterns {
  constructor(private readonly x: Lowering) {}

  bind(name: SyntaxNode, value: Value, { isSilent = false, isImport = false } = {}): void {
    const { out } = this.x;
    if (!out.scope.sentOut.has(name.text)) out.scope.declare(name.text, isImport);
    out.write(name.text, name.start, value, isSilent);
  }

  assign(node: SyntaxNode | undefined, value: Value): void {
    if (!node) return;
    const { out, expressions } = this.x;
    const isSequence = SEQUENCES.has(node.type) && (node.children.length !== 1 || node.has(',') || node.has('['));
    if (node.type === 'identifier') {
      this.bind(node, value);
    } else if (node.type === 'attribute' || node.type === 'subscript') {
      const { object, name, at, key } = expressions.place(node);
      out.store(object, name, at, value, { key });
      out.protocol(object, node.type === 'subscript' ? '__setitem__' : '__setattr__', at, [
        key ?? out.text(name),
        value,
      ]);
    } else if (isSequence) {
      const items = expressions.iterable(value, node.start);
      const star = node.children.findIndex(isStarred);
      node.children.forEach((part, position) => {
        const name = star >= 0 && position > star ? ANY : `${position}`;
        this.assign(
          part,
          position === star ? out.combine('spread', part.start, [items]) : out.load(items, name, part.start),
        );
      });
    } else {
      this.assign(node.children[0], value);
    }
  }

  match(node: SyntaxNode, subject: Value): void {
    const { out } = this.x;
    const [first, ...rest] = node.children;
    const anyPart = (): Value => out.load(subject, ANY, node.start);
    switch (node.type) {
      case 'dotted_name':
        return rest.length ? undefined : this.assign(first, subject);
      case 'identifier':
        return this.assign(node, subject);
      case 'keyword_pattern':
        return rest.forEach((part) =>
          this.match(part, out.load(subject, first!.text, first!.start, { isAttribute: true })),
        );
      case 'class_pattern':
        // A built-in class matches the subject itself.
        for (const part of rest)
          this.match(part, part.children[0]?.type === 'keyword_pattern' ? subject : out.anyOf(subject, anyPart()));
        return;
      case 'list_pattern':
      case 'tuple_pattern':
      case 'dict_pattern':
        return node.children.forEach((part) => this.match(part, out.anyOf(subject, anyPart())));
      default:
        for (const part of node.children) this.match(part, subject);
    }
  }
}
