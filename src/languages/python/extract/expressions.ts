import {
  anyOf,
  anyOfSample,
  builtin,
  inferred,
  NO_VALUE,
  special,
  truthLiteral,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Context, Expression, RecordEntry } from '../../../facts/facts';
import { negate, type Branches } from '../../../facts/narrowings';
import { isPlainString, listLiteral, recordLiteral, type StringPart } from '../../../facts/literals';
import { printfParts, unescaped, withSingleBraces } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { OPERATOR_METHODS, stringOf } from './syntax';

const COLLECTIONS = new Map(
  Object.entries({
    list: 'list',
    set: 'set',
    list_comprehension: 'list',
    set_comprehension: 'set',
    generator_expression: 'Generator',
  }),
);
const MAX_TUPLE_LENGTH = 8;

/** The type of a literal's entries, as far as they have one. */
function elementOf(entries: readonly Expression[]): Expression {
  const sample = anyOfSample(entries);
  return sample.kind === 'union' ? special('common', sample) : sample;
}

function smallIntegerOf(node: SyntaxNode): number | undefined {
  const isNegative = node.type === 'unary_operator' && node.has('-');
  const digits = isNegative ? node.child('argument') : node;
  if (digits?.type !== 'integer' || !/^\d{1,3}$/.test(digits.text)) return undefined;
  return isNegative ? -Number(digits.text) : Number(digits.text);
}

/** @param opening The string's prefix and quotes. */
function decoded({ text }: SyntaxNode, opening: SyntaxNode): string {
  if (opening.end - opening.start === 1) return unescaped(text, true);
  const plain = /[ft]/i.test(opening.text) ? withSingleBraces(text) : text;
  return /r/i.test(opening.text) ? plain : unescaped(plain, true);
}

const isSys = (value: Expression): boolean => value.kind === 'name' && value.name === 'sys';

/** Values, and what conditions say about them. */
export class Expressions {
  private readonly string = builtin('str');
  private readonly truths = { true: truthLiteral('int', 'true'), false: truthLiteral('int', 'false') };
  private readonly number = builtin('int');

  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { x } = this;
    switch (node.type) {
      case 'identifier':
      case 'attribute': {
        const { expression, at } = this.reference(node);
        return x.facts.refer('value', expression, at);
      }
      case 'call':
        return x.calls.call(node);
      case 'string':
      case 'concatenated_string':
        return this.stringLiteral(node);
      case 'integer':
      case 'float':
        return this.number;
      case 'true':
      case 'false':
        return this.truths[node.type];
      case 'none':
        return NO_VALUE;
      // The grammar reads `[*a.f()]` as a call on `*a`.
      case 'list_splat':
      case 'parenthesized_expression':
        return this.of(node.children[0], context);
      case 'list':
      case 'set': {
        const items = this.items(node);
        return listLiteral(items, builtin(COLLECTIONS.get(node.type)!, elementOf(items)));
      }
      case 'tuple':
      case 'expression_list': {
        const items = this.items(node);
        const isFixed = items.length > 0 && items.length <= MAX_TUPLE_LENGTH && !node.has('list_splat');
        return isFixed ? { kind: 'tuple', items } : listLiteral(items, builtin('tuple', anyOfSample(items)));
      }
      case 'dictionary':
        return this.dictionary(node.children);
      case 'list_comprehension':
      case 'set_comprehension':
      case 'generator_expression':
      case 'dictionary_comprehension':
        return this.comprehension(node);
      case 'subscript':
        return this.subscript(node);
      case 'conditional_expression':
        return this.conditional(node);
      case 'boolean_operator':
        return this.logical(node);
      case 'comparison_operator':
      case 'not_operator':
        this.visitChildren(node);
        return this.number;
      case 'binary_operator': {
        const [left, right] = [this.of(node.child('left')), this.of(node.child('right'))];
        x.strings.operation(node);
        return this.operation(node.child('operator')?.type ?? '', left, right, node.start);
      }
      case 'unary_operator':
        return this.of(node.child('argument'));
      case 'await': {
        const of = this.of(node.children[0]);
        x.facts.reassignments.noteCall();
        return { kind: 'await', of };
      }
      case 'yield': {
        const value = node.children[0] ? this.of(node.children[0]) : NO_VALUE;
        x.facts.reassignments.noteCall();
        x.frame.yields.push(node.has('from') ? { kind: 'element', of: value } : value);
        return UNKNOWN_VALUE;
      }
      case 'lambda':
        return x.definitions.lambda(node, context);
      case 'named_expression': {
        const value = this.of(node.child('value'));
        x.assignments.bind(node.child('name'), value, node);
        return x.facts.name(node.child('name')?.text ?? '');
      }
      case 'keyword_argument':
        return this.of(node.child('value'), context);
      case 'ERROR':
        x.statements.all(node);
        return UNKNOWN_VALUE;
      default:
        this.visitChildren(node);
        return UNKNOWN_VALUE;
    }
  }

  /** A name or attribute with the position of its last name, not yet recorded as a reference. */
  reference(node: SyntaxNode): { expression: Expression; at: number } {
    const { facts } = this.x;
    const attribute = node.child('attribute');
    if (!attribute) return { expression: this.x.name(node.text), at: node.start };
    const object = this.of(node.child('object'));
    const name = attribute.text;
    if (name === 'path' && isSys(object)) this.x.editsPath = true;
    const expression = name === '__class__' ? special('class', object) : facts.member(object, name);
    return { expression, at: attribute.start };
  }

  operation(operator: string, left: Expression, right: Expression, at: number): Expression {
    const { facts } = this.x;
    if (left === this.number && right === this.number) return left;
    const result =
      inferred(left) === this.string ? this.string : special(OPERATOR_METHODS.get(operator) ?? 'add', left, right);
    if (operator === '+') return facts.sum(left, right, at, result);
    if (operator !== '%' || !isPlainString(left)) return result;
    return facts.string(printfParts(left.text, right.kind === 'tuple' ? right.items : [right]), at, result);
  }

  condition(node: SyntaxNode | undefined): Branches {
    const { narrowings } = this.x.facts;
    switch (node?.type) {
      case 'parenthesized_expression':
        return this.condition(node.children[0]);
      case 'not_operator':
        return negate(this.condition(node.child('argument')));
      case 'boolean_operator':
        return narrowings.combine(
          node.has('and'),
          () => this.condition(node.child('left')),
          () => this.condition(node.child('right')),
        );
      default:
        return this.testedBy(this.of(node));
    }
  }

  /** A string, or several that stand side by side. */
  private stringLiteral(node: SyntaxNode): Expression {
    const { facts, strings } = this.x;
    const parts = node.type === 'string' ? this.partsOf(node) : node.children.flatMap((each) => this.partsOf(each));
    const literal = facts.string(parts, node.start, this.string);
    strings.literal(node, literal);
    return literal;
  }

  private partsOf({ children }: SyntaxNode): StringPart[] {
    const [opening, first] = [children[0]!, children[1]];
    if (children.length === 3 && first?.type === 'string_content') return [decoded(first, opening)];
    return children.flatMap((part): StringPart | [] => {
      if (part.type === 'string_content') return decoded(part, opening);
      if (part.type !== 'interpolation') return [];
      const values = part.children.map((each) => this.of(each));
      // A conversion, a format or a `=` changes the text.
      return values.length === 1 && !part.has('=') ? values[0]! : UNKNOWN_VALUE;
    });
  }

  private testedBy(value: Expression): Branches {
    const { narrowings } = this.x.facts;
    if (value.kind !== 'call' || !value.args[0]) return narrowings.either();
    const [subject, classes] = value.args;
    const name = value.callee.kind === 'name' ? value.callee.name : '';
    if (name === 'isinstance' && classes) return narrowings.test(subject, { kind: 'instance', class: classes });
    if (name === 'issubclass' && classes)
      return narrowings.test(subject, { kind: 'instance', class: special('metaclass', classes) });
    const isPlainTest = name === 'hasattr' || name === 'callable' || name === 'len' || value.args.length > 1;
    return isPlainTest ? narrowings.either() : narrowings.test(subject, { kind: 'guard', call: value, position: 0 });
  }

  private logical(node: SyntaxNode): Expression {
    const { narrowings } = this.x.facts;
    const left = node.child('left');
    const right = node.child('right');
    const isTest = node.has('and') || left?.type === 'not_operator';
    const first = isTest ? NO_VALUE : this.of(left);
    const { whenTrue, whenFalse } = isTest ? this.condition(left) : this.testedBy(first);
    const [goesOn, stops] = node.has('and') ? [whenTrue, whenFalse] : [whenFalse, whenTrue];
    const before = narrowings.current;
    let second = UNKNOWN_VALUE;
    narrowings.join(before, [stops, narrowings.along(goesOn, () => (second = this.of(right)))]);
    return anyOf([first, second]);
  }

  private conditional(node: SyntaxNode): Expression {
    const { narrowings } = this.x.facts;
    const before = narrowings.current;
    const { whenTrue, whenFalse } = this.condition(node.children[1]);
    const values: Expression[] = [];
    const first = narrowings.along(whenTrue, () => values.push(this.of(node.children[0])));
    narrowings.join(before, [first, narrowings.along(whenFalse, () => values.push(this.of(node.children[2])))]);
    return anyOf(values);
  }

  private items(node: SyntaxNode): Expression[] {
    return node.children.map((item) =>
      item.type === 'list_splat' ? { kind: 'element', of: this.of(item.children[0]) } : this.of(item),
    );
  }

  private dictionary(entries: readonly SyntaxNode[]): Expression {
    const pairs = entries.map((entry): RecordEntry => {
      if (entry.type === 'pair') return { key: this.of(entry.child('key')), value: this.of(entry.child('value')) };
      const other = this.of(entry.children[0]);
      return { key: { kind: 'element', of: other }, value: { kind: 'index', object: other, key: UNKNOWN_VALUE } };
    });
    const type = builtin('dict', anyOfSample(pairs.map(({ key }) => key)), elementOf(pairs.map(({ value }) => value)));
    const record = recordLiteral(pairs, type);
    this.x.facts.record(record, entries.length, entries[0]?.parent?.start ?? 0);
    return record;
  }

  private comprehension(node: SyntaxNode): Expression {
    const { facts, assignments } = this.x;
    const { narrowings } = facts;
    const body = node.child('body');
    const scope = facts.localScope();
    const outer = facts.scope;
    const visit = (): Expression => {
      node.children
        .filter((clause) => clause !== body)
        .forEach((clause, index) => {
          if (clause.type !== 'for_in_clause')
            return void (narrowings.current = this.condition(clause.children[0]).whenTrue);
          // A comprehension's first collection is evaluated in the enclosing scope.
          const collection = facts.within(
            index ? scope : outer,
            undefined,
            () => clause.all('right').map((each) => this.of(each))[0],
          );
          assignments.bind(
            clause.child('left'),
            { kind: 'element', of: collection ?? UNKNOWN_VALUE },
            undefined,
            scope,
          );
        });
      return body?.type === 'pair'
        ? inferred(this.dictionary([body]))
        : builtin(COLLECTIONS.get(node.type) ?? 'list', this.of(body));
    };
    return narrowings.apart(narrowings.current, () =>
      facts.reassignments.inLoop(() => facts.within(scope, undefined, visit)),
    );
  }

  private subscript(node: SyntaxNode): Expression {
    const object = this.of(node.child('value'));
    const nodes = node.all('subscript');
    const keys = nodes.map((key) => this.of(key));
    const first = nodes[0];
    if (first?.type === 'slice') return object;
    if (first && object.kind === 'member' && object.name === 'modules' && isSys(object.object))
      return this.x.reflection.loadedModule(first);
    const position = nodes.length === 1 ? smallIntegerOf(first!) : undefined;
    if (position !== undefined) return { kind: 'item', of: object, position };
    // A subscript may be a generic type, whose arguments can be written as strings.
    const args = nodes.map((key, index) =>
      /^[A-Z]\w*$/.test(stringOf(key) ?? '') ? this.x.facts.plainName(stringOf(key)!) : keys[index]!,
    );
    return { kind: 'index', object, key: args.length === 1 ? args[0]! : { kind: 'tuple', items: args } };
  }

  private visitChildren(node: SyntaxNode): void {
    for (const child of node.children) {
      if (child.type === 'block' || /_(statement|definition)$/.test(child.type)) this.x.statements.one(child);
      else this.of(child);
    }
  }
}
