import {
  applied,
  builtin,
  call,
  declared,
  member,
  NO_VALUE,
  special,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import { codeOf, contains } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ARRAY, CONSTRUCTOR, isForFrameworks, KEYWORD_TYPES, withArity } from '../names';
import { textOf } from './syntax';
import { referToTestData } from './test-data';
import { noteCollection, referToConstructors } from './unnamed';

/** A type parameter is also a value, in a use of a static member of its constraint, such as `T.Zero`. */
const TYPE_PARAMETER = Flag.Type | Flag.Value;

export interface TypeName {
  expression: Expression;
  /** The position of its last part. */
  at: number;
  args: Expression[] | undefined;
}

/** Written types, and attributes. */
export class Types {
  private readonly keywords = new Map<string, Expression>();

  constructor(private readonly x: Extractor) {}

  keyword(text: string): Expression {
    const name = KEYWORD_TYPES.get(text);
    if (!name) return text === 'void' ? NO_VALUE : UNKNOWN_VALUE;
    if (!this.keywords.has(text)) this.keywords.set(text, builtin(name));
    return this.keywords.get(text)!;
  }

  /** A written type, or undefined for `var`. */
  written(node: SyntaxNode | undefined): Expression | undefined {
    return !node || node.type === 'implicit_type' ? undefined : this.of(node);
  }

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    switch (node?.type) {
      case 'identifier':
      case 'generic_name':
      case 'qualified_name':
      case 'alias_qualified_name': {
        if (node.text === 'dynamic') return UNKNOWN_VALUE;
        const { expression, at, args } = this.name(node);
        return applied(this.x.facts.refer(role, expression, at), args ?? []);
      }
      case 'predefined_type':
        return this.keyword(node.text);
      case 'array_type':
        for (const size of node.child('rank')?.children ?? []) this.x.expressions.of(size);
        return builtin(ARRAY, this.of(node.child('type')));
      case 'nullable_type':
        return special('nullable', this.of(node.child('type'), role));
      case 'ref_type':
      case 'scoped_type':
      case 'pointer_type':
      case 'primary_constructor_base_type':
        return this.of(node.child('type'), role);
      case 'tuple_type':
        return this.tuple(
          node.children.map((element) => [element.child('name')?.text, this.of(element.child('type'))]),
          'type',
        );
      default:
        return UNKNOWN_VALUE;
    }
  }

  /** A tuple is read by position and by name. */
  tuple(elements: readonly [name: string | undefined, Expression][], as: 'type' | 'value'): Expression {
    const { facts } = this.x;
    const object = facts.declare('class', '', Flag.Structural);
    const members = facts.membersOf(object);
    elements.forEach(([name, expression], index) => {
      for (const each of [`Item${index + 1}`, name ?? ''])
        facts.declare('variable', each, Flag.Value | Flag.Method, members)[as] = expression;
    });
    return declared(object);
  }

  /** A type's name, not yet recorded as a reference. `suffix` is what an attribute may leave out. */
  name(node: SyntaxNode, suffix = ''): TypeName {
    const { facts } = this.x;
    const last = node.type.endsWith('qualified_name') ? (node.child('name') ?? node) : node;
    const args = this.argumentsOf(last);
    const identifier = last.type === 'generic_name' ? last.children[0]! : last;
    const arity = args
      ? Math.max(args.length, last.find('type_argument_list')!.parts.filter(({ type }) => type === ',').length + 1)
      : 0;
    const name = withArity(textOf(identifier) + suffix, arity);
    const alias = node.child('alias');
    const qualifier = alias
      ? alias.text === 'global'
        ? facts.module('')
        : facts.plainName(alias.text)
      : last === node
        ? undefined
        : this.of(node.child('qualifier'));
    const expression = qualifier ? member(qualifier, name) : facts.plainName(name);
    referToConstructors(facts, expression, last, args);
    return { expression, at: identifier.start, args };
  }

  argumentsOf(name: SyntaxNode): Expression[] | undefined {
    return name.find('type_argument_list')?.children.map((argument) => this.of(argument));
  }

  /** Declares the type parameters of a type or method in the current scope, with their constraints. */
  parameters(owner: SyntaxNode): Declaration[] | undefined {
    const parameters = owner
      .find('type_parameter_list')
      ?.children.map((node) => this.x.facts.declare('typeParameter', node.child('name')?.text ?? '', TYPE_PARAMETER));
    for (const clause of owner.children.filter(({ type }) => type === 'type_parameter_constraints_clause')) {
      const options = clause.children.flatMap((constraint) =>
        constraint.child('type') ? this.of(constraint.child('type')) : [],
      );
      const parameter = parameters?.find(({ name }) => name === clause.children[0]?.text);
      if (!parameter) continue;
      parameter.type = options.length > 1 ? { kind: 'intersection', options } : options[0];
      if (clause.children.some(({ text }) => text === 'struct' || text === 'unmanaged'))
        parameter.flags |= Flag.ValueType;
      if (contains(clause, 'constructor_constraint')) parameter.flags |= Flag.Constructible;
    }
    return parameters;
  }

  /** Visits a node's attributes, puts them on the declarations, and returns their simple names. */
  attributes(holder: SyntaxNode, ...annotated: Declaration[]): string[] {
    return holder.children.flatMap((list) =>
      list.type === 'attribute_list' ? this.attributesIn(list, annotated) : [],
    );
  }

  attributesIn(list: SyntaxNode, annotated: readonly Declaration[] = []): string[] {
    return list.children.filter(({ type }) => type === 'attribute').map((node) => this.attribute(node, annotated));
  }

  /**
   * Visits one attribute as a call, whose callee always ends in `Attribute`. A property that it sets is a labelled
   * argument.
   */
  private attribute(node: SyntaxNode, annotated: readonly Declaration[]): string {
    const { facts, expressions } = this.x;
    const written = node.child('name') ?? node;
    const name = codeOf(written).replace(/<.*/s, '').split('.').at(-1)!;
    const { expression, at, args } = this.name(written, name.endsWith('Attribute') ? '' : 'Attribute');
    facts.refer('type', expression, at);
    const object = typed(expression);
    facts.refer('value', member(object, CONSTRUCTOR), at);
    const made = call(expression, 'implied');
    const labels: string[] = [];
    const values: SyntaxNode[] = [];
    for (const argument of node.find('attribute_argument_list')?.children ?? []) {
      const last = argument.children.at(-1);
      const isNested = last?.type === 'assignment_expression';
      const property = isNested ? last.child('left') : argument.has('=') ? argument.children[0] : undefined;
      if (property) facts.refer('write', member(object, textOf(property)), property.start);
      const value = isNested ? last.child('right') : last;
      const label = property ?? (argument.has(':') ? argument.children[0] : undefined);
      labels.push(label ? textOf(label) : '');
      const isClass = value?.type === 'typeof_expression';
      made.args.push(isClass ? special('statics', this.of(value.child('type'))) : expressions.of(value));
      if (value) values.push(value);
    }
    made.typeArgs = args;
    if (labels.some(Boolean)) made.labels = labels;
    const simpleName = name.replace(/Attribute$/, '');
    const annotation = { call: made, at: node.start, isForTools: !isForFrameworks(simpleName) };
    for (const declaration of annotated) facts.annotate(declaration, [annotation]);
    referToTestData(this.x, simpleName, values);
    noteCollection(facts, simpleName, values);
    return simpleName;
  }
}
