import { applied, builtin, declared, member, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ANY_USE } from '../names';

/** Written types. A pointer is the type that it points at. */
export class Types {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    const { facts, expressions, declarations, functions } = this.x;
    if (!node) return UNKNOWN_VALUE;
    switch (node.type) {
      case 'type_identifier':
      case 'qualified_type':
        return facts.refer(role, this.named(node), (node.child('name') ?? node).start);
      case 'generic_type':
        return applied(this.of(node.child('type'), role), this.arguments(node.child('type_arguments')));
      case 'pointer_type':
      case 'parenthesized_type':
      case 'negated_type':
        return this.of(node.children[0], role);
      case 'type_elem':
      case 'type_constraint': {
        // A union of types has no members.
        const options = node.children.map((each) => this.of(each));
        return options.length === 1 ? options[0]! : builtin('any');
      }
      case 'array_type':
      case 'slice_type':
      case 'implicit_length_array_type':
        expressions.of(node.child('length'));
        return builtin('_Slice', this.of(node.child('element')));
      case 'map_type':
        return builtin('_Map', this.of(node.child('key')), this.of(node.child('value')));
      case 'channel_type':
        return builtin('_Channel', this.of(node.child('value')));
      case 'function_type':
        return functions.literal(node);
      case 'struct_type':
      case 'interface_type': {
        const isInterface = node.type === 'interface_type';
        if (isInterface && !node.children.length) return builtin('any');
        const flags = Flag.Structural | (isInterface ? Flag.Interface : 0);
        const declaration = facts.declare('class', '', flags, facts.localScope());
        declarations.body(declaration, node);
        return declared(declaration);
      }
      default:
        // Where a type may stand among values, the parser takes a name for a value.
        return expressions.of(node);
    }
  }

  /** A plain or qualified name, to which nothing refers yet. */
  named(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const [from, name] = [node.child('package'), node.child('name')];
    return from && name ? member(facts.plainName(from.text), name.text) : facts.plainName(node.text);
  }

  arguments(list: SyntaxNode | undefined): Expression[] {
    return list?.children.map((each) => this.of(each)) ?? [];
  }

  /** Declares type parameters in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] | undefined {
    const { facts } = this.x;
    return list?.children.flatMap((node) => {
      const parameters = node.all('name').map(({ text }) => facts.declare('typeParameter', text, ANY_USE));
      const bound = this.of(node.child('type'));
      // `any` says nothing, and as a bound it would stand in for an argument that could not be inferred.
      if (!/^(any|comparable|interface\{\})$/.test(codeOf(node.child('type'))))
        for (const parameter of parameters) parameter.type = bound;
      return parameters;
    });
  }
}
