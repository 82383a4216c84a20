import {
  anyOf,
  anyOfSample,
  builtin,
  inferred,
  NO_VALUE,
  truthLiteral,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Context, Expression } from '../../../facts/facts';
import { negate, type Branches } from '../../../facts/narrowings';
import { listLiteral, type StringPart } from '../../../facts/literals';
import { unescaped } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { elementOf } from './elements';
import type { Extractor } from './extractor';
import { keyOf, maskedImport, stringOf, unwrap } from './syntax';

const COMPARISONS = new Set(['==', '===', '!=', '!==', '<', '<=', '>', '>=', 'instanceof', 'in']);
const TYPEOF_CLASSES = new Map(
  Object.entries({ string: 'String', number: 'Number', boolean: 'Boolean', function: 'Function' }),
);
/** A longer string is not given a type of its own, because it is unlikely to be a tag or a key. */
const MAX_TEXT_LENGTH = 48;

/** Values, and what conditions say about them. */
export class Expressions {
  readonly string = builtin('String');
  private readonly number = builtin('Number');
  private readonly truths = { true: truthLiteral('Boolean', 'true'), false: truthLiteral('Boolean', 'false') };
  private readonly boolean = builtin('Boolean');

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { x } = this;
    const { facts } = x;
    switch (node.type) {
      case 'identifier':
      case 'shorthand_property_identifier':
      case 'member_expression': {
        const { expression, at } = this.reference(node);
        return expression.kind === 'name' || expression.kind === 'member'
          ? facts.refer('value', expression, at)
          : expression;
      }
      case 'this':
        return x.frame.self;
      case 'super':
        return x.frame.self.kind === 'self' ? { ...x.frame.self, kind: 'super' } : UNKNOWN_VALUE;
      case 'call_expression':
      case 'new_expression':
        return x.calls.call(node, context);
      case 'string':
      case 'template_string':
        return this.stringLiteral(node);
      case 'number':
        return this.number;
      case 'true':
      case 'false':
        return this.truths[node.type];
      case 'null':
      case 'undefined':
        return NO_VALUE;
      case 'regex':
        return builtin('RegExp');
      case 'arrow_function':
      case 'function_expression':
      case 'generator_function':
        return x.functions.expression(node, context);
      case 'class':
        return x.classes.expression(node);
      case 'object':
        return x.objects.literal(node, context);
      case 'array':
        return this.array(node, context);
      case 'assignment_expression':
      case 'augmented_assignment_expression':
        return x.assignments.assignment(node);
      case 'binary_expression':
        return this.binary(node, context);
      case 'ternary_expression':
        return this.ternary(node, context);
      case 'unary_expression':
      case 'update_expression':
        this.of(node.child('argument'));
        return node.has('!')
          ? this.boolean
          : node.has('typeof')
            ? this.string
            : node.has('void')
              ? NO_VALUE
              : this.number;
      case 'parenthesized_expression': {
        const cast = x.isJavaScript ? x.docs.castOf(node) : undefined;
        const value = this.of(node.children[0], cast ? { kind: 'type', type: cast } : context);
        return cast ? typed(cast) : value;
      }
      case 'non_null_expression':
        return node.field === 'object' || node.field === 'function'
          ? this.lastOperand(node.children[0])
          : this.of(node.children[0], context);
      case 'jsx_expression':
        return this.of(node.children[0], context);
      case 'instantiation_expression':
        x.types.argumentsOf(node.child('type_arguments'));
        return this.of(node.children[0]);
      case 'as_expression':
      case 'satisfies_expression':
      case 'type_assertion':
        return this.cast(node, context);
      case 'sequence_expression':
        return node.children.map((child) => this.of(child, context)).at(-1) ?? UNKNOWN_VALUE;
      case 'await_expression': {
        const of = this.of(node.children[0]);
        x.facts.reassignments.noteCall();
        return { kind: 'await', of };
      }
      case 'yield_expression': {
        const value = this.of(node.children[0]);
        x.facts.reassignments.noteCall();
        x.frame.yields.push(node.has('*') ? { kind: 'element', of: value } : value);
        return UNKNOWN_VALUE;
      }
      case 'subscript_expression':
        return this.subscript(node);
      case 'jsx_element':
      case 'jsx_opening_element':
      case 'jsx_self_closing_element':
        return elementOf(x, node, context);
      case 'jsx_closing_element':
        return UNKNOWN_VALUE;
      case 'ERROR':
        x.statements.all(node);
        return UNKNOWN_VALUE;
      default:
        this.visitChildren(node);
        return UNKNOWN_VALUE;
    }
  }

  /** A name or member with the position of its last name, not yet recorded as a reference. */
  reference(node: SyntaxNode): { expression: Expression; at: number } {
    const { facts } = this.x;
    if (node.type === 'member_expression') {
      const property = node.child('property');
      const object = this.x.modules.exportsObject(node.child('object')) ?? this.of(node.child('object'));
      if (object.kind === 'self' && property?.text === 'constructor')
        return { expression: { ...object, isStatic: true }, at: property.start };
      return {
        expression: property ? facts.member(object, property.text) : UNKNOWN_VALUE,
        at: property?.start ?? node.start,
      };
    }
    const specifier = maskedImport(node);
    if (specifier === undefined) return { expression: facts.name(node.text), at: node.start };
    return { expression: this.x.loaders.masked(specifier, node), at: node.start };
  }

  condition(node: SyntaxNode | undefined): Branches {
    const { narrowings } = this.x.facts;
    if (node?.type === 'parenthesized_expression') return this.condition(node.children[0]);
    if (node?.type === 'unary_expression' && node.has('!')) return negate(this.condition(node.child('argument')));
    if (node?.type === 'binary_expression') {
      const left = node.child('left');
      const right = node.child('right');
      const operator = node.child('operator')?.type;
      if (operator === '&&' || operator === '||') {
        return narrowings.combine(
          operator === '&&',
          () => this.condition(left),
          () => this.condition(right),
        );
      }
      if (operator === 'instanceof') return narrowings.test(this.of(left), { kind: 'instance', class: this.of(right) });
      const text = stringOf(right);
      if (left && text !== undefined && operator && /^[!=]=/.test(operator)) {
        const branches = this.comparison(left, text);
        return operator.startsWith('!') ? negate(branches) : branches;
      }
    }
    return this.guards(this.of(node));
  }

  private stringLiteral(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const parts: StringPart[] = [];
    let start = node.start + 1;
    for (const hole of node.children) {
      if (hole.type !== 'template_substitution') continue;
      const values = hole.children.map((each) => this.of(each));
      parts.push(unescaped(facts.text.slice(start, hole.start)), values[0] ?? UNKNOWN_VALUE);
      start = hole.end;
    }
    const last = facts.text.slice(start, node.end - 1);
    parts.push(unescaped(last));
    const hasOwnType = node.type === 'string' && node.end - node.start <= MAX_TEXT_LENGTH;
    const literal = facts.string(parts, node.start, hasOwnType ? { kind: 'text', text: last } : this.string);
    if (parts.length === 1) facts.mention(last, node.start, literal);
    return literal;
  }

  /** The grammar reads `a - b!.c` as `(a - b)!.c`. */
  private lastOperand(node: SyntaxNode | undefined): Expression {
    if (node?.type !== 'binary_expression' && node?.type !== 'unary_expression' && node?.type !== 'await_expression')
      return this.of(node);
    if (node.type === 'binary_expression') this.of(node.child('left'));
    return this.lastOperand(node.children.at(-1));
  }

  private guards(value: Expression): Branches {
    const { narrowings } = this.x.facts;
    let branches = narrowings.either();
    if (value.kind !== 'call') return branches;
    value.args
      .slice(0, 2)
      .forEach(
        (arg, position) => (branches = narrowings.test(arg, { kind: 'guard', call: value, position }, branches)),
      );
    const asksReceiver = value.callee.kind === 'member' && !value.args.length;
    return asksReceiver && value.callee.kind === 'member'
      ? narrowings.test(value.callee.object, { kind: 'guard', call: value, position: -1 }, branches)
      : branches;
  }

  /** `typeof x === 'string'` or `x.kind === 'circle'`. */
  private comparison(left: SyntaxNode, text: string): Branches {
    const { narrowings } = this.x.facts;
    if (left.type === 'unary_expression' && left.has('typeof')) {
      const subject = this.of(left.child('argument'));
      const name = TYPEOF_CLASSES.get(text);
      return name
        ? narrowings.test(subject, { kind: 'instance', class: this.x.facts.plainName(name) })
        : narrowings.either();
    }
    const value = this.of(left);
    return value.kind === 'member'
      ? narrowings.test(value.object, { kind: 'tag', field: value.name, text })
      : narrowings.either();
  }

  private binary(node: SyntaxNode, context: Context | undefined): Expression {
    const { narrowings } = this.x.facts;
    const left = node.child('left');
    const right = node.child('right');
    const operator = node.child('operator')?.type ?? '';
    if (operator === '&&' || operator === '||' || operator === '??') this.x.facts.branch(right);
    if (operator === '&&') {
      let value = UNKNOWN_VALUE;
      narrowings.maybe(() => {
        narrowings.current = this.condition(left).whenTrue;
        value = this.of(right, context);
      });
      return value;
    }
    if (operator === '||' || operator === '??') {
      const isTest =
        left !== undefined &&
        ['unary_expression', 'binary_expression'].includes(unwrap(left).type) &&
        !unwrap(left).has('??');
      const before = narrowings.current;
      const first = isTest && !unwrap(left).has('||') && !unwrap(left).has('&&') ? undefined : this.of(left, context);
      const start = first ? this.guards(first).whenFalse : this.condition(left).whenFalse;
      const second = narrowings.apart(start ?? before, () => this.of(right, context));
      return anyOf([first ?? this.boolean, second]);
    }
    // A tag with type arguments, ``tag<T>`text` ``, parses as two comparisons.
    if (operator === '>' && right?.type === 'template_string' && left?.child('operator')?.type === '<') {
      return this.x.calls.tagged(left.child('left')!, left.child('right'), right);
    }
    const [first, second] = [this.of(left), this.of(right)];
    if (COMPARISONS.has(operator)) return this.boolean;
    if (operator !== '+' || (first === this.number && second === this.number)) return this.number;
    return this.x.facts.sum(first, second, node.start, this.string);
  }

  private ternary(node: SyntaxNode, context: Context | undefined): Expression {
    const { narrowings } = this.x.facts;
    const before = narrowings.current;
    const { whenTrue, whenFalse } = this.condition(node.child('condition'));
    for (const field of ['consequence', 'alternative']) this.x.facts.branch(node.child(field));
    const values: Expression[] = [];
    const first = narrowings.along(whenTrue, () => values.push(this.of(node.child('consequence'), context)));
    const second = narrowings.along(whenFalse, () => values.push(this.of(node.child('alternative'), context)));
    narrowings.join(before, [first, second]);
    return anyOf(values);
  }

  private cast(node: SyntaxNode, context: Context | undefined): Expression {
    const isPrefix = node.type === 'type_assertion';
    const [value, written] = isPrefix ? [node.children[1], node.children[0]?.children[0]] : node.children;
    if (!written || written.text === 'const') {
      const isTuple = value?.type === 'array' && value.children.length < 8 && !value.has('spread_element');
      return isTuple ? { kind: 'tuple', items: value.children.map((item) => this.of(item)) } : this.of(value, context);
    }
    const type = this.x.types.of(written);
    const inner = this.of(value, { kind: 'type', type });
    return node.type === 'satisfies_expression' ? inner : typed(type);
  }

  private array(node: SyntaxNode, context: Context | undefined): Expression {
    const inner: Context | undefined = context && { kind: 'element', collection: context };
    const items = node.children.map((item): Expression =>
      item.type === 'spread_element' ? { kind: 'element', of: this.of(item.children[0]) } : this.of(item, inner),
    );
    const isPair = items.length > 1 && items.length < 5 && !node.has('spread_element');
    return isPair ? { kind: 'tuple', items } : listLiteral(items, builtin('Array', anyOfSample(items)));
  }

  private subscript(node: SyntaxNode): Expression {
    const { facts } = this.x;
    const object = this.of(node.child('object'));
    const index = node.child('index');
    const name = index && stringOf(index);
    if (index && name !== undefined) facts.refer('value', facts.member(object, keyOf(index)!), index.start + 1);
    if (index?.type === 'number') return { kind: 'item', of: object, position: Math.trunc(Number(index.text)) || 0 };
    const key = inferred(this.of(index));
    // A constant may be a symbol, under whose name in brackets a member is declared.
    const isConstant = index !== undefined && (key.kind === 'name' || key.kind === 'member') && key.name.length > 2;
    const access: Expression = {
      kind: 'index',
      object,
      key: isConstant ? { kind: 'text', text: `[${index.text}]` } : key.kind === 'text' ? key : UNKNOWN_VALUE,
    };
    if (index) this.x.computed.access(access, object, key, index);
    return access;
  }

  private visitChildren(node: SyntaxNode): void {
    for (const child of node.children) {
      if (/_(statement|declaration|block)$/.test(child.type)) this.x.statements.one(child);
      else this.of(child);
    }
  }
}
