import { anyOf, applied, member, NO_VALUE, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { lastName } from './syntax';

const MAX_QUOTED_TOKENS = 200;

/** Written types. */
export class Annotations {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    const { facts, expressions } = this.x;
    const all = (nodes: readonly SyntaxNode[]): Expression[] => nodes.map((each) => this.of(each));
    switch (node?.type) {
      case undefined:
      case 'ellipsis':
        return UNKNOWN_VALUE;
      case 'type':
      case 'parenthesized_expression':
        return this.of(node.children[0], role);
      case 'none':
        return NO_VALUE;
      case 'identifier':
        return (node.text === 'Self' && this.self()) || facts.refer(role, this.x.name(node.text), node.start);
      case 'attribute':
      case 'member_type': {
        const [object, name] = node.children;
        if (name?.text === 'Self' && this.self()) return this.self()!;
        const qualifier = object?.type === 'type' ? this.of(object, 'value') : expressions.of(object);
        return name ? facts.refer(role, member(qualifier, name.text), name.start) : UNKNOWN_VALUE;
      }
      case 'generic_type':
      case 'subscript': {
        const [base, ...rest] = node.children;
        const args = node.type === 'subscript' ? rest : (rest[0]?.children ?? []);
        const generic = this.of(base, role);
        if (lastName(base) === 'Literal')
          return args.map((arg) => expressions.of(arg.type === 'type' ? arg.children[0] : arg))[0] ?? UNKNOWN_VALUE;
        return applied(generic, all(args));
      }
      case 'union_type':
      case 'binary_operator':
        return anyOf(all(node.children));
      case 'list':
      case 'tuple':
        return { kind: 'tuple', items: all(node.children) };
      case 'string': {
        const content = node.find('string_content');
        return content ? this.quoted(content) : UNKNOWN_VALUE;
      }
      default:
        return expressions.of(node);
    }
  }

  dotted(node: SyntaxNode, role: Reference['role']): Expression {
    const { facts } = this.x;
    return (
      node.children.reduce<Expression | undefined>(
        (object, { text, start }) => facts.refer(role, object ? member(object, text) : facts.plainName(text), start),
        undefined,
      ) ?? UNKNOWN_VALUE
    );
  }

  /** `[T, U: Bound]`, declared in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] | undefined {
    return list?.children.map((node) => {
      const inner = node.children[0] ?? node;
      const [name, bound] = inner.type === 'constrained_type' ? inner.children : [inner];
      const parameter = this.x.facts.declare(
        'typeParameter',
        (name?.type === 'splat_type' ? name.children[0] : name)?.text ?? '',
        Flag.Type | Flag.Value,
      );
      parameter.type = bound && this.of(bound);
      return parameter;
    });
  }

  /** `type Name[T] = …` */
  alias(node: SyntaxNode): void {
    const { facts, frame } = this.x;
    const left = node.child('left')?.children[0];
    const name = left?.type === 'generic_type' ? left.children[0] : left;
    if (!name) return;
    const declaration = facts.declare('typeAlias', name.text, Flag.Type | Flag.Value, frame.scope);
    facts.within(facts.localScope(), facts.define(declaration, { kind: 'type', at: name.start, span: node }), () => {
      declaration.typeParameters = this.parameters(left?.find('type_parameter'));
      declaration.type = this.of(node.child('right'));
    });
  }

  private self(): Expression | undefined {
    const { scope, owner = scope.kind === 'members' ? scope.owner : undefined } = this.x.frame;
    return owner && { kind: 'self', owner, isStatic: false };
  }

  /** A forward reference: names, dots, subscripts and `|` inside a string. */
  private quoted(content: SyntaxNode): Expression {
    const { facts } = this.x;
    const tokens = [...content.text.matchAll(/[\p{L}\p{N}_]+|\S/gu)];
    if (tokens.length > MAX_QUOTED_TOKENS) return UNKNOWN_VALUE;
    let next = 0;
    const takes = (text: string): boolean => tokens[next]?.[0] === text && ++next > 0;
    const list = (): Expression[] => {
      const items: Expression[] = [];
      while (next < tokens.length && !takes(']')) if (!takes(',')) items.push(union());
      return items;
    };
    const single = (): Expression => {
      if (takes('[')) return { kind: 'tuple', items: list() };
      let type: Expression | undefined;
      do {
        const token = tokens[next++];
        if (!token || !/^[\p{L}_]/u.test(token[0])) return UNKNOWN_VALUE;
        if (token[0] === 'None' || token[0] === 'Self') return (token[0] === 'Self' && this.self()) || NO_VALUE;
        type = facts.refer(
          'type',
          type ? member(type, token[0]) : facts.plainName(token[0]),
          content.start + token.index,
        );
      } while (takes('.'));
      return takes('[') ? applied(type, list()) : type;
    };
    const union = (): Expression => {
      const options = [single()];
      while (takes('|')) options.push(single());
      return anyOf(options);
    };
    return union();
  }
}
