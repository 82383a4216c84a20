// Written types. A reference is the type that it refers to, an array is a pointer, and a pointer to a function is that function.
import { applied, builtin, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression, type Member, type Name, type Reference } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { arrayOf, POINTER, Special } from '../names';
import type { Extractor } from './extractor';
import { hasSpecifier, isClassSpecifier, nameOf, splitDeclarator, splitName, type QualifiedName } from './syntax';

/** The prelude's class for a built-in type, by the sizes of a 64-bit Unix. The first pattern that matches decides. */
const ARITHMETIC: readonly [RegExp, string][] = [
  [/\bvoid\b/, '_void'],
  [/\bbool\b/, '_bool'],
  [/\bdouble\b/, '_double'],
  [/\bfloat\b/, '_float'],
  [/\bunsigned\b.*\blong\b|\blong\b.*\bunsigned\b|^(size|uint64|uintptr)_t/, '_ulong'],
  [/\blong\b|^(ssize|int64|intptr|ptrdiff)_t/, '_long'],
  [/\bunsigned\b.*\bchar\b|^uint8_t/, '_uchar'],
  [/\bchar\b|^int8_t/, '_char'],
  [/\bunsigned\b.*\bshort\b|^uint16_t/, '_ushort'],
  [/\bshort\b|^int16_t/, '_short'],
  [/\bunsigned\b|^uint32_t/, '_unsigned'],
];

export const arithmeticType = (written: string): Expression =>
  builtin(ARITHMETIC.find(([pattern]) => pattern.test(written.replace(/\s+/g, ' ')))?.[1] ?? '_int');

export const pointerTo = (type: Expression): Expression => builtin(POINTER, type);

export class Types {
  constructor(private readonly x: Extractor) {}

  /** The type that the declarators of a declaration share. Undefined for `auto`, and where none is written. */
  sharedBy(declaration: SyntaxNode): Expression | undefined {
    const node = declaration.child('type');
    if (!node || node.type === 'placeholder_type_specifier') return undefined;
    const type = this.of(node);
    return this.x.tree.isCpp && hasSpecifier(declaration, 'const') ? special(Special.const, type) : type;
  }

  /** Applies the layers of a declarator. They are read for the names in them even if there is no type. */
  wrapped(shared: Expression | undefined, layers: readonly SyntaxNode[]): Expression | undefined {
    let type = shared ?? UNKNOWN_VALUE;
    for (const layer of layers) {
      if (layer.type.endsWith('function_declarator')) type = this.x.functions.type(layer, type);
      else if (layer.type.endsWith('reference_declarator'))
        type = layer.has('&&') ? special(Special.rvalue, type) : type;
      else if (layer.type.endsWith('array_declarator')) {
        this.x.expressions.of(layer.child('size'));
        type = arrayOf(type);
      } else if (layer.type.includes('pointer') && !(type.kind === 'declared' && type.declaration.signature))
        type = pointerTo(type);
    }
    return shared && type;
  }

  of(node: SyntaxNode | undefined, role: Reference['role'] = 'type'): Expression {
    const { facts, classes, expressions } = this.x;
    if (!node) return UNKNOWN_VALUE;
    if (isClassSpecifier(node)) return node.child('body') ? classes.define(node) : this.of(node.child('name'));
    switch (node.type) {
      case 'primitive_type':
      case 'sized_type_specifier':
        return arithmeticType(node.text);
      case 'type_descriptor':
        return this.wrapped(this.sharedBy(node), splitDeclarator(node.child('declarator')).layers) ?? UNKNOWN_VALUE;
      case 'decltype':
        return { kind: 'typeOf', value: expressions.of(node.children[0]) };
      case 'identifier':
      case 'type_identifier':
      case 'namespace_identifier':
      case 'nested_namespace_specifier':
      case 'qualified_identifier':
      case 'template_type':
      case 'dependent_type':
      case 'dependent_name': {
        const name = splitName(node);
        const named = facts.refer(role, this.named(name), name.last.start);
        const type = applied(named, this.arguments(name.typeArguments) ?? []);
        return named.kind === 'member' ? special(Special.nested, type) : type;
      }
      default:
        expressions.of(node);
        return UNKNOWN_VALUE;
    }
  }

  /** A plain or qualified name, to which nothing refers yet. Its qualifiers are reported. */
  named(name: QualifiedName): Name | Member {
    const holder = this.qualifiersOf(name).at(-1);
    return holder ? member(holder, nameOf(name.last)) : this.x.facts.plainName(nameOf(name.last));
  }

  /** For `a::b::c`, the namespaces or classes `a` and `a::b`. */
  qualifiersOf({ isGlobal, qualifiers }: QualifiedName): Expression[] {
    const { facts } = this.x;
    const holders = isGlobal ? [this.x.namespaceAt('')] : [];
    for (const qualifier of qualifiers) {
      const { last, typeArguments } = splitName(qualifier);
      const outer = holders.at(-1);
      const type =
        last.type === 'decltype'
          ? this.of(last)
          : facts.refer('type', outer ? member(outer, last.text) : facts.plainName(last.text), last.start);
      holders.push(special(Special.scope, applied(type, this.arguments(typeArguments) ?? [])));
    }
    return holders;
  }

  arguments(list: SyntaxNode | undefined): Expression[] | undefined {
    return list?.children.map((each) => this.of(each));
  }

  /** Declares the parameters of a template in the current scope. Their types and defaults are read later, by `defaultsOf`. */
  parameters(list: SyntaxNode | undefined): Declaration[] {
    return (list?.children ?? []).map((node) => {
      const inner = node.type === 'template_template_parameter_declaration' ? node.children.at(-1)! : node;
      const name = inner.type.includes('type_parameter')
        ? (inner.child('name') ?? inner.children.find(({ field }) => !field))
        : splitDeclarator(inner.child('declarator')).name;
      return this.x.facts.declare('typeParameter', name?.text ?? '', Flag.Type | Flag.Value | Flag.Method);
    });
  }

  defaultsOf(list: SyntaxNode | undefined, parameters: readonly Declaration[]): void {
    list?.children.forEach((node, index) => {
      if (node.child('default_type')) parameters[index]!.value = this.of(node.child('default_type'));
      this.of(node.child('type'));
      this.x.expressions.of(node.child('default_value'));
    });
  }
}
