import { applied, builtin, call, member, NO_VALUE, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Annotation, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { primitive } from '../../jvm/names';
import { segmentsOf } from './syntax';
import { referToTestData } from '../../jvm/extract/test-data';
import { isForFrameworks } from '../../jvm/extract/conventions';

const PACKAGE_NAME = /^[a-z]\w*$/;

/** Written types, and annotations. */
export class Types {
  private readonly primitives = new Map<string, Expression>();

  constructor(private readonly x: Extractor) {}

  primitive(keyword: string): Expression {
    if (!this.primitives.has(keyword)) this.primitives.set(keyword, builtin(primitive(keyword)));
    return this.primitives.get(keyword)!;
  }

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    switch (node?.type) {
      case 'type_identifier':
      case 'identifier':
      case 'scoped_type_identifier':
      case 'scoped_identifier': {
        const { expression, at } = this.name(node);
        return this.x.facts.refer(role, expression, at);
      }
      case 'generic_type':
        return applied(this.of(node.children[0], role), this.argumentsOf(node.find('type_arguments')) ?? []);
      case 'array_type':
        return this.withDimensions(this.of(node.child('element')), node);
      case 'integral_type':
      case 'floating_point_type':
      case 'boolean_type':
        return this.primitive(node.text);
      case 'void_type':
        return NO_VALUE;
      case 'annotated_type':
        this.annotations(node);
        return this.of(node.children.at(-1), role);
      case 'wildcard':
        return node.has('extends') || node.has('super') ? this.of(node.children.at(-1)) : builtin('Object');
      default:
        return UNKNOWN_VALUE;
    }
  }

  /** A type's name with the position of its last part, not yet recorded as a reference. */
  name(node: SyntaxNode): { expression: Expression; at: number } {
    if (node.type === 'generic_type') return this.name(node.children[0]!);
    if (!node.type.startsWith('scoped_'))
      return node.text.includes('.')
        ? this.maskedName(node)
        : { expression: this.x.facts.plainName(node.text), at: node.start };
    const [qualifier, last] = [node.children[0]!, node.children.at(-1)!];
    // The parts of a package's name are no symbols.
    const isPackage =
      qualifier.type !== 'generic_type' && PACKAGE_NAME.test((qualifier.children.at(-1) ?? qualifier).text);
    return {
      expression: member(isPackage ? this.name(qualifier).expression : this.of(qualifier), last.text),
      at: last.start,
    };
  }

  /** The qualified name of a record pattern, which the parser read as one name. */
  private maskedName(node: SyntaxNode): { expression: Expression; at: number } {
    const { facts } = this.x;
    const [first, ...rest] = segmentsOf(node);
    let expression: Expression = facts.plainName(first!.name);
    let last = first!;
    for (const segment of rest) {
      if (!PACKAGE_NAME.test(last.name)) facts.refer('type', expression, last.at);
      [expression, last] = [member(expression, segment.name), segment];
    }
    return { expression, at: last.at };
  }

  /** The type arguments in a list. Undefined for the diamond `<>`. */
  argumentsOf(list: SyntaxNode | undefined): Expression[] | undefined {
    return list?.children.length ? list.children.map((argument) => this.of(argument)) : undefined;
  }

  /** Wraps the type in an array for each `[]` of the node. */
  withDimensions(element: Expression, node: SyntaxNode): Expression {
    const counts = node
      .all('dimensions')
      .map((each) => (each.type === 'dimensions' ? each.parts.filter(({ type }) => type === '[').length : 1));
    let type = element;
    for (let count = counts.reduce((a, b) => a + b, 0); count > 0; count--) type = builtin('_Array', type);
    return type;
  }

  /** Declares type parameters in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] | undefined {
    return list?.children.map((node) => {
      const parameter = this.x.facts.declare('typeParameter', node.find('type_identifier')?.text ?? '', Flag.Type);
      const options = node.find('type_bound')?.children.map((bound) => this.of(bound)) ?? [];
      parameter.type = options.length > 1 ? { kind: 'intersection', options } : options[0];
      return parameter;
    });
  }

  /** Visits the annotations among a node's children, puts them on the declarations, and returns their simple names. */
  annotations(holder: SyntaxNode | undefined, ...annotated: Declaration[]): string[] {
    const nodes = holder?.children.filter(({ type }) => type.endsWith('annotation')) ?? [];
    const annotations = nodes.map((node) => this.annotation(node));
    for (const declaration of annotated) this.x.facts.annotate(declaration, annotations);
    return nodes.map(annotationName);
  }

  /** A lone argument is labelled `value`, which is what it means. */
  annotation(node: SyntaxNode): Annotation {
    const { facts, expressions } = this.x;
    const made = call(this.of(node.child('name')), 'implied');
    const instance = typed(made.callee);
    for (const argument of node.child('arguments')?.children ?? []) {
      const key = argument.child('key');
      const label = key?.text ?? 'value';
      facts.refer('value', member(instance, label), argument.start);
      (made.labels ??= []).push(label);
      made.args.push(expressions.of(key ? argument.child('value') : argument));
    }
    const name = annotationName(node);
    // `@Value` on a class is Lombok's, and so is `@Builder.Default`.
    const isLomboks =
      (name === 'Value' && node.parent?.parent?.type === 'class_declaration') || node.text.endsWith('Builder.Default');
    const annotation = { call: made, at: node.start, isForTools: isLomboks || !isForFrameworks(name) };
    referToTestData(this.x, annotation, name);
    return annotation;
  }
}

function annotationName(annotation: SyntaxNode): string {
  const name = annotation.child('name');
  return (name?.child('name') ?? name)?.text ?? '';
}
