import {
  anyOfSample,
  builtin,
  call,
  member,
  NO_VALUE,
  special,
  truthLiteral,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Expression, RecordEntry, Reference, StringLiteral } from '../../../facts/facts';
import { listLiteral, recordLiteral, type StringPart } from '../../../facts/literals';
import type { SyntaxNode } from '../../../syntax/node';
import { Operator } from '../names';
import type { Extractor } from './extractor';
import { contentOf, heredocBodyOf, textOf } from './syntax';

const STRING = builtin('String');
const SYMBOL = builtin('Symbol');
const BOOLEAN = builtin('TrueClass');
const LITERALS: ReadonlyMap<string, Expression> = new Map([
  ['nil', NO_VALUE],
  ['true', truthLiteral('TrueClass', 'true')],
  ['false', truthLiteral('FalseClass', 'false')],
  ['integer', builtin('Integer')],
  ['character', STRING],
  ...['float', 'rational', 'complex'].map((type): [string, Expression] => [type, builtin('Float')]),
]);
const COMPARISON = /^(==|!=|===|<|<=|>|>=|!~)$/;
const SOURCE_PLACE = /^__(FILE|LINE|ENCODING)__$/;
const METHOD_NAME = /^[\p{L}_][\p{L}\p{N}_]*[?!=]$/u;

/** Hands each node to what visits it, and itself visits names, literals and operators. */
export class Expressions {
  constructor(private readonly x: Extractor) {}

  of(node: SyntaxNode | undefined): Expression {
    const { x } = this;
    if (!node) return UNKNOWN_VALUE;
    switch (node.type) {
      case 'identifier':
        return this.name(node.text, node);
      case 'call':
        return x.calls.call(node);
      case 'constant':
      case 'scope_resolution':
        return this.constant(node, 'value');
      case 'instance_variable':
      case 'class_variable': {
        const field = x.assignments.fieldNamed(node.text);
        // Reading one that nothing assigns gives nil, and is no error.
        return x.facts.referFromTemplate('value', field, node.start, 'optional');
      }
      case 'global_variable':
        return x.facts.refer('value', x.topLevel(node.text), node.start);
      case 'self':
        return x.receiver() ?? UNKNOWN_VALUE;
      case 'assignment':
      case 'operator_assignment':
        return x.assignments.assignment(node);
      case 'binary':
        return this.binary(node);
      case 'unary':
        return this.unary(node);
      case 'element_reference': {
        const entry = this.entry(node);
        const args = node.children.length === 2 ? [entry.key] : [];
        this.operator('[]', entry.object, args, node.find('[')?.start ?? node.start);
        return entry;
      }
      default:
        return LITERALS.get(node.type) ?? this.literal(node) ?? this.statement(node);
    }
  }

  /** A local, or else a call without arguments. */
  name(text: string, node: SyntaxNode): Expression {
    if (this.x.scopeOfLocal(text)) return this.x.facts.name(text);
    if (SOURCE_PLACE.test(text)) return STRING;
    const value = this.x.calls.call(node);
    return this.x.valueOfName?.(text, value) ?? value;
  }

  /** Only the last name of `Shop::Cart` is a use. The others say where it is. */
  constant(node: SyntaxNode, role: Reference['role']): Expression {
    const pathOf = (each: SyntaxNode): Expression => {
      if (each.type !== 'scope_resolution') return each.type === 'constant' ? this.x.global(each.text) : this.of(each);
      const [scope, name] = [each.child('scope'), each.child('name')?.text ?? ''];
      return scope ? member(pathOf(scope), name) : this.x.topLevel(name);
    };
    return this.x.facts.refer(role, pathOf(node), (node.child('name') ?? node).start);
  }

  /** `object[key]`, without a call of the operator. */
  entry(node: SyntaxNode): Expression & { kind: 'index' } {
    const object = this.of(node.child('object'));
    const keys = node.children.slice(1).map((each) => (each.field === 'block' ? this.statement(each) : this.key(each)));
    return { kind: 'index', object, key: keys.length === 1 ? keys[0]! : UNKNOWN_VALUE };
  }

  /** A call of an operator's method. It is no gap where the receiver is unknown, as the method is marked as implicit. */
  operator(name: string, receiver: Expression, args: Expression[], at: number): Expression {
    const made = call(member(receiver, name), 'implied', args);
    const isCore = receiver.kind === 'builtin' || receiver.kind === 'string' || receiver.kind === 'unknown';
    return isCore ? made : this.x.facts.referFromTemplate('call', made, at, 'optional');
  }

  operation(operator: string, left: Expression, right: Expression, at: number): Expression {
    const result = this.operator(operator, left, [right], at);
    if (COMPARISON.test(operator)) return BOOLEAN;
    if (operator === '+' && (left.kind === 'string' || right.kind === 'string'))
      return this.x.facts.sum(left, right, left.kind === 'string' ? left.at : at, STRING);
    return operator === '+' || operator === '|' ? special(Operator.merged, left, right, result) : result;
  }

  /** An array, or the values of `a, b`. */
  list(node: SyntaxNode): Expression {
    const items = node.children.map((each): Expression => {
      if (each.type === 'pair') return this.record([each]);
      return each.type === 'splat_argument' ? { kind: 'element', of: this.of(each.children[0]) } : this.of(each);
    });
    return listLiteral(items, builtin('Array', anyOfSample(items)));
  }

  record(nodes: readonly SyntaxNode[]): Expression {
    const entries = nodes.map((each): RecordEntry => {
      if (each.type === 'pair') return { key: this.key(each.child('key')), value: this.pairValue(each) };
      const spread = this.of(each.children[0]);
      return { key: { kind: 'element', of: spread }, value: { kind: 'index', object: spread, key: UNKNOWN_VALUE } };
    });
    const [keys, values] = [entries.map(({ key }) => key), entries.map(({ value }) => value)];
    const keyType = keys.some(({ kind }) => kind === 'element') ? UNKNOWN_VALUE : anyOfSample(keys);
    const record = recordLiteral(entries, builtin('Hash', keyType, anyOfSample(values)));
    if (nodes[0]) this.x.facts.record(record, entries.length, nodes[0].start);
    return record;
  }

  /** In `total:`, the value is what `total` means. */
  pairValue(pair: SyntaxNode): Expression {
    const [key, value] = [pair.child('key'), pair.child('value')];
    return value || !key ? this.of(value) : this.name(key.text, key);
  }

  /** A symbol as a key only names an entry, and no method. */
  key(node: SyntaxNode | undefined): Expression {
    const isSymbol = node?.type === 'simple_symbol' || node?.type === 'hash_key_symbol';
    return isSymbol ? this.symbol(node) : this.of(node);
  }

  /** A symbol or string whose meaning is known, and which so is not kept as a mention. */
  symbol(node: SyntaxNode): StringLiteral {
    return this.x.facts.string([textOf(node) ?? ''], node.start, node.type.endsWith('string') ? STRING : SYMBOL);
  }

  private literal(node: SyntaxNode): Expression | undefined {
    switch (node.type) {
      case 'simple_symbol':
        return this.mentioned(this.symbol(node));
      case 'delimited_symbol':
      case 'bare_symbol':
        return this.mentioned(this.string(node, SYMBOL));
      case 'string':
      case 'bare_string':
        return this.mentioned(this.string(node, STRING));
      case 'chained_string':
        return this.x.facts.string(
          node.children.map((each) => this.of(each)),
          node.start,
          STRING,
        );
      case 'heredoc_beginning': {
        const body = heredocBodyOf(node);
        return body ? this.string(body, STRING) : STRING;
      }
      case 'regex':
        return this.regex(node);
      case 'subshell':
        return this.x.facts.refer(
          'call',
          call(this.x.topLevel('`'), 'implied', [this.string(node, STRING)]),
          node.start,
        );
      case 'array':
      case 'string_array':
      case 'symbol_array':
      case 'right_assignment_list':
        return this.list(node);
      case 'hash':
        return this.record(node.children);
      case 'range':
        this.x.control.sequence(node);
        return builtin('Range');
      default:
        return undefined;
    }
  }

  private statement(node: SyntaxNode): Expression {
    const { control, classes, methods, calls, blocks, macros } = this.x;
    switch (node.type) {
      case 'class':
      case 'module':
        return classes.definition(node);
      case 'singleton_class':
        return classes.singleton(node);
      case 'method':
      case 'singleton_method':
        return methods.definition(node);
      case 'alias':
        return macros.alias(node, node.child('name'), node.child('alias'));
      case 'super':
      case 'yield':
        return calls.call(node);
      case 'lambda':
      case 'block':
      case 'do_block': {
        const taker = { name: calls.takerOfLambda(node), receiver: undefined, args: [], context: undefined };
        return blocks.of(node.type === 'lambda' ? (node.child('body') ?? node) : node, taker);
      }
      case 'if':
      case 'elsif':
      case 'unless':
      case 'if_modifier':
      case 'unless_modifier':
      case 'conditional':
        return control.branch(node);
      case 'case':
      case 'case_match':
        return control.choice(node);
      case 'match_pattern':
      case 'test_pattern':
        control.pattern(node.child('pattern'), this.of(node.child('value')));
        return BOOLEAN;
      case 'while':
      case 'until':
      case 'while_modifier':
      case 'until_modifier':
      case 'for':
        return control.loop(node);
      case 'rescue_modifier':
        return control.rescued(node);
      case 'return':
      case 'next':
      case 'break':
        return control.jump(node);
      case 'undef':
      case 'uninterpreted':
        return NO_VALUE;
      case 'splat_argument':
        return builtin('Array', { kind: 'element', of: this.of(node.children[0]) });
      default:
        return control.sequence(node);
    }
  }

  private binary(node: SyntaxNode): Expression {
    const operator = node.child('operator');
    const name = operator?.type ?? '';
    if (/^(&&|and|\|\||or)$/.test(name)) return this.x.control.logical(node, name === '&&' || name === 'and');
    // What a value is compared with names no method.
    const operand = (field: string): Expression =>
      COMPARISON.test(name) ? this.key(node.child(field)) : this.of(node.child(field));
    return this.operation(name, operand('left'), operand('right'), (operator ?? node).start);
  }

  private unary(node: SyntaxNode): Expression {
    const { file } = this.x.facts;
    const operator = node.child('operator')?.type ?? '';
    const before = file.references.length;
    const operand = this.of(node.child('operand'));
    // The code asks whether the names exist, and works without them.
    if (operator === 'defined?') for (const reference of file.references.slice(before)) reference.binding = 'optional';
    if (/^[a-z!]/.test(operator)) return BOOLEAN;
    this.operator(operator === '~' ? operator : `${operator}@`, operand, [], node.start);
    return operand;
  }

  private string(node: SyntaxNode, inferredAs: Expression): StringLiteral {
    const parts = node.children.flatMap((each): StringPart[] => {
      if (each.type === 'heredoc_end') return [];
      return [each.type === 'interpolation' ? this.x.control.sequence(each) : contentOf(each)];
    });
    return this.x.facts.string(parts.length ? parts : [''], node.start, inferredAs);
  }

  /** A pattern on the left of `=~` declares a local for each of its named groups. */
  private regex(node: SyntaxNode): Expression {
    this.string(node, STRING);
    if (node.field === 'left' && node.parent?.child('operator')?.type === '=~')
      for (const [, name] of node.text.matchAll(/\(\?<([a-z_]\w*)>/g)) this.x.assignments.local(name!, STRING);
    return builtin('Regexp');
  }

  private mentioned(literal: StringLiteral): StringLiteral {
    const { facts } = this.x;
    if (literal.spans) return literal;
    if (METHOD_NAME.test(literal.text)) facts.file.mentions.push(literal);
    else facts.mention(literal.text, literal.at, literal);
    return literal;
  }
}
