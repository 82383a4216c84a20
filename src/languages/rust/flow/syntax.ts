// How the shared lowering reads Rust. A borrow is the value itself, and `Option` and `Result` are objects of one member.
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import { method, named } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Part, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../extract/syntax';
import { callOf, structOf, tried } from './calls';
import { asyncBlockOf, closureOf, constantOf, functionOf, letOf, PATTERNS, typeOf } from './definitions';
import { macroDefinitionOf, macroOf, metavariableOf, outOfMacro } from './macros';

const OPERATORS = { tests: '== != < <= > >=', second: '&& ||' };
const label: Part = (node) => node.find('label');

const block: Rule = (x, node) => x.inBlock(() => x.all(node));
const labelledBlock = statement.withResult((x, node, { labels = [] }) => {
  let value = INERT;
  x.out.control.breakable(labels, false, () => (value = x.all(node)));
  return value;
}, label);

function leave(x: Lowering, { start }: SyntaxNode, value: Value, target: string | undefined): void {
  statement.giveResult(x, value, start, target);
  x.out.control.jump('break', target);
}

/** The grammar reads `break (a).b` as a call of `break`, so the whole expression is what it gives. */
function orBreak(rule: Rule): Rule {
  return (x, node, around) => {
    const value = rule(x, node, around) ?? INERT;
    const isWhole = node.parent!.start < node.start || node.parent!.type === 'expression_statement';
    const jump = isWhole && /^break\b\s*('\w+)?/.exec(node.text);
    return jump ? leave(x, node, value, jump[1]) : value;
  };
}

const unary: Rule = (x, node, around) => (node.has('*') ? x.part(node, 0) : expression.computed(x, node, around));

const rules: FlowSyntax['rules'] = {
  'identifier self': expression.variable,
  metavariable: metavariableOf,
  scoped_identifier: expression.read,
  'field_expression index_expression': orBreak(expression.read),
  'generic_type generic_function': expression.same(0),
  'type_identifier crate super primitive_type bracketed_type': ({ out }, { text, start }) => out.read(text, start),
  call_expression: orBreak(callOf),
  struct_expression: structOf,
  macro_invocation: macroOf,
  closure_expression: closureOf,
  async_block: asyncBlockOf,
  'string_literal raw_string_literal': expression.text(),
  array_expression: expression.collection({}),
  tuple_expression: expression.collection({}, () => true),
  'assignment_expression compound_assignment_expr': expression.assignment(OPERATORS),
  binary_expression: orBreak(expression.binary(OPERATORS)),
  unary_expression: unary,
  range_expression: expression.computed,
  reference_expression: (x, node) =>
    node.has('mutable_specifier') ? expression.addressOf(x, node.child('value')) : x.part(node, 'value'),
  'parenthesized_expression type_cast_expression else_clause unsafe_block const_block': expression.same(0),
  await_expression: orBreak(expression.awaited),
  try_expression: orBreak(tried),
  [`integer_literal float_literal boolean_literal char_literal unit_expression label attribute_item inner_attribute_item
    use_declaration extern_crate_declaration type_item associated_type function_signature_item foreign_mod_item
    empty_statement`]: expression.inert,

  function_item: functionOf,
  'const_item static_item': constantOf,
  'struct_item enum_item union_item impl_item trait_item mod_item': typeOf,
  macro_definition: macroDefinitionOf,
  'let_declaration let_condition': letOf,

  expression_statement: (x, node) => (node.has(';') ? void x.all(node) : x.all(node)),
  let_chain: statement.statements,
  block: (x, node, around) => (node.has('label') ? labelledBlock : block)(x, node, around),
  return_expression: (x, node) => {
    const value = x.part(node, 0);
    outOfMacro(x, value, node.start);
    x.out.return(value, node.start);
  },
  break_expression: (x, node) => leave(x, node, x.all(node), node.find('label')?.text),
  continue_expression: statement.jump('continue', label),
  if_expression: statement.branch({ condition: 'condition', then: 'consequence', otherwise: 'alternative' }),
  'while_expression loop_expression': statement.withResult(
    statement.loop({ condition: 'condition', body: 'body', isEndless: ({ type }) => type === 'loop_expression' }),
    label,
  ),
  for_expression: statement.withResult(
    statement.forEach({
      collection: 'value',
      bind: (x, node, collection) => x.declareFromHere(node.child('pattern'), x.element(collection, node.start)),
      body: 'body',
    }),
    label,
  ),
  match_expression: statement.selection({
    subjects: (node) => node.all('value'),
    cases: (node) => node.child('body')?.children.filter(({ type }) => type === 'match_arm') ?? [],
    test: (x, arm, subject) => {
      const pattern = arm.child('pattern');
      x.declare(
        pattern?.children.find(({ field }) => field !== 'condition'),
        subject,
      );
      x.of(pattern?.child('condition'));
    },
    body: (arm) => arm.all('value'),
    // The arms cover every value.
    isDefault: (arm) => arm.parent!.children.at(-1) === arm,
  }),
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    field_expression: expression.member({ object: 'value', name: 'field' }),
    scoped_identifier: expression.member({ object: 'path', name: 'name' }),
    // Elements move, and slices share them at other positions.
    index_expression: (x, node) => ({ object: x.each(node.children)[0]!, name: ANY, at: node.end }),
  },
  targets: {
    ...PATTERNS,
    'field_expression scoped_identifier index_expression': target.toPlace,
    metavariable: (x, node, value) => outOfMacro(x, value, node.start),
    unary_expression: target.toPointee(0),
    parenthesized_expression: target.toPart(0),
  },
  callees: {
    identifier: named,
    'field_expression scoped_identifier': method(),
    generic_function: (x, node) => x.callee(node.children[0]!),
  },
  textOf: (node) => (node?.type.endsWith('string_literal') ? stringOf(node) : undefined),
  specialName: ({ out }, { text }) => (text === 'None' ? out.literal() : undefined),
  undeclared: 'outer',
};
