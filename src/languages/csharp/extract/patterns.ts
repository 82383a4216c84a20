import { member, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { textOf } from './syntax';
import { referToExtension } from './unnamed';

const TAKES_APART = /^(tuple_(expression|pattern)|parenthesized_variable_designation|positional_pattern_clause)$/;

/** Patterns and deconstruction, which declare locals. */
export class Patterns {
  constructor(private readonly x: Extractor) {}

  /** A name, or names in parentheses. */
  bind(target: SyntaxNode | undefined, value: Expression): void {
    const { statements, types, expressions } = this.x;
    const partOf = (index: number): Expression => member(value, `Item${index + 1}`);
    if (target && TAKES_APART.test(target.type)) referToExtension(this.x.facts, value, 'Deconstruct', target.start);
    if (target?.type === 'identifier') statements.declare(target, undefined, value);
    else if (target?.type === 'declaration_expression')
      statements.declare(target.child('name'), types.written(target.child('type')), value);
    else if (target?.type === 'tuple_expression') {
      target.children.forEach(({ children: [inner] }, index) =>
        inner?.type === 'identifier' ? expressions.of(inner) : this.bind(inner, partOf(index)),
      );
    } else if (/^(tuple_pattern|parenthesized_variable_designation)$/.test(target?.type ?? '')) {
      target!.children.forEach((inner, index) => this.bind(inner, partOf(index)));
    } else if (target?.type !== 'discard') expressions.of(target);
  }

  match(node: SyntaxNode | undefined, subject: Expression): void {
    const { types, expressions } = this.x;
    if (!node) return;
    if (TAKES_APART.test(node.type)) referToExtension(this.x.facts, subject, 'Deconstruct', node.start);
    switch (node.type) {
      case 'discard':
        return;
      case 'var_pattern':
      case 'declaration_pattern':
      case 'recursive_pattern':
      case 'type_pattern': {
        const type = types.written(node.child('type'));
        const matched = type ? typed(type) : subject;
        for (const part of node.children) {
          if (part.type.endsWith('_clause')) this.match(part, matched);
          else if (part.field !== 'type') this.bind(part, matched);
        }
        return;
      }
      case 'subpattern': {
        const [name, inner] = node.children;
        if (!inner) return this.match(name, UNKNOWN_VALUE);
        return this.match(inner, this.property(name, subject));
      }
      default:
        if (node.type === 'constant_pattern' || !/pattern(_clause)?$/.test(node.type)) expressions.of(node);
        else if (node.type === 'list_pattern') this.list(node, subject);
        else for (const part of node.children) this.match(part, subject);
    }
  }

  private list({ parts }: SyntaxNode, subject: Expression): void {
    const { text } = this.x.facts;
    parts.forEach((part, index) => {
      if (!part.isNamed || part.isExtra) return;
      // The dots before a slice's own pattern are masked, so they lie between the nodes.
      const earlier = parts.slice(0, index).findLastIndex(({ isExtra }) => !isExtra);
      const isSlice = parts.slice(earlier, index).some(({ end }) => /^\s*\.\./.test(text.slice(end, part.start)));
      if (part.type === 'identifier') this.bind(part, subject);
      else this.match(part, isSlice ? subject : { kind: 'element', of: subject });
    });
  }

  /** `Name`, or `Outer.Inner`, before the colon of a property pattern. */
  private property(path: SyntaxNode | undefined, subject: Expression): Expression {
    const name = path?.type === 'identifier' ? path : path?.child('name');
    if (!path || !name) return UNKNOWN_VALUE;
    const object = name === path ? subject : this.property(path.children[0], subject);
    return this.x.facts.refer('value', member(object, textOf(name)), name.start);
  }
}
