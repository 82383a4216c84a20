import { applied, builtin, declared, NO_VALUE, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference } from '../../../facts/facts';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { lastNameOf, nameOf } from './syntax';

export const UNIT: Expression = { kind: 'tuple', items: [] };

/** Traits without members. */
const MARKERS = /^(Send|Sync|Sized|Unpin|UnwindSafe|RefUnwindSafe)$/;

/** Written types and generics. A reference is the type that it refers to. */
export class Types {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    const { facts, paths, expressions, macros } = this.x;
    switch (node?.type) {
      case 'type_identifier':
      case 'identifier':
      case 'scoped_type_identifier':
      case 'scoped_identifier':
      case 'generic_type':
      case 'generic_type_with_turbofish': {
        const { text, start } = lastNameOf(node);
        if (text === '_') return UNKNOWN_VALUE;
        const type = paths.of(node, 'type');
        const named = type.kind === 'special' && type.operator === 'bind' ? type.operands[0]! : type;
        // `Self` is a use of the type too, whose name stands elsewhere.
        if (/^(name|member|applied)$/.test(named.kind)) facts.refer(role, named, start);
        return type;
      }
      case 'primitive_type':
        return builtin(node.text);
      case 'reference_type':
      case 'higher_ranked_trait_bound':
        return this.of(node.child('type'), role);
      case 'pointer_type':
        return builtin('Pointer', this.of(node.child('type')));
      case 'abstract_type':
      case 'dynamic_type':
        return this.of(node.child('trait'));
      case 'bounded_type':
      case 'trait_bounds':
        return allOf(this.bounds(node, role));
      case 'array_type':
        expressions.of(node.child('length'));
        return builtin('Slice', this.of(node.child('element')));
      case 'tuple_type': {
        const items = node.children.map((item) => this.of(item));
        return items.length === 1 && !node.has(',') ? items[0]! : { kind: 'tuple', items };
      }
      case 'unit_type':
        return UNIT;
      case 'never_type':
        return NO_VALUE;
      case 'function_type':
        return this.function(node);
      case 'macro_invocation':
        macros.invocation(node);
        return UNKNOWN_VALUE;
      case 'block':
        expressions.of(node);
        return UNKNOWN_VALUE;
      default:
        return UNKNOWN_VALUE;
    }
  }

  bounds(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression[] {
    const named = node?.children.filter(
      (each) => !/^(lifetime|removed_trait_bound|use_bounds)$/.test(each.type) && !MARKERS.test(codeOf(each)),
    );
    return named?.map((each) => this.of(each, role)) ?? [];
  }

  /** Leaves out lifetimes, as `parameters` does. */
  arguments(list: SyntaxNode | undefined): Expression[] {
    const plain = list?.children.filter(({ type }) => !/^(lifetime|type_binding|trait_bounds)$/.test(type));
    return plain?.map((each) => this.of(each)) ?? [];
  }

  apply(base: Expression, list: SyntaxNode | undefined): Expression {
    const type = applied(base, this.arguments(list));
    const bindings = (list?.children ?? []).flatMap((each): Expression[] =>
      each.type === 'type_binding' ? [{ kind: 'text', text: each.children[0]!.text }, this.of(each.child('type'))] : [],
    );
    return bindings.length ? special('bind', type, ...bindings) : type;
  }

  /** Declares an item's type parameters in the current scope, with the bounds of its `where` clause. */
  parameters(item: SyntaxNode): Declaration[] | undefined {
    const { facts } = this.x;
    const nodes = item.child('type_parameters')?.children.filter(({ type }) => /^(type|const)_parameter$/.test(type));
    const parameters = nodes?.map((node) => {
      const flags = node.type === 'const_parameter' ? Flag.Type | Flag.Value : Flag.Type;
      return facts.declare('typeParameter', nameOf(node.child('name') ?? node), flags);
    });
    nodes?.forEach((node, index) => {
      this.bound(parameters![index], node.child('bounds'));
      this.of(node.child('type'));
      this.x.expressions.of(node.child('value'));
      if (node.child('default_type')) parameters![index]!.value = this.of(node.child('default_type'));
    });
    for (const predicate of item.find('where_clause')?.children ?? []) {
      const left = predicate.child('left');
      const name = (left?.type === 'higher_ranked_trait_bound' ? left.child('type') : left)?.text;
      // A method's `where` clause may add bounds to its block's type parameters. They are added for the whole block,
      // which is harmless, as no other method can rely on them.
      const outer = this.x.frame.holder?.typeParameters;
      const parameter = [...(parameters ?? []), ...(outer ?? [])].find((each) => each.name === name);
      if (!parameter) this.of(left);
      this.bound(parameter, predicate.child('bounds'));
    }
    return parameters?.length ? parameters : undefined;
  }

  bound(parameter: Declaration | undefined, node: SyntaxNode | undefined): void {
    const bounds = this.bounds(node);
    if (parameter && bounds.length) parameter.type = allOf(parameter.type ? [parameter.type, ...bounds] : bounds);
  }

  /** `fn(A) -> R` and `Fn(A) -> R` alike. */
  private function(node: SyntaxNode): Expression {
    const { facts, functions } = this.x;
    const scope = facts.localScope();
    const declaration = facts.declare('function', '', Flag.Value, scope);
    const parameters = (node.child('parameters')?.children ?? []).map((each) =>
      functions.parameter('', this.of(each.type === 'parameter' ? each.child('type') : each), scope),
    );
    declaration.signature = { parameters, returns: undefined, guard: undefined };
    declaration.type = node.child('return_type') ? this.of(node.child('return_type')) : UNIT;
    return declared(declaration);
  }
}

function allOf(bounds: readonly Expression[]): Expression {
  const options = bounds.flatMap((each) => (each.kind === 'intersection' ? each.options : [each]));
  return options.length > 1 ? { kind: 'intersection', options } : (options[0] ?? UNKNOWN_VALUE);
}
