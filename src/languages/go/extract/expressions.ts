import { builtin, call, inferred, member, NO_VALUE, special, typed, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Expression, RecordEntry } from '../../../facts/facts';
import { isPlainString, listLiteral, recordLiteral } from '../../../facts/literals';
import { printfParts } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { isEmptyLiteral, isFollowed } from './assignments';
import { OWN_PACKAGE } from '../names';
import { stringOf, typeNameOf } from './syntax';
import { referToTemplateMembers } from './templates';

/** A constant without a type takes that of whatever it is used with. */
const UNTYPED = builtin('untyped');
const BOOL = builtin('bool');
const COMPARISON = /^([=!<>]=|[<>]|&&|\|\|)$/;
/** Callees that are neither names, nor types to convert to, nor functions written on the spot. */
const GIVES_FUNCTION = /^(call|index|type_assertion|type_conversion|unary)_expression$/;

export class Expressions {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined): Expression {
    const { facts, types, functions } = this.x;
    if (!node) return NO_VALUE;
    switch (node.type) {
      case 'identifier':
      case 'selector_expression':
        return node.text === '_' ? UNKNOWN_VALUE : facts.refer('value', this.named(node), nameOf(node).start);
      case 'call_expression':
        return this.call(node, node.child('function'), node.child('arguments')?.children ?? []);
      case 'type_conversion_expression': {
        // `F[T](x)` and `handlers[i](x)` are parsed as conversions.
        const type = node.child('type');
        if (type?.type === 'generic_type') return this.call(node, type, node.all('operand'));
        this.of(node.child('operand'));
        return typed(types.of(type));
      }
      case 'type_assertion_expression':
        this.of(node.child('operand'));
        return typed(types.of(node.child('type')));
      case 'composite_literal':
        return this.composite(node);
      case 'func_literal':
        return functions.literal(node);
      case 'parenthesized_expression':
      case 'variadic_argument':
        return this.of(node.children[0]);
      case 'unary_expression': {
        const operand = this.of(node.child('operand'));
        if (node.has('&')) this.x.assignments.change(node.child('operand'));
        return node.has('<-') ? { kind: 'element', of: operand } : operand;
      }
      case 'binary_expression': {
        const [left, right] = [this.of(node.child('left')), this.of(node.child('right'))];
        if (COMPARISON.test(node.child('operator')?.type ?? '')) return BOOL;
        const [first, second] = [inferred(left), inferred(right)];
        const result = first === UNTYPED ? second : second === UNTYPED ? first : special('operands', first, second);
        return node.has('+') ? facts.sum(left, right, node.start, result) : result;
      }
      case 'index_expression': {
        const operand = this.of(node.child('operand'));
        return special('index', operand, this.of(node.child('index')));
      }
      case 'slice_expression':
        return inferred(node.children.map((each) => this.of(each))[0]!);
      case 'type_instantiation_expression':
        return node.children.map((each) => types.of(each))[0]!;
      case 'interpreted_string_literal':
      case 'raw_string_literal': {
        const literal = facts.string([stringOf(node)], node.start, UNTYPED);
        facts.mention(node.text.slice(1, -1), node.start, literal);
        referToTemplateMembers(facts, node);
        return literal;
      }
      case 'int_literal':
      case 'float_literal':
      case 'rune_literal':
      case 'imaginary_literal':
      case 'iota':
      case 'true':
      case 'false':
        return UNTYPED;
      case 'nil':
        return NO_VALUE;
      default:
        if (/_type$|^type_identifier$/.test(node.type)) return types.of(node);
        for (const child of node.children) {
          if (/_statement$|^(block|statement_list)$/.test(child.type)) this.x.statements.one(child);
          else this.of(child);
        }
        return UNKNOWN_VALUE;
    }
  }

  /** The values that `count` variables get from a list, or from one expression that gives several. */
  assigned(list: SyntaxNode | undefined, count: number): Expression[] {
    const nodes = list?.type === 'expression_list' ? list.children : list ? [list] : [];
    const values = nodes.map((node) => this.of(node));
    const [first = UNKNOWN_VALUE] = values;
    if (count < 2 || values.length > 1) return values.length ? values : [first];
    if (first.kind !== 'call') return [first, BOOL];
    return Array.from({ length: count }, (_, position) => ({ kind: 'item', of: first, position }));
  }

  private named(node: SyntaxNode): Expression {
    if (node.type !== 'selector_expression') return this.x.types.named(node);
    return member(this.of(node.child('operand')), node.child('field')?.text ?? '');
  }

  private call(node: SyntaxNode, written: SyntaxNode | undefined, args: readonly SyntaxNode[]): Expression {
    const { x } = this;
    const { facts, types } = x;
    if (written?.type === 'identifier' && /^(make|new|append)$/.test(written.text) && this.isBuiltIn(written)) {
      const [first = UNKNOWN_VALUE] = args.map((each) => inferred(this.typeOrValue(each)));
      return written.text === 'append' ? first : special('made', first);
    }
    let callee = written;
    let typeArgs = node.child('type_arguments') && types.arguments(node.child('type_arguments'));
    while (callee?.type === 'parenthesized_expression') callee = callee.children[0];
    if (callee?.type === 'generic_type') {
      typeArgs = types.arguments(callee.child('type_arguments'));
      callee = callee.child('type');
    } else if (callee?.type === 'index_expression' && isName(callee.child('operand'))) {
      typeArgs = [this.of(callee.child('index'))];
      callee = callee.child('operand');
    }
    // One call as the only argument may give several values, so their number is unknown.
    const form = args.length === 1 && args[0]!.type === 'call_expression' ? 'implied' : 'plain';
    const made = call(isName(callee) ? this.named(callee!) : this.of(callee), form);
    if (isName(callee)) facts.refer('call', made, nameOf(callee!).start);
    else if (callee && GIVES_FUNCTION.test(callee.type)) facts.callsValue(node.start);
    made.typeArgs = typeArgs;
    made.args = args.map((each) => this.of(each));
    if (args.at(-1)?.type === 'variadic_argument') made.labels = args.map((each) => (each === args.at(-1) ? '*' : ''));
    if (made.callee.kind === 'member' && /^(Method|Field)ByName$/.test(made.callee.name))
      facts.blindSpot(
        'reflection',
        node,
        `\`${made.callee.name}\` reaches a member by a name in a string`,
        undefined,
        textOf(args[0]),
      );
    const [format] = made.args;
    if (!isPlainString(format) || made.labels || callee?.text !== 'fmt.Sprintf') return made;
    return facts.string(printfParts(format.text, made.args.slice(1)), node.start, made);
  }

  /** The grammar takes every name in `new(…)` for a type's, although it may be a variable's. */
  private typeOrValue(node: SyntaxNode): Expression {
    if (node.type === 'pointer_type' && node.children[0]) return this.typeOrValue(node.children[0]);
    const qualifier = node.child('package');
    if (qualifier) this.x.facts.refer('value', this.x.facts.plainName(qualifier.text), qualifier.start);
    return this.of(node);
  }

  private isBuiltIn({ text }: SyntaxNode): boolean {
    return !this.x.local(text) && !this.x.facts.file.scope.names.has(text);
  }

  private composite(node: SyntaxNode): Expression {
    const { facts, types } = this.x;
    const written = node.child('type');
    const name = typeNameOf(written);
    const base = written?.type === 'generic_type' ? written.child('type') : written;
    let type: Expression;
    let made: Call | undefined;
    if (name && base) {
      const named = types.named(base);
      made = facts.refer('call', call(named, 'implied'), name.start);
      type = { kind: 'applied', base: named, args: types.arguments(written!.child('type_arguments')) };
    } else type = types.of(written);
    const items: Expression[] = [];
    const literal = this.elements(node.child('body'), typed(type), items, written?.type === 'map_type');
    // Another package's struct is given its fields as a function is given arguments, and may run them. The
    // literal itself comes first, so that a rule can read a field as `arg0.Name`.
    if (made && base?.type === 'qualified_type')
      made.args = [literal, ...items.map(inferred).filter(({ kind }) => kind !== 'builtin')];
    return literal;
  }

  /**
   * The body of a composite literal whose type is that of `value`. An inner literal may leave its type out.
   * @param items Collects the values, those of inner literals too.
   */
  private elements(body: SyntaxNode | undefined, value: Expression, items: Expression[], isMap = false): Expression {
    const { facts } = this.x;
    const entries: RecordEntry[] = [];
    let inner: Expression | undefined;
    for (const element of body?.children ?? []) {
      const key = element.child('key')?.children[0];
      const item = (element.child('value') ?? element).children[0];
      let written = UNKNOWN_VALUE;
      if (key?.type === 'identifier') {
        written = isMap ? facts.plainName(key.text) : { kind: 'text', text: key.text };
        // The key names a field, unless the literal's type turns out to be a map or an array.
        const holder = special(this.x.local(key.text) ? 'fields' : 'keys', value, facts.module(OWN_PACKAGE));
        facts.refer('write', member(holder, key.text), key.start);
      } else if (key?.type === 'literal_value') this.elements(key, special('first', value), []);
      else written = this.of(key);
      const isInner = item?.type === 'literal_value';
      const given = isInner ? this.elements(item, (inner ??= { kind: 'element', of: value }), items) : this.of(item);
      if (!isInner) items.push(given);
      if ((isFollowed(given) || isEmptyLiteral(given)) && given.kind !== 'string' && !isMap) {
        const target: Expression =
          written.kind === 'text' ? member(value, written.text) : { kind: 'item', of: value, position: entries.length };
        if (value.kind === 'typed' && value.type.kind === 'applied') facts.write(target, given, element.start);
      }
      entries.push({ key: written, value: given });
    }
    if (!entries.length) return value;
    const isList = entries.every(({ key }) => key === NO_VALUE);
    return isList
      ? listLiteral(
          entries.map((entry) => entry.value),
          value,
        )
      : recordLiteral(entries, value);
  }
}

function isName(node: SyntaxNode | undefined): boolean {
  return node !== undefined && /^(identifier|selector_expression|type_identifier|qualified_type)$/.test(node.type);
}

function nameOf(node: SyntaxNode): SyntaxNode {
  return node.child('field') ?? node.child('name') ?? node;
}

function textOf(node: SyntaxNode | undefined): string | undefined {
  return node?.type === 'interpreted_string_literal' ? node.text.slice(1, -1) : undefined;
}
