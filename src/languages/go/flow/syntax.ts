// How the shared lowering reads Go. A pointer has the members of what it points to, and a channel is a collection.
import { ANY, INERT } from '../../../facts/flow/ir';
import { method, named, spreadArgument } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Part, PlaceRule, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../extract/syntax';
import { callOf, conversionOf, deferred } from './calls';
import { assignmentOf, bindRange, functionOf, importOf, returnOf, variablesOf } from './declarations';
import { literalOf } from './literals';

const HOISTED = new Set(['import_declaration', 'function_declaration']);

const unary: Rule = (x, node) => {
  const operand = node.child('operand');
  if (node.has('&')) return expression.addressOf(x, operand);
  const value = x.of(operand);
  if (node.has('<-')) return x.out.load(value, ANY, node.start);
  return node.has('*') ? value : node.has('!') ? INERT : x.out.combine('derive', node.start, [value]);
};

const index = expression.subscript({ object: 'operand', keys: (node) => node.all('index') });
/** Slices share their elements at other positions, so positions are not told apart. */
const element: PlaceRule = (x, node) => {
  const place = index(x, node);
  return node.child('index')?.type === 'int_literal' ? { ...place, name: ANY } : place;
};

const inClause =
  (field: string): Part =>
  (node) =>
    node.children[0]?.child(field);
const conditionOf = ({ children: [head] }: SyntaxNode): SyntaxNode | undefined =>
  head?.type === 'for_clause' ? head.child('condition') : head?.field === 'body' ? undefined : head;
const forEach = statement.forEach({ collection: inClause('right'), bind: bindRange, body: 'body' });
const loop = statement.loop({
  first: inClause('initializer'),
  condition: conditionOf,
  step: inClause('update'),
  body: 'body',
  isEndless: (node) => !conditionOf(node),
});

const selection = statement.selection({
  first: 'initializer',
  subjects: (node) => node.all('value'),
  cases: (node) => node.children.filter(({ type }) => type.endsWith('_case')),
  test: (x, clause, subject) => {
    x.each([...clause.all('value'), ...clause.all('communication')]);
    x.declare(clause.parent!.child('alias')?.children[0], subject);
  },
  body: (clause) => clause.children.filter(({ field }) => !field),
  isDefault: ({ type }) => type === 'default_case',
  fallsThrough: (clause) => clause.find('statement_list')?.children.at(-1)?.type === 'fallthrough_statement',
  isBreakable: true,
});

const rules: FlowSyntax['rules'] = {
  'identifier type_identifier package_identifier': expression.variable,
  'selector_expression index_expression qualified_type': expression.read,
  call_expression: callOf,
  type_conversion_expression: conversionOf,
  composite_literal: (x, node) => literalOf(x, node.child('type'), node.child('body')),
  'interpreted_string_literal raw_string_literal': expression.text(),
  unary_expression: unary,
  binary_expression: expression.binary({ tests: '== != < <= > >=', second: '&& ||' }),
  'parenthesized_expression literal_element variadic_argument': expression.same(0),
  type_assertion_expression: expression.same('operand'),
  slice_expression: (x, node) => x.each(node.children)[0],
  'type_instantiation_expression generic_type': expression.same('type'),
  [`int_literal float_literal imaginary_literal rune_literal true false nil iota package_clause type_declaration
    fallthrough_statement slice_type array_type map_type channel_type pointer_type struct_type interface_type
    function_type`]: expression.inert,

  'function_declaration method_declaration func_literal': functionOf,
  import_spec: importOf,
  'var_spec const_spec': variablesOf,
  'short_var_declaration assignment_statement receive_statement': assignmentOf,
  send_statement: (x, node) => x.out.store(x.part(node, 'channel'), ANY, node.start, x.part(node, 'value')),
  defer_statement: deferred,

  [`statement_list expression_statement go_statement inc_statement dec_statement import_declaration import_spec_list
    var_declaration var_spec_list const_declaration`]: statement.statements,
  block: statement.block,
  return_statement: returnOf,
  break_statement: statement.jump('break', 0),
  continue_statement: statement.jump('continue', 0),
  goto_statement: statement.jump('goto', 0),
  labeled_statement: statement.labelled({ label: 'label', body: 1, takesGoto: true }),
  if_statement: statement.branch({
    first: 'initializer',
    condition: 'condition',
    then: 'consequence',
    otherwise: 'alternative',
  }),
  for_statement: (x, node, around) => (node.has('range_clause') ? forEach : loop)(x, node, around),
  'expression_switch_statement type_switch_statement select_statement': selection,
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    selector_expression: expression.member({ object: 'operand', name: 'field' }),
    qualified_type: expression.member({ object: 'package', name: 'name' }),
    index_expression: element,
  },
  targets: {
    'identifier package_identifier': target.toVariable,
    'selector_expression index_expression': target.toPlace,
    unary_expression: target.toPointee('operand'),
  },
  callees: {
    'identifier type_identifier': named,
    'selector_expression qualified_type': method(),
    'generic_type type_instantiation_expression': (x, node) => x.callee(node.children[0]!),
  },
  arguments: { variadic_argument: spreadArgument },
  textOf: (node) => (node?.type.endsWith('string_literal') ? stringOf(node) : undefined),
  unwrap: function unwrap(node): SyntaxNode {
    return node.type === 'parenthesized_expression' && node.children[0] ? unwrap(node.children[0]) : node;
  },
  isHoisted: ({ type }) => HOISTED.has(type),
  undeclared: 'outer',
  predeclared: ['_'],
};
