// How the shared lowering reads Python.
import { keywordArgument, method, named, spreadArgument, spreadKeywords } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import * as statement from '../../../facts/flow/lowering/statements';
import { holderAt, type FlowSyntax, type TargetRule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../extract/syntax';
import { callOf } from './calls';
import { definitionOf, functionOf } from './definitions';
import * as protocol from './protocols';
import {
  bindElement,
  caughtClasses,
  comprehensionOf,
  importOf,
  ITEMS,
  matchPattern,
  namedValue,
  raiseOf,
  sendOut,
} from './statements';

/** The `elif` or `else` that follows a clause of an `if`. */
const nextClause = (clause: SyntaxNode): SyntaxNode | undefined =>
  (clause.type === 'if_statement' ? clause : clause.parent)
    ?.all('alternative')
    .find(({ start }) => start > clause.start);

const toPositions = target.toPositions(({ type }) => type.startsWith('list_splat'));
/** `(a)` is `a`, and `(a,)` is not. */
const toSequence: TargetRule = (x, node, value, binding) =>
  (node.children.length !== 1 || node.has(',') || node.has('[') ? toPositions : target.toPart(0))(
    x,
    node,
    value,
    binding,
  );

const rules: FlowSyntax['rules'] = {
  identifier: expression.variable,
  attribute: (x, node, around) =>
    node.child('attribute')?.text === '__dict__' ? x.part(node, 'object') : expression.read(x, node, around),
  subscript: protocol.readItem,
  call: callOf,
  string: expression.text('interpolation'),
  interpolation: protocol.formatted,
  'concatenated_string unary_operator': expression.computed,
  'list set dictionary': expression.collection(ITEMS),
  'tuple expression_list': expression.collection(ITEMS, () => true),
  'list_comprehension set_comprehension generator_expression dictionary_comprehension': comprehensionOf,
  conditional_expression: statement.branch({ condition: 1, then: 0, otherwise: 2 }),
  'boolean_operator binary_operator': expression.binary({ either: 'or', second: 'and', operate: protocol.operate }),
  comparison_operator: protocol.compare,
  not_operator: expression.test,
  'assignment augmented_assignment': expression.assignment({ operate: protocol.operateInPlace }, (left) =>
    left.type === 'identifier' ? holderAt(left) : undefined,
  ),
  named_expression: namedValue,
  await: expression.awaited,
  yield: expression.yielded('from', 'call'),
  parenthesized_expression: expression.same(0),
  'integer float true false none ellipsis type_alias_statement future_import_statement': expression.inert,

  lambda: (x, node, { holder }) => functionOf(x, node, holder, []).value,
  'function_definition class_definition decorated_definition': definitionOf,
  'import_statement import_from_statement': importOf,
  'global_statement nonlocal_statement': sendOut,

  expression_statement: (x, node) => void x.each(node.children.filter((child) => stringOf(child) === undefined)),
  'block else_clause finally_clause': statement.statements,
  return_statement: statement.returned,
  raise_statement: raiseOf,
  assert_statement: (x, node) => {
    x.part(node, 0);
    x.out.control.maybe(() => x.out.throw(x.part(node, 1), node.start, ['AssertionError']));
  },
  delete_statement: (x, node) => protocol.deleteItems(x, node.children[0]),
  break_statement: statement.jump('break'),
  continue_statement: statement.jump('continue'),
  'if_statement elif_clause': statement.branch({ condition: 'condition', then: 'consequence', otherwise: nextClause }),
  while_statement: statement.loop({
    condition: 'condition',
    body: 'body',
    otherwise: 'alternative',
    isEndless: (node) => node.child('condition')?.type === 'true',
  }),
  for_statement: statement.forEach({ collection: 'right', bind: bindElement, body: 'body', otherwise: 'alternative' }),
  try_statement: statement.attempt({
    body: 'body',
    handlers: (node) => node.children.filter(({ type }) => type.startsWith('except')),
    classes: caughtClasses,
    variable: (clause) => clause.child('alias') ?? clause.find('as_pattern')?.child('alias'),
    handlerBody: (clause) => clause.find('block'),
    otherwise: (node) => node.find('else_clause'),
    cleanup: (node) => node.find('finally_clause'),
  }),
  with_statement: protocol.manage,
  match_statement: statement.selection({
    subjects: (node) => node.all('subject'),
    cases: (node) => node.child('body')?.children ?? [],
    test: (x, clause, subject) => {
      for (const pattern of clause.children) if (pattern.type === 'case_pattern') matchPattern(x, pattern, subject);
      x.part(clause, 'guard');
    },
    body: (clause) => clause.all('consequence'),
  }),
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    attribute: expression.member({ object: 'object', name: 'attribute', isAttribute: true }),
    subscript: expression.subscript({ object: 'value', keys: (node) => node.all('subscript') }),
  },
  targets: {
    identifier: target.toVariable,
    'attribute subscript': protocol.toPlace,
    'pattern_list tuple_pattern list_pattern tuple list expression_list': toSequence,
    'list_splat list_splat_pattern': target.toRest,
    '*': target.toPart(0),
  },
  callees: {
    identifier: named,
    attribute: method((node) => node.child('object')?.child('function')?.text === 'super'),
  },
  arguments: {
    keyword_argument: keywordArgument({ name: 'name', value: 'value' }),
    list_splat: spreadArgument,
    dictionary_splat: spreadKeywords,
  },
  textOf: stringOf,
  undeclared: 'declares',
  iterator: '__iter__',
};
