// How the shared lowering reads Java.
import { ANY, type Value } from '../../../facts/flow/ir';
import { named } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../extract/syntax';
import { callOf, constructorCallOf, referenceOf, typeNameOf } from './calls';
import { classOf, creationOf, lambdaOf } from './definitions';

const CATCHES_ALL = /^(Throwable|(Runtime)?Exception|Error)$/;
const OPERATORS = { tests: '== != < <= > >=', second: '&& ||' };

const isEndless = (loop: SyntaxNode): boolean => /^(\(true\))?$/.test(loop.child('condition')?.text ?? '');
const lastChild = ({ children }: SyntaxNode): SyntaxNode | undefined => children.at(-1);

/** A local variable, or a resource of a `try`. */
const variables: Rule = (x, node) => {
  const type = typeNameOf(node.child('type'));
  for (const declarator of node.child('name') ? [node] : node.all('declarator')) {
    const value = x.part(declarator, 'value');
    x.declareFromHere(declarator.child('name'), type ? x.typed(type, value) : value);
  }
};

/** What a pattern binds may be in scope after the statement that has it, so it is declared for the whole function. */
function match(x: Lowering, pattern: SyntaxNode | undefined, subject: Value): void {
  if (!pattern) return;
  if (pattern.type === 'record_pattern') {
    const part = x.out.load(subject, ANY, pattern.end);
    for (const each of lastChild(pattern)?.children ?? []) match(x, each, part);
  } else if (pattern.type === 'pattern') {
    match(x, pattern.children[0], subject);
  } else if (/^(type_pattern|record_pattern_component|identifier)$/.test(pattern.type)) {
    x.assign(lastChild(pattern) ?? pattern, subject, { scope: x.out.functionScope });
  }
}

const selection = statement.selection({
  subjects: (node) => node.all('condition'),
  cases: (node) => node.child('body')?.children ?? [],
  test: (x, clause, subject) => {
    for (const part of clause.children.flatMap((each) => (each.type === 'switch_label' ? each.children : [])))
      if (part.type === 'pattern') match(x, part, subject);
      else x.of(part);
  },
  body: (clause) => clause.children.filter(({ type }) => type !== 'switch_label'),
  isDefault: (clause) => clause.children.some((label) => label.type === 'switch_label' && label.has('default')),
  fallsThrough: ({ type }) => type !== 'switch_rule',
  isBreakable: true,
  sharesScope: true,
});

const attempt = statement.attempt({
  body: (node) => node.child('resources') ?? node.child('body'),
  handlers: (node) => node.children.filter(({ type }) => type === 'catch_clause'),
  classes: (clause) => {
    const names = clause.children[0]?.find('catch_type')?.children.map((type) => typeNameOf(type)?.text ?? '') ?? [];
    return names.some((name) => CATCHES_ALL.test(name)) ? [] : names;
  },
  variable: (clause) => clause.children[0]?.child('name'),
  handlerBody: 'body',
  cleanup: (node) => node.find('finally_clause'),
});

const rules: FlowSyntax['rules'] = {
  identifier: expression.variable,
  'this super': expression.receiver,
  // `Outer.this` is among the objects whose members have bare names.
  field_access: (x, node, around) =>
    node.child('field')?.type === 'this' ? x.out.implicitSelf : expression.read(x, node, around),
  array_access: expression.read,
  method_invocation: callOf,
  object_creation_expression: creationOf,
  explicit_constructor_invocation: constructorCallOf,
  method_reference: referenceOf,
  lambda_expression: lambdaOf,
  string_literal: expression.text(),
  array_initializer: expression.collection({}),
  array_creation_expression: (x, node) => (node.child('value') ? x.part(node, 'value') : x.out.literal()),
  assignment_expression: expression.assignment(OPERATORS),
  binary_expression: expression.binary(OPERATORS),
  'unary_expression update_expression': (x, node, around) =>
    (node.has('!') ? expression.test : expression.computed)(x, node, around),
  instanceof_expression: (x, node) => match(x, node.child('name') ?? node.child('pattern'), x.part(node, 'left')),
  'parenthesized_expression expression_statement': expression.same(0),
  cast_expression: expression.same('value'),
  [`decimal_integer_literal hex_integer_literal octal_integer_literal binary_integer_literal decimal_floating_point_literal
    hex_floating_point_literal character_literal true false null_literal class_literal package_declaration import_declaration
    module_declaration annotation_type_declaration`]: expression.inert,

  'class_declaration record_declaration enum_declaration interface_declaration': classOf,
  'local_variable_declaration resource': variables,

  'block constructor_body': statement.block,
  'finally_clause synchronized_statement static_initializer': statement.statements,
  resource_specification: (x, node) => void x.inBlock(() => x.each([...node.children, ...node.parent!.all('body')])),
  return_statement: statement.returned,
  throw_statement: statement.thrown((error) => typeNameOf(error.child('type'))?.text),
  assert_statement: (x, node) => {
    x.part(node, 0);
    x.out.control.maybe(() => x.out.throw(x.part(node, 1), node.start, ['AssertionError']));
  },
  break_statement: statement.jump('break', 0),
  continue_statement: statement.jump('continue', 0),
  yield_statement: (x, node) => statement.giveResult(x, x.part(node, 0), node.start),
  labeled_statement: statement.labelled({ label: 0, body: 1 }),
  'if_statement ternary_expression': statement.branch({
    condition: 'condition',
    then: 'consequence',
    otherwise: 'alternative',
  }),
  'while_statement for_statement': statement.loop({
    first: 'init',
    condition: 'condition',
    body: 'body',
    step: 'update',
    isEndless,
  }),
  do_statement: statement.loop({ body: 'body', step: 'condition' }),
  enhanced_for_statement: statement.forEach({
    collection: 'value',
    bind: (x, node, collection) => x.declareFromHere(node.child('name'), x.element(collection, node.start)),
    body: 'body',
  }),
  switch_expression: (x, node, around) =>
    (node.text.includes('yield') ? statement.withResult(selection) : selection)(x, node, around),
  'try_statement try_with_resources_statement': attempt,
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    field_access: expression.member({ object: 'object', name: 'field' }),
    array_access: expression.subscript({ object: 'array', keys: (node) => node.all('index') }),
  },
  targets: {
    identifier: target.toVariable,
    'field_access array_access': target.toPlace,
    parenthesized_expression: target.toPart(0),
  },
  callees: { identifier: named },
  textOf: (node) => (node?.type === 'string_literal' ? stringOf(node) : undefined),
  undeclared: 'member',
  iterator: 'iterator',
};
