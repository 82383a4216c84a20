import { SymbolFlag } from '../../../graph/model';
import { CONSTRUCT_SIGNATURE } from '../../../linker/inference/calls';
import {
  anyOf,
  applied,
  builtin,
  declared,
  member,
  NO_VALUE,
  special,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Reference, type Scope } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { CALL_SIGNATURE, INDEX_SIGNATURE, Operator } from '../names';
import type { Extractor } from './extractor';
import { obligationOf } from './functions';
import { keyOf, maskedImport, statementOf, stringOf, unwrap } from './syntax';

const PRIMITIVES = new Map<string, Expression>([
  ...['string', 'number', 'boolean', 'symbol'].map(
    (name) => [name, builtin(name[0]!.toUpperCase() + name.slice(1))] as const,
  ),
  ...['void', 'never', 'null', 'undefined'].map((name) => [name, NO_VALUE] as const),
]);

export const primitiveType = (name: string): Expression | undefined => PRIMITIVES.get(name);

/** What `infer` declares is in the scope of the whole conditional type, however deep in the test it is written. */
interface ConditionalTest {
  scope: Scope;
  /** What is inferred outside the parameters of a function, and inside them. */
  results: Expression[];
  parameters: Expression[];
}

/** Written types, and the declarations that exist only as types. */
export class Types {
  /** Whether the members of an object type are symbols: they are in `type Name = {…}`, and not inline. */
  private isNamed = false;
  /** The conditional type whose test is being read. */
  private test: ConditionalTest | undefined;

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { isNamed } = this;
    this.isNamed &&= /^(object|union|intersection|parenthesized)_type$/.test(node.type);
    const type = this.lower(node, role);
    this.isNamed = isNamed;
    return type;
  }

  /** Visits the types in the casts that `unwrap` takes off a value. */
  castsAround(value: SyntaxNode): void {
    const inner = unwrap(value);
    for (let node = value; node !== inner; node = node.children[0]!) {
      if (node.type === 'instantiation_expression') this.argumentsOf(node.child('type_arguments'));
      else if (node.children[1]?.text !== 'const') this.of(node.children[1]);
    }
  }

  argumentsOf(list: SyntaxNode | undefined): Expression[] | undefined {
    return list?.children.map((argument) => this.of(argument));
  }

  /** Declares type parameters in the current scope. */
  parameters(list: SyntaxNode | undefined): Declaration[] | undefined {
    return list?.children.map((node) => {
      const parameter = this.x.facts.declare('typeParameter', node.child('name')?.text ?? '', Flag.Type);
      const constraint = node.child('constraint');
      const fallback = node.child('value');
      parameter.type = constraint && this.of(constraint.children[0]);
      parameter.value = fallback && this.of(fallback.children[0]);
      return parameter;
    });
  }

  interface(node: SyntaxNode): void {
    const { facts } = this.x;
    const declaration = this.declare(node, 'class', 'interface', Flag.Type | Flag.Interface, node.child('body'));
    facts.membersOf(declaration);
    this.inside(declaration, node, () => {
      const bases = node.find('extends_type_clause')?.children ?? [];
      declaration.bases = bases.map((base) => ({ relation: 'extends', type: this.of(base, 'extends') }));
      for (const child of node.child('body')?.children ?? []) this.member(child, declaration, true);
    });
  }

  alias(node: SyntaxNode): void {
    const value = node.child('value');
    const declaration = this.declare(
      node,
      'typeAlias',
      'type',
      Flag.Type,
      value?.type === 'object_type' ? value : undefined,
    );
    this.inside(declaration, node, () => {
      this.isNamed = true;
      declaration.type = this.of(value);
      this.isNamed = false;
    });
  }

  enum(node: SyntaxNode): void {
    const { facts, expressions } = this.x;
    const declaration = this.declare(node, 'namespace', 'enum', Flag.Type | Flag.Value, node.child('body'));
    facts.within(facts.membersOf(declaration), declaration.symbol, () => {
      for (const child of node.child('body')?.children ?? []) {
        const key = child.child('name') ?? child;
        const constant = facts.declare('variable', keyOf(key) ?? '', Flag.Value | Flag.Type);
        const symbol = facts.define(constant, {
          kind: 'field',
          at: key.start,
          span: child,
          bodyStart: key.end,
          shown: child,
          flags: SymbolFlag.Static,
        });
        const value = child.child('value');
        constant.value = value
          ? facts.within(facts.scope, symbol, () => expressions.of(value))
          : PRIMITIVES.get('number');
      }
    });
  }

  /** A member of an interface or object type. */
  member(node: SyntaxNode, owner: Declaration, hasSymbol: boolean): void {
    const { facts, functions } = this.x;
    const { isNamed } = this;
    this.isNamed = false;
    if (node.type === 'method_signature') functions.method(node, owner, [], hasSymbol);
    else if (node.type === 'call_signature' || node.type === 'construct_signature') {
      const isCall = node.type === 'call_signature';
      const flags = Flag.Value | (isCall ? 0 : Flag.Constructor);
      functions.fill(
        facts.declare('function', isCall ? CALL_SIGNATURE : CONSTRUCT_SIGNATURE, flags, owner.members),
        node,
        {},
      );
    } else if (node.type === 'index_signature') {
      this.of(node.child('index_type'));
      facts.declare('variable', INDEX_SIGNATURE, Flag.Value, owner.members).type = this.of(node.child('type'));
    } else if (node.type === 'property_signature') {
      const key = node.child('name');
      const type = node.child('type');
      if (key?.type === 'computed_property_name') this.x.expressions.of(key.children[0]);
      const flags = Flag.Value | (node.has('?') ? Flag.Optional : 0);
      const property = facts.declare('variable', keyOf(key) ?? '', flags, owner.members);
      if (hasSymbol && key && property.name)
        facts.define(property, { kind: 'field', at: key.start, span: node, flags: obligationOf(node) });
      property.type = facts.within(facts.scope, property.symbol, () => this.of(type));
    } else this.x.statements.one(node);
    this.isNamed = isNamed;
  }

  private declare(
    node: SyntaxNode,
    kind: Declaration['kind'],
    symbolKind: 'interface' | 'type' | 'enum',
    flags: number,
    body?: SyntaxNode,
  ): Declaration {
    const { facts } = this.x;
    const name = node.child('name') ?? node;
    const declaration = facts.declare(kind, name.text, flags);
    facts.define(declaration, { kind: symbolKind, at: name.start, span: statementOf(node), bodyStart: body?.start });
    return declaration;
  }

  private inside(declaration: Declaration, node: SyntaxNode, visit: () => void): void {
    const { x } = this;
    const self: Expression = declaration.members
      ? { kind: 'self', owner: declaration, isStatic: false }
      : UNKNOWN_VALUE;
    x.facts.within(x.facts.localScope(), declaration.symbol, () => {
      declaration.typeParameters = this.parameters(node.child('type_parameters'));
      x.inFrame({ ...x.frame, self }, visit);
    });
  }

  private lower(node: SyntaxNode, role: Reference['role']): Expression {
    const { facts, expressions, functions, loaders } = this.x;
    const all = (): Expression[] => node.children.map((child) => this.of(child));
    switch (node.type) {
      case 'identifier':
      case 'type_identifier': {
        if (maskedImport(node) !== undefined) return expressions.reference(node).expression;
        return PRIMITIVES.get(node.text) ?? facts.refer(role, facts.plainName(node.text), node.start);
      }
      case 'nested_type_identifier':
      case 'nested_identifier':
      case 'member_expression': {
        const [object, name] = node.children;
        return name ? facts.refer(role, member(this.of(object), name.text), name.start) : UNKNOWN_VALUE;
      }
      case 'call_expression':
        return loaders.inType(node) ?? UNKNOWN_VALUE;
      case 'generic_type':
        return applied(this.of(node.child('name'), role), this.argumentsOf(node.child('type_arguments')) ?? []);
      case 'predefined_type':
        return PRIMITIVES.get(node.text) ?? UNKNOWN_VALUE;
      case 'literal_type': {
        const text = stringOf(node.children[0]);
        return text === undefined ? expressions.of(node.children[0]) : { kind: 'text', text };
      }
      case 'template_literal_type':
      case 'index_type_query':
        all();
        return expressions.string;
      case 'array_type':
        return builtin('Array', this.of(node.children[0]));
      case 'tuple_type':
        return node.children.length === 1 && node.has('rest_type')
          ? this.of(node.children[0]!.children[0])
          : { kind: 'tuple', items: all() };
      case 'rest_type':
        return { kind: 'index', object: this.of(node.children[0]), key: UNKNOWN_VALUE };
      case 'required_parameter':
      case 'optional_parameter':
        return this.of(node.child('type'));
      case 'union_type':
        return anyOf(all().flatMap((option) => (option.kind === 'union' ? option.options : option)));
      case 'intersection_type':
        return { kind: 'intersection', options: all() };
      case 'this':
      case 'this_type':
        return this.x.frame.self;
      case 'type_query': {
        const operand = node.children[0];
        const { references } = facts.file;
        const first = references.length;
        const value = (operand?.type === 'call_expression' && loaders.inType(operand)) || expressions.of(operand);
        for (const reference of references.slice(first)) if (reference.role === 'value') reference.role = 'typeQuery';
        return { kind: 'typeOf', value };
      }
      case 'lookup_type':
        return { kind: 'index', object: this.of(node.children[0]), key: this.of(node.children[1]) };
      case 'function_type':
      case 'constructor_type': {
        const declaration = facts.declare(
          'function',
          '',
          node.type === 'constructor_type' ? Flag.Constructor : 0,
          facts.localScope(),
        );
        functions.fill(declaration, node, {});
        return declared(declaration);
      }
      case 'object_type':
        return this.object(node);
      case 'conditional_type':
        return facts.within(facts.localScope(), undefined, () => this.conditional(node));
      case 'infer_type':
        return this.infer(node);
      default:
        return all()[0] ?? UNKNOWN_VALUE;
    }
  }

  /** The operands are described in ../resolve/computed-types.ts. */
  private conditional({ children }: SyntaxNode): Expression {
    const checked = this.of(children[0]);
    const outer = this.test;
    const test: ConditionalTest = (this.test = { scope: this.x.facts.scope, results: [], parameters: [] });
    const wanted = /^(any|unknown)$/.test(children[1]?.text ?? '') ? checked : this.of(children[1]);
    this.test = outer;
    const variables = [test.results, test.parameters].map((items): Expression => ({ kind: 'tuple', items }));
    const here = this.x.facts.declare('typeAlias', '', Flag.Type);
    const branches = [this.of(children[2]), this.of(children[3])];
    return special(Operator.conditionalType, checked, wanted, ...branches, ...variables, declared(here));
  }

  private infer({ children: [name, bound], parent }: SyntaxNode): Expression {
    const { facts } = this.x;
    const declaration = facts.declare('typeParameter', name?.text ?? '', Flag.Type, this.test?.scope);
    declaration.type = bound && this.of(bound);
    const isParameter = [parent, parent?.parent].some((each) => each?.type === 'required_parameter');
    this.test?.[isParameter ? 'parameters' : 'results'].push(declared(declaration));
    return facts.plainName(declaration.name);
  }

  private object(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const signature = node.children[0];
    const clause = signature?.find('mapped_type_clause');
    const object = facts.declare('class', '', Flag.Structural);
    facts.membersOf(object);
    if (!signature || !clause) {
      for (const child of node.children) this.member(child, object, this.isNamed);
      return declared(object);
    }
    return facts.within(facts.localScope(), undefined, () => {
      const name = clause.child('name')?.text ?? '';
      const keys = clause.child('type');
      const source = keys?.type === 'index_type_query' ? this.of(keys.children[0]) : undefined;
      const keepsKeys = source && !clause.child('alias');
      const key = facts.declare(keepsKeys ? 'typeParameter' : 'typeAlias', name, Flag.Type);
      key.type = source ? UNKNOWN_VALUE : this.of(keys);
      this.of(clause.child('alias'));
      const value = this.of(signature.child('type'));
      facts.declare('variable', INDEX_SIGNATURE, Flag.Value, object.members).type = value;
      if (!keepsKeys) return declared(object);
      // `{ readonly [K in keyof T]?: T[K] }` changes only modifiers, which inference does not follow.
      const isSame =
        signature.child('type')?.text.endsWith(` ${keys!.children[0]?.text}[${name}]`) && value.kind === 'index';
      return isSame ? source : special(Operator.mappedType, source, value, declared(key));
    });
  }
}
