import type { SyntaxNode } from '../../../syntax/node';
import { maskedImport, stringOf } from '../extract/syntax';
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import type { Holder } from './definitions';
import type { Lowering } from './lowering';

const COMPARISONS = new Set(['==', '===', '!=', '!==', '<', '<=', '>', '>=', 'instanceof', 'in']);
const CHOICES = new Set(['&&', '||', '??']);
/** Past this many items, an array's positions are not told apart. */
const MAX_POSITIONS = 8;

/** The name of the protocol call that stands for a lookup by a computed key, whose `TypeError` quotes the key. */
export const COMPUTED_KEY = '[]';

export interface MemberAccess {
  object: Value;
  name: string;
  at: number;
  key?: Value;
}

export class Expressions {
  constructor(private readonly x: Lowering) {}

  /** A function or class goes by the name of its `holder`. */
  of(node: SyntaxNode | undefined, holder?: Holder): Value {
    if (!node) return INERT;
    const { out, calls, definitions, statements } = this.x;
    switch (node.type) {
      case 'identifier':
      case 'shorthand_property_identifier': {
        const specifier = maskedImport(node);
        return specifier === undefined ? out.read(node.text, node.start) : calls.module(specifier, node.start);
      }
      case 'this':
      case 'super':
        return this.x.self;
      case 'meta_property':
        return out.read(node.text, node.start);
      case 'member_expression':
      case 'subscript_expression': {
        const { object, name, at, key } = this.place(node);
        return out.load(object, name, at, { key });
      }
      case 'call_expression':
      case 'new_expression':
        return calls.call(node);
      case 'string':
        return out.text(stringOf(node)!);
      case 'template_string':
        if (stringOf(node) !== undefined) return out.text(stringOf(node)!);
        return out.combine('derive', node.start, this.substitutions(node));
      case 'arrow_function':
      case 'function_expression':
      case 'generator_function':
        return definitions.function(node, holder).value;
      case 'class':
        return definitions.class(node, holder);
      case 'object':
        return this.object(node);
      case 'array':
        return this.array(node);
      case 'assignment_expression':
      case 'augmented_assignment_expression':
        return this.assignment(node);
      case 'binary_expression':
        return this.binary(node);
      case 'ternary_expression': {
        this.of(node.child('condition'));
        const values: Value[] = [];
        const branch = (field: string) => () => void values.push(this.of(node.child(field)));
        out.control.either(branch('consequence'), branch('alternative'));
        return out.anyOf(...values);
      }
      case 'unary_expression':
      case 'update_expression': {
        const operand = this.of(node.child('argument'));
        const isInert = ['!', 'typeof', 'void', 'delete'].some((operator) => node.has(operator));
        return isInert ? INERT : out.combine('derive', node.start, [operand]);
      }
      case 'parenthesized_expression':
      case 'non_null_expression':
      case 'satisfies_expression':
      case 'as_expression':
      case 'instantiation_expression':
      case 'jsx_expression':
      case 'spread_element':
        return this.of(node.children[0], holder);
      case 'type_assertion':
        return this.of(node.children[1]);
      case 'sequence_expression':
        return node.children.map((child) => this.of(child)).at(-1) ?? INERT;
      case 'await_expression':
        return out.await(this.of(node.children[0]));
      case 'yield_expression': {
        const value = this.of(node.children[0]);
        if (!node.has('*')) return out.yield(value, node.start);
        return out.delegate(
          value,
          this.element(value, node.start),
          node.start,
          node.children[0]?.type === 'call_expression',
        );
      }
      case 'jsx_element':
      case 'jsx_self_closing_element':
        return calls.element(node);
      case 'number':
      case 'true':
      case 'false':
      case 'null':
      case 'undefined':
      case 'regex':
      case 'jsx_text':
        return INERT;
      case 'ERROR':
        statements.all(node);
        return INERT;
      default:
        return out.anyOf(...node.children.map((child) => this.of(child)));
    }
  }

  /** An expression that may not be evaluated. */
  maybe(node: SyntaxNode | undefined): Value {
    let value = INERT;
    if (node) this.x.out.control.maybe(() => (value = this.of(node)));
    return value;
  }

  place(node: SyntaxNode): MemberAccess {
    const object = this.of(node.child('object'));
    const [property, index] = [node.child('property'), node.child('index')];
    if (property) return { object, name: property.text, at: property.start };
    const text = stringOf(index);
    if (text !== undefined) return { object, name: text, at: index!.start + 1 };
    // No name stands at the bracket, so no site of the graph is taken for this one.
    const at = node.find('[')?.start ?? node.start;
    if (index?.type === 'number') return { object, name: index.text, at };
    const key = this.of(index);
    this.x.out.protocol(object, COMPUTED_KEY, at, [key]);
    return { object, name: ANY, at, key };
  }

  /** What holds the elements that iterating over a value gives. */
  iterable(value: Value, at: number): Value {
    const { out } = this.x;
    return out.await(out.anyOf(value, out.protocol(value, '[Symbol.iterator]', at)));
  }

  element(value: Value, at: number): Value {
    return this.x.out.load(this.iterable(value, at), ANY, at);
  }

  substitutions(template: SyntaxNode): Value[] {
    return template.children.filter(({ type }) => type === 'template_substitution').map((part) => this.of(part));
  }

  private object(node: SyntaxNode): Value {
    const { out, patterns, definitions } = this.x;
    const object = out.literal();
    for (const part of node.children) {
      if (part.type === 'spread_element') {
        out.emit({ kind: 'spread', at: part.start, from: this.of(part), to: object });
        continue;
      }
      const keyNode = part.child('key') ?? part.child('name') ?? part;
      const { name, key } = patterns.key(keyNode);
      const holder = { name, at: keyNode.start };
      let value: Value;
      if (part.type === 'method_definition') {
        const method = definitions.function(part, holder, object);
        value = part.has('get') ? out.call({ at: part.start, name, callee: method.value, args: [] }) : method.value;
      } else {
        value = this.of(part.child('value') ?? part, holder);
      }
      out.store(object, name, keyNode.start, value, { key, isFresh: true });
    }
    return object;
  }

  private array(node: SyntaxNode): Value {
    const { out } = this.x;
    const array = out.literal();
    const hasHoles = node.parts.filter(({ type }) => type === ',').length > node.children.length;
    const hasPositions = node.children.length <= MAX_POSITIONS && !node.has('spread_element') && !hasHoles;
    node.children.forEach((item, position) => {
      const value = item.type === 'spread_element' ? this.element(this.of(item), item.start) : this.of(item);
      out.store(array, hasPositions ? `${position}` : ANY, node.start, value, { isFresh: true });
    });
    return array;
  }

  private assignment(node: SyntaxNode): Value {
    const { out, patterns } = this.x;
    const [left, right] = [node.child('left'), node.child('right')];
    const operator = node.child('operator')?.type.slice(0, -1);
    const name = left?.child('property') ?? left;
    let value: Value;
    if (!operator) value = this.of(right, name && { name: name.text, at: name.start });
    else if (CHOICES.has(operator)) value = out.anyOf(this.of(left), this.maybe(right));
    else value = out.combine('derive', node.start, [this.of(left), this.of(right)]);
    patterns.assign(left, value);
    return value;
  }

  private binary(node: SyntaxNode): Value {
    const { out, calls } = this.x;
    const [left, right, operator = ''] = [node.child('left'), node.child('right'), node.child('operator')?.type];
    // A tag with type arguments, ``tag<T>`text` ``, parses as two comparisons.
    if (operator === '>' && right?.type === 'template_string' && left?.child('operator')?.type === '<')
      return calls.invoke(left.child('left')!, right);
    const first = this.of(left);
    if (CHOICES.has(operator)) {
      // `a && b` gives `a` only when that is empty.
      const second = this.maybe(right);
      return operator === '&&' ? second : out.anyOf(first, second);
    }
    const operands = [first, this.of(right)];
    // A receiver of which nothing is known stands for whichever class has the method.
    if (operator === 'instanceof') out.protocol(out.newValue(), '[Symbol.hasInstance]', node.end, [first]);
    return COMPARISONS.has(operator) ? INERT : out.combine('derive', node.child('operator')?.start ?? 0, operands);
  }
}
