import { OPERATOR_METHODS, stringOf } from '../extract/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import type { Lowering } from './lowering';

/** The operators that also join and repeat collections. */
const COLLECTION_OPERATORS = new Set(['+', '*', '|', '&', '-', '^']);
/** By operator: the method of the left operand, if it has one, and that of the right. */
export const COMPARISON_METHODS: ReadonlyMap<string, readonly [string, string]> = new Map([
  ['==', ['__eq__', '__eq__']],
  ['!=', ['__eq__', '__eq__']],
  ['<', ['__lt__', '__gt__']],
  ['>', ['__gt__', '__lt__']],
  ['<=', ['__le__', '__ge__']],
  ['>=', ['__ge__', '__le__']],
  ['in', ['', '__contains__']],
  ['not in', ['', '__contains__']],
]);
/** Past this many items, a tuple's positions are not told apart. */
const MAX_POSITIONS = 8;

export class Expressions {
  constructor(private readonly x: Lowering) {}

  of(node: SyntaxNode | undefined): Value {
    if (!node) return INERT;
    const { out, calls, definitions, patterns, statements } = this.x;
    switch (node.type) {
      case 'identifier':
        return out.read(node.text, node.start);
      case 'attribute': {
        const { object, name, at } = this.place(node);
        return name === '__dict__' ? object : out.load(object, name, at, { isAttribute: true });
      }
      case 'subscript':
        return this.subscript(node);
      case 'call':
        return calls.call(node);
      case 'string':
        if (stringOf(node) !== undefined) return out.text(stringOf(node)!);
        return out.combine(
          'derive',
          node.start,
          this.each(node.children.filter(({ type }) => type === 'interpolation')),
        );
      case 'interpolation': {
        const [value = INERT, ...rest] = this.each(node.children);
        const isComputed = node.children.some(({ type, text }) => type === 'format_specifier' && text.includes('{'));
        return out.anyOf(value, ...rest, isComputed ? out.protocol(value, '__format__', node.start, rest) : INERT);
      }
      case 'concatenated_string':
        return out.combine('derive', node.start, this.each(node.children));
      case 'list':
      case 'set':
      case 'tuple':
      case 'expression_list':
      case 'dictionary': {
        const collection = out.literal();
        const isTuple = node.type === 'tuple' || node.type === 'expression_list';
        const hasPositions = isTuple && node.children.length <= MAX_POSITIONS && !node.has('list_splat');
        node.children.forEach((item, position) => this.item(collection, item, hasPositions ? `${position}` : ANY));
        return collection;
      }
      case 'list_comprehension':
      case 'set_comprehension':
      case 'generator_expression':
      case 'dictionary_comprehension': {
        const collection = out.literal();
        const clauses = node.children.filter(({ field }) => field !== 'body');
        this.comprehension(clauses, () => this.item(collection, node.child('body'), ANY));
        return collection;
      }
      case 'conditional_expression': {
        const [first, condition, second] = node.children;
        this.of(condition);
        const values: Value[] = [];
        out.control.either(...[first, second].map((branch) => () => void values.push(this.of(branch))));
        return out.anyOf(...values);
      }
      case 'boolean_operator': {
        // `a and b` gives `a` only when that is empty.
        const first = this.of(node.child('left'));
        let second = INERT;
        out.control.maybe(() => (second = this.of(node.child('right'))));
        return node.has('and') ? second : out.anyOf(first, second);
      }
      case 'comparison_operator':
        return this.comparison(node);
      case 'not_operator':
        this.each(node.children);
        return INERT;
      case 'binary_operator':
        return this.operation(node, this.of(node.child('left')), this.of(node.child('right')));
      case 'unary_operator':
        return out.combine('derive', node.start, this.each(node.children));
      case 'await':
        return out.await(this.of(node.children[0]));
      case 'yield': {
        const value = this.of(node.children[0]);
        if (!node.has('from')) return out.yield(value, node.start);
        return out.delegate(value, this.element(value, node.start), node.start, node.children[0]?.type === 'call');
      }
      case 'lambda':
        return definitions.lambda(node);
      case 'named_expression':
        return this.named(node);
      case 'assignment': {
        const [left, right] = [node.child('left'), node.child('right')];
        if (!right) return INERT;
        const value = right.type === 'lambda' ? definitions.lambda(right, left) : this.of(right);
        patterns.assign(left, value);
        return value;
      }
      case 'augmented_assignment':
        return this.augmented(node);
      case 'parenthesized_expression':
        return this.of(node.children[0]);
      case 'integer':
      case 'float':
      case 'true':
      case 'false':
      case 'none':
      case 'ellipsis':
        return INERT;
      case 'ERROR':
        statements.all(node);
        return INERT;
      default:
        return out.anyOf(...this.each(node.children));
    }
  }

  place(node: SyntaxNode): { object: Value; name: string; at: number; key?: Value } {
    const attribute = node.child('attribute');
    if (attribute) return { object: this.of(node.child('object')), name: attribute.text, at: attribute.start };
    const object = this.of(node.child('value'));
    const keys = node.all('subscript');
    const at = node.find('[')?.start ?? node.start;
    const name = keys.length === 1 ? (keys[0]!.type === 'integer' ? keys[0]!.text : stringOf(keys[0])) : undefined;
    return name ? { object, name, at } : { object, name: ANY, at, key: this.x.out.anyOf(...this.each(keys)) };
  }

  /** What holds the elements that iterating over a value gives. */
  iterable(value: Value, at: number, method = '__iter__'): Value {
    const { out } = this.x;
    return out.await(out.anyOf(value, out.protocol(value, method, at)));
  }

  element(value: Value, at: number, isAsync = false): Value {
    return this.x.out.load(this.iterable(value, at, isAsync ? '__aiter__' : '__iter__'), ANY, at);
  }

  private each(nodes: readonly SyntaxNode[]): Value[] {
    return nodes.map((node) => this.of(node));
  }

  private subscript(node: SyntaxNode): Value {
    const { out } = this.x;
    const { object, name, at, key } = this.place(node);
    const item = node.has('slice') ? out.combine('spread', at, [object]) : out.load(object, name, at, { key });
    const keys = key === undefined || node.has('slice') ? [] : [key];
    const missing = keys.length ? out.protocol(object, '__missing__', at, keys) : INERT;
    return out.anyOf(item, out.protocol(object, '__getitem__', at, keys), missing);
  }

  private item(collection: Value, node: SyntaxNode | undefined, name: string): void {
    if (!node) return;
    const { out } = this.x;
    // No name stands there, so no site of the graph is taken for this one.
    const at = node.end;
    if (node.type === 'dictionary_splat') {
      out.emit({ kind: 'spread', at, from: this.of(node), to: collection });
    } else if (node.type === 'pair') {
      const text = stringOf(node.child('key'));
      const key = text ? undefined : this.of(node.child('key'));
      out.store(collection, text || ANY, node.find(':')?.start ?? at, this.of(node.child('value')), {
        key,
        isFresh: true,
      });
    } else {
      const value = node.type === 'list_splat' ? this.element(this.of(node), at) : this.of(node);
      out.store(collection, name, at, value, { isFresh: true });
    }
  }

  private comprehension([clause, ...rest]: readonly SyntaxNode[], produce: () => void): void {
    const { out, patterns } = this.x;
    if (!clause) return produce();
    if (clause.type !== 'for_in_clause') {
      this.of(clause);
      return out.control.maybe(() => this.comprehension(rest, produce));
    }
    const collection = out.anyOf(...this.each(clause.all('right')));
    const body = (): void => {
      patterns.assign(clause.child('left'), this.element(collection, clause.start, clause.has('async')));
      this.comprehension(rest, produce);
    };
    out.inScope('local', () => out.control.loop({ body }));
  }

  /** In a comprehension, `:=` binds in the function around it. */
  private named(node: SyntaxNode): Value {
    const { out, patterns } = this.x;
    const value = this.of(node.child('value'));
    const inner = out.scope;
    while (out.scope.kind === 'local' && out.scope.parent?.owner === out.scope.owner) out.scope = out.scope.parent;
    patterns.assign(node.child('name'), value);
    out.scope = inner;
    return value;
  }

  private operation(node: SyntaxNode, left: Value, right: Value): Value {
    const { out } = this.x;
    const token = node.child('operator');
    const [operator, at] = [token?.type.replace('=', '') ?? '+', token?.start ?? node.start];
    const isText = [node.child('left'), node.child('right')].some((side) => side?.type.endsWith('string'));
    const result = out.combine(COLLECTION_OPERATORS.has(operator) && !isText ? 'spread' : 'derive', at, [left, right]);
    if (node.child('left')?.type.endsWith('string')) return result;
    const method = OPERATOR_METHODS.get(operator);
    const reflected = isText ? INERT : out.protocol(right, `__r${method}__`, at, [left]);
    return out.anyOf(result, out.protocol(left, `__${method}__`, at, [right]), reflected);
  }

  /** It carries nothing but what a method of the workspace gives. */
  private comparison(node: SyntaxNode): Value {
    const { out } = this.x;
    const operands = this.each(node.children);
    const operators = node.parts.filter(({ field }) => field === 'operators');
    const results = operators.flatMap(({ type, start }, index) => {
      const [ofLeft, ofRight] = COMPARISON_METHODS.get(type) ?? [];
      const [left = INERT, right = INERT] = operands.slice(index);
      if (!ofRight || left === INERT || right === INERT) return [];
      return [ofLeft ? out.protocol(left, ofLeft, start, [right]) : INERT, out.protocol(right, ofRight, start, [left])];
    });
    return results.length ? out.anyOf(...results) : INERT;
  }

  /** `items += more` also changes the list in place. */
  private augmented(node: SyntaxNode): Value {
    const { out, patterns } = this.x;
    const [left, right] = [this.of(node.child('left')), this.of(node.child('right'))];
    const operator = node.child('operator');
    if (operator && ['+=', '|='].includes(operator.type) && !node.child('right')?.type.endsWith('string'))
      out.emit({ kind: 'absorb', at: operator.start, from: right, to: left });
    const method = `__i${OPERATOR_METHODS.get(operator?.type.slice(0, -1) ?? '+')}__`;
    const inPlace = out.protocol(left, method, operator?.start ?? node.start, [right]);
    patterns.assign(node.child('left'), out.anyOf(this.operation(node, left, right), inPlace));
    return INERT;
  }
}
