import {
  anyOf,
  anyOfSample,
  builtin,
  call,
  inferred,
  member,
  NO_VALUE,
  special,
  typed,
  UNKNOWN_VALUE,
} from '../../../facts/expressions';
import type { Context, Expression } from '../../../facts/facts';
import { listLiteral } from '../../../facts/literals';
import { descendants, tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { ARRAY, COLLECTION, operatorName, SPAN, withArity } from '../names';
import { interpolatedString, plainString } from './strings';
import { isExpression, lastOperand, textOf, unconditional } from './syntax';
import { referToExtension } from './unnamed';

const GIVES_BOOLEAN = /^([<>=!]=|[<>!]|&&|\|\|)$/;
/** An entry of what is named like this is kept as a call of the indexer's getter, so that a rule can read its key. */
const HOLDS_SETTINGS = /(config\w*|cfg|settings)$/i;
const NUMBER_SUFFIXES = new Map(
  Object.entries({ u: 'uint', l: 'long', ul: 'ulong', lu: 'ulong', f: 'float', d: 'double', m: 'decimal' }),
);

/** The methods that each clause of a query may be translated to. */
const QUERY_METHODS = new Map([
  ['from_clause', ['SelectMany']],
  ['let_clause', ['Select']],
  ['select_clause', ['Select']],
  ['where_clause', ['Where']],
  ['join_clause', ['Join', 'GroupJoin']],
  ['group_clause', ['GroupBy']],
  ['order_by_clause', ['OrderBy', 'OrderByDescending', 'ThenBy', 'ThenByDescending']],
]);

export class Expressions {
  constructor(protected readonly x: Extractor) {}

  of(node: SyntaxNode | undefined, context?: Context): Expression {
    if (!node) return UNKNOWN_VALUE;
    const { facts, types, calls, patterns, enclosing } = this.x;
    // An empty collection that was masked as a name.
    if (node.type === 'identifier' && facts.text[node.start] === '[') return builtin(COLLECTION);
    const access = this.access(node);
    if (access) {
      const { object, name } = access;
      const args = types.argumentsOf(name);
      const identifier = args ? name.children[0]! : name;
      // Only a type is followed by a dot after its type arguments.
      const text = withArity(textOf(identifier), args && node.field === 'expression' ? args.length : 0);
      const named = facts.refer('value', object ? member(object, text) : facts.plainName(text), identifier.start);
      return args && node.field === 'expression' ? special('statics', { kind: 'applied', base: named, args }) : named;
    }
    switch (node.type) {
      case 'invocation_expression':
        return calls.invocation(node, context);
      case 'object_creation_expression':
      case 'implicit_object_creation_expression':
        return calls.creation(node, context);
      case 'this':
      case 'base':
        return enclosing
          ? { kind: node.type === 'this' ? 'self' : 'super', owner: enclosing, isStatic: false }
          : UNKNOWN_VALUE;
      case 'lambda_expression':
      case 'anonymous_method_expression':
        return this.x.functions.lambda(node, context);
      case 'predefined_type':
      case 'qualified_name':
      case 'alias_qualified_name': {
        // `global::Name` may be a namespace.
        const named = types.of(node);
        return named.kind === 'member' ? named : special('statics', named);
      }
      case 'integer_literal':
      case 'real_literal': {
        const suffix = (node.type === 'real_literal' ? /[fdm]$/i : /[ul]+$/i).exec(node.text)?.[0].toLowerCase() ?? '';
        return types.keyword(NUMBER_SUFFIXES.get(suffix) ?? (node.type === 'real_literal' ? 'double' : 'int'));
      }
      case 'boolean_literal':
        return types.keyword('bool');
      case 'character_literal':
        return types.keyword('char');
      case 'null_literal':
        return NO_VALUE;
      case 'interpolated_string_expression':
        return interpolatedString(this.x, node);
      case 'parenthesized_expression':
      case 'arrow_expression_clause':
      case 'checked_expression':
      case 'postfix_unary_expression':
      case 'ref_expression':
        return this.of(lastOperand(node), context);
      case 'await_expression': {
        const of = this.of(lastOperand(node));
        referToExtension(facts, of, 'GetAwaiter', node.start);
        return { kind: 'await', of };
      }
      case 'cast_expression':
      case 'as_expression': {
        const type = types.of(node.child('type') ?? node.child('right'));
        this.of(node.child('value') ?? node.child('left'), { kind: 'type', type });
        return typed(type);
      }
      case 'default_expression':
        return node.child('type') ? typed(types.of(node.child('type'))) : UNKNOWN_VALUE;
      case 'typeof_expression':
        return special('typeof', types.of(node.child('type')));
      case 'is_expression':
        this.of(node.child('left'));
        types.of(node.child('right'));
        return types.keyword('bool');
      case 'is_pattern_expression':
        patterns.match(node.child('pattern'), this.of(node.child('expression')));
        return types.keyword('bool');
      case 'assignment_expression':
        return this.assignment(node);
      case 'conditional_expression':
        this.of(node.child('condition'));
        return anyOf([this.of(node.child('consequence'), context), this.of(node.child('alternative'), context)]);
      case 'binary_expression':
      case 'prefix_unary_expression':
        return this.operation(node, context);
      case 'element_access_expression':
      case 'conditional_access_expression': {
        const object = this.of(node.child('expression') ?? node.child('condition'));
        const keys = node.children.at(-1)?.children.map(lastOperand) ?? [];
        const values = keys.map((key) => this.of(key));
        if (values.length === 1 && HOLDS_SETTINGS.test(node.parts[0]?.text ?? '')) {
          const read = facts.referFromTemplate(
            'call',
            call(member(object, 'get_Item'), 'implied'),
            keys[0]!.start,
            'optional',
          );
          read.args = values;
        }
        return keys[0]?.type === 'range_expression' ? inferred(object) : { kind: 'index', object, key: UNKNOWN_VALUE };
      }
      case 'array_creation_expression': {
        const type = types.of(node.child('type'));
        const list = this.of(node.find('initializer_expression'), { kind: 'type', type });
        return list.kind === 'list' ? listLiteral(list.items, typed(type)) : typed(type);
      }
      case 'stackalloc_expression': {
        const array = types.of(node.child('type'));
        this.of(node.find('initializer_expression'));
        return array.kind === 'builtin' ? typed(builtin(SPAN, ...array.args)) : UNKNOWN_VALUE;
      }
      case 'implicit_array_creation_expression': {
        const items = node.children[0]?.children.map((item) => this.of(item)) ?? [];
        return listLiteral(items, builtin(ARRAY, anyOfSample(items)));
      }
      case 'initializer_expression':
      case 'collection_expression':
      case 'element_binding_expression': {
        const items = unconditional(node).map((item): Expression => {
          const value = this.of(item, context && { kind: 'element', collection: context });
          return facts.text.startsWith('..', item.start) ? { kind: 'element', of: value } : value;
        });
        if (node.type !== 'initializer_expression' && context?.kind === 'type')
          referToExtension(facts, typed(context.type), 'Add', node.start);
        return listLiteral(items, node.type === 'initializer_expression' ? UNKNOWN_VALUE : builtin(COLLECTION));
      }
      case 'argument':
      case 'collection_element':
      case 'expression_element':
        return this.of(lastOperand(node), context);
      case 'tuple_expression':
        return types.tuple(
          node.children.map((item) => [nameOf(item.child('name') ?? item.children[0]), this.of(lastOperand(item))]),
          'value',
        );
      case 'anonymous_object_creation_expression': {
        const parts = tokensOf(node);
        const values = parts.flatMap((part, index) =>
          isExpression(part) && parts[index + 1]?.type !== '=' ? index : [],
        );
        return types.tuple(
          values.map((index) => [
            nameOf(parts[parts[index - 1]?.type === '=' ? index - 2 : index]),
            this.of(parts[index]),
          ]),
          'value',
        );
      }
      case 'with_expression': {
        const object = this.of(node.parts[0]);
        calls.initializer(
          node.children.filter(({ type }) => type === 'with_initializer'),
          object,
        );
        return inferred(object);
      }
      case 'switch_expression':
        return this.switch(node, context);
      case 'query_expression':
        return this.query(node);
      default:
        if (node.type.endsWith('string_literal')) return plainString(this.x, node);
        if (node.type.endsWith('_type')) types.of(node);
        else for (const child of unconditional(node)) this.x.statements.one(child);
        return UNKNOWN_VALUE;
    }
  }

  /** For a name, or a name after a dot: what stands before it, visited, and the name. */
  access(node: SyntaxNode): { object: Expression | undefined; name: SyntaxNode } | undefined {
    if (node.type === 'identifier' || node.type === 'generic_name') return { object: undefined, name: node };
    const isConditional = node.type === 'conditional_access_expression';
    const name = (
      isConditional
        ? node.find('member_binding_expression')
        : node.type === 'member_access_expression'
          ? node
          : undefined
    )?.child('name');
    return name && { object: this.of(node.child(isConditional ? 'condition' : 'expression')), name };
  }

  private assignment(node: SyntaxNode): Expression {
    const [left, right] = [node.child('left'), node.child('right')];
    if (left?.type === 'tuple_expression') {
      for (const name of descendants(left, ({ type }) => type === 'identifier'))
        this.x.statements.noteAssigned(this.x.facts.plainName(textOf(name)));
      this.x.patterns.bind(left, this.of(right));
      return UNKNOWN_VALUE;
    }
    const target = left?.text === '_' ? UNKNOWN_VALUE : this.of(left);
    const value = this.of(right, { kind: 'target', target });
    const isAlwaysRun = /^(block|global_statement)$/.test(node.parent?.parent?.type ?? '') && node.has('=');
    if (!isAlwaysRun || !this.x.statements.extend(target, value)) this.x.statements.assign(target, value, node.start);
    return target;
  }

  private operation(node: SyntaxNode, context: Context | undefined): Expression {
    const { types } = this.x;
    const operator = (node.child('operator') ?? node.parts[0])?.type ?? '';
    const operands = node.parts
      .filter(isExpression)
      .map((operand) => this.of(operand, operator === '??' ? context : undefined));
    if (GIVES_BOOLEAN.test(operator)) return types.keyword('bool');
    if (operator === '??') return special('present', operands[0] ?? UNKNOWN_VALUE);
    const string = types.keyword('string');
    const result = operands.map(inferred).includes(string) ? string : special(operatorName(operator), ...operands);
    const [left, right] = operands;
    return operator === '+' && left && right ? this.x.facts.sum(left, right, node.start, result) : result;
  }

  private switch(node: SyntaxNode, context: Context | undefined): Expression {
    const { statements, patterns } = this.x;
    const subject = this.of(node.parts[0]);
    const values: Expression[] = [];
    for (const arm of unconditional(node).filter(({ type }) => type === 'switch_expression_arm')) {
      statements.block(() => {
        patterns.match(arm.children[0], subject);
        statements.one(arm.find('when_clause'));
        values.push(this.of(lastOperand(arm), context));
      });
    }
    return anyOf(values);
  }

  private query(node: SyntaxNode): Expression {
    const { statements, types } = this.x;
    let selected = UNKNOWN_VALUE;
    let queried: Expression | undefined;
    statements.block(() => {
      for (const clause of node.children) {
        const parts = tokensOf(clause);
        const at = parts.findIndex(({ type }) => type === 'in' || type === '=');
        if (clause.type === 'identifier') statements.declare(clause, undefined, selected);
        else if (at > 0) {
          const source = this.of(parts[at + 1]);
          queried ??= source;
          statements.declare(
            parts[at - 1],
            types.written(clause.child('type')),
            clause.has('in') ? { kind: 'element', of: source } : source,
          );
          for (const key of parts.slice(at + 2).filter(isExpression)) {
            if (key.type === 'join_into_clause') statements.declare(key.children[0], undefined);
            else this.of(key);
          }
        } else {
          const [first = UNKNOWN_VALUE] = clause.parts.filter(isExpression).map((part) => this.of(part));
          if (clause.type === 'select_clause') selected = first;
        }
        for (const method of clause === node.children[0] ? [] : (QUERY_METHODS.get(clause.type) ?? []))
          referToExtension(this.x.facts, queried ?? UNKNOWN_VALUE, method, clause.start);
      }
    });
    return builtin(withArity('IEnumerable', 1), selected);
  }
}

/** The name that a member of a tuple or anonymous object takes from its value. */
function nameOf(node: SyntaxNode | undefined): string | undefined {
  return (node?.type === 'identifier' ? node : node?.child('name'))?.text;
}
