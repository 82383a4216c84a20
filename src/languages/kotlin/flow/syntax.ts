// How the shared lowering reads Kotlin, from the mended tree (../extract/parse).
import { ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import * as expression from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { after, branchesOf, lastNameOf, OPERATOR_FUNCTIONS, stringOf, UNARY_FUNCTIONS } from '../extract/syntax';
import { callOf, indexOf, infixOf, operate, referenceOf, subscriptOf } from './calls';
import { basesRule, classOf, objectOf } from './classes';
import { anonymousOf, functionOf, lambdaOf, returnOf } from './functions';
import {
  jump,
  localDeclarationOf,
  place,
  property,
  runOperator,
  toComponents,
  toName,
  toProperty,
  variable,
} from './names';
import { assignToDelegate, delegateOf, topLevelProperty } from './properties';

const CATCHES_ALL = /^(?:Throwable|(?:Runtime)?Exception|Error)$/;

const targetOf = (node: SyntaxNode): SyntaxNode | undefined =>
  node.find('variable_declaration') ?? node.find('multi_variable_declaration');
const loopBody = (node: SyntaxNode): SyntaxNode | undefined =>
  node.children.find(({ field, type }) => !field && type !== 'label');

/** A local `val` or `var`, or the subject of a `when` that has a name. */
function declareLocal(x: Lowering, node: SyntaxNode): Value {
  const declared = targetOf(node);
  const value = x.of(after(node, '=') ?? node.find('property_delegate'));
  const type = lastNameOf(after(declared, ':'));
  x.declareFromHere(declared, type ? x.typed(type, value) : value);
  return value;
}

const binary: Rule = (x, node) => {
  const { type: symbol, start } = node.child('operator') ?? node;
  const left = x.part(node, 'left');
  if (symbol === '&&' || symbol === '||') return void x.maybe(node.child('right'));
  if (symbol === '?:') return x.out.anyOf(left, x.maybe(node.child('right')));
  const right = x.part(node, 'right');
  if (OPERATOR_FUNCTIONS[symbol]) return operate(x, node, symbol, left, right);
  if (node.type === 'in_expression') runOperator(x, right, 'contains', start, [left]);
  else if (symbol === '==' || symbol === '!=') x.out.protocol(left, 'equals', start, [right]);
  else if (/^[<>]/.test(symbol)) runOperator(x, left, 'compareTo', start, [right]);
  return INERT;
};

const unary: Rule = (x, node, around) => {
  const { type: symbol, start } = node.child('operator') ?? node;
  const value = x.part(node, 'argument', around);
  const name = UNARY_FUNCTIONS[symbol];
  if (!name) return value;
  const derived = symbol === '!' ? INERT : x.out.combine('derive', start, [value]);
  return x.out.anyOf(derived, runOperator(x, value, name, start, []));
};

const assignment: Rule = (x, node) => {
  const { out } = x;
  const [left, operator] = [node.child('left'), node.child('operator') ?? node];
  const symbol = operator.type.slice(0, -1);
  if (left?.type === 'index_expression') {
    const { object, keys, name, key, at } = subscriptOf(x, left);
    const given = x.part(node, 'right');
    const value = symbol ? operate(x, node, symbol, x.of(left), given) : given;
    out.store(out.ifBound(object, operator.start, Bound.Nothing), name, at + 1, value, { key });
    return void runOperator(x, object, 'set', operator.start, [...keys, value]);
  }
  if (!symbol) return assign(x, left, x.part(node, 'right'));
  const [old, given] = [x.of(left), x.part(node, 'right')];
  // On a `val`, `+=` adds an element or a collection of them in place.
  if (symbol === '+' && left && !localDeclarationOf(left)?.has('var')) {
    out.store(old, ANY, node.end, given);
    out.emit({ kind: 'absorb', at: operator.start, from: given, to: old });
  }
  return assign(x, left, operate(x, node, symbol, old, given));
};

/** A local variable with a delegate has no setter, so each assignment tells the delegate. */
function assign(x: Lowering, left: SyntaxNode | undefined, value: Value): void {
  const delegate = left && localDeclarationOf(left)?.find('property_delegate');
  if (delegate) assignToDelegate(x, delegate, value);
  x.assign(left, value);
}

/** The value of a block is that of its last statement. A `try` gets it through a variable. */
const block: Rule = (x, node) => {
  const value = x.inBlock(() => x.all(node));
  if (node.parent?.type === 'try_expression' || node.parent?.type === 'catch_block')
    statement.giveResult(x, value, node.end);
  return value;
};

const attempt = statement.attempt({
  body: 0,
  handlers: ({ children }) => children.filter(({ type }) => type === 'catch_block'),
  classes: (clause) => {
    const name = lastNameOf(after(clause, ':'))?.text;
    return !name || CATCHES_ALL.test(name) ? [] : [name];
  },
  variable: (clause) => clause.find('identifier'),
  handlerBody: (clause) => clause.find('block'),
  cleanup: (node) => node.find('finally_block'),
});

/** A loop's label is a part of the loop's own node. */
function labelled(rule: Rule): Rule {
  return (x, node) => {
    const label = node.find('label')?.text.slice(0, -1);
    return rule(x, node, { labels: label ? [label] : undefined });
  };
}

const rules: FlowSyntax['rules'] = {
  identifier: variable,
  // `this@Outer` is among the objects whose members have bare names.
  'this_expression super_expression': (x, node) => (node.has('identifier') ? x.out.implicitSelf : x.self),
  navigation_expression: (x, node, around) => (node.has('::') ? referenceOf : property)(x, node, around),
  callable_reference: referenceOf,
  index_expression: indexOf,
  call_expression: callOf,
  infix_expression: infixOf,
  lambda_literal: lambdaOf,
  anonymous_function: anonymousOf,
  object_literal: objectOf,
  'string_literal multiline_string_literal': expression.text('interpolation'),
  collection_literal: expression.collection({}),
  assignment,
  'binary_expression range_expression in_expression': binary,
  unary_expression: unary,
  is_expression: (x, node) => void x.part(node, 'left'),
  as_expression: (x, node) => x.typed(lastNameOf(node.child('right')), x.part(node, 'left')),
  'parenthesized_expression spread_expression': expression.same(0),
  annotated_expression: expression.same(-1),
  labeled_expression: (x, node) => (jump(x, node) ? INERT : x.part(node, -1)),
  [`number_literal float_literal character_literal package_header import file_annotation type_alias annotation modifiers user_type
    nullable_type function_type type_test`]: expression.inert,

  'class_declaration object_declaration companion_object': classOf,
  delegation_specifiers: basesRule,
  function_declaration: functionOf,
  property_declaration: (x, node) =>
    void (node.parent?.type === 'source_file' ? topLevelProperty : declareLocal)(x, node),
  property_delegate: delegateOf,
  when_subject: (x, node) => (node.has('val') ? declareLocal(x, node) : x.part(node, -1)),

  block,
  return_expression: returnOf,
  throw_expression: statement.thrown((error) =>
    error.type === 'call_expression' ? lastNameOf(error.children[0])?.text.match(/^\p{Lu}.*/u)?.[0] : undefined,
  ),
  if_expression: statement.branch({
    condition: 'condition',
    then: (node) => branchesOf(node).then,
    otherwise: (node) => branchesOf(node).otherwise,
  }),
  when_expression: statement.selection({
    subjects: ({ children }) => children.filter(({ type }) => type === 'when_subject'),
    cases: ({ children }) => children.filter(({ type }) => type === 'when_entry'),
    test: (x, entry) => void x.each(entry.all('condition')),
    body: (entry) => entry.children.filter(({ field }) => !field),
    isDefault: (entry) => entry.has('else'),
  }),
  try_expression: statement.withResult(attempt),
  while_statement: labelled(
    statement.loop({
      condition: 'condition',
      body: loopBody,
      isEndless: (node) => node.child('condition')?.text === 'true',
    }),
  ),
  // The condition sees the variables of the body.
  do_while_statement: labelled((x, node, { labels }) =>
    x.inBlock(() => {
      const body = loopBody(node);
      x.out.control.loop(
        { body: () => void (body?.type === 'block' ? x.all(body) : x.of(body)), step: () => x.run(node, 'condition') },
        labels,
      );
    }),
  ),
  for_statement: labelled(
    statement.forEach({
      collection: (node) => after(node, 'in'),
      bind: (x, node, collection) =>
        x.declareFromHere(targetOf(node), x.element(collection, (node.find('in') ?? node).start)),
      body: (node) => after(node, ')'),
    }),
  ),
};

export const syntax: FlowSyntax = {
  rules,
  places: { navigation_expression: place },
  targets: {
    identifier: toName,
    variable_declaration: target.toPart((node) => node.find('identifier')),
    multi_variable_declaration: toComponents,
    navigation_expression: toProperty,
    'parenthesized_expression annotated_expression': target.toPart(-1),
  },
  callees: {},
  textOf: stringOf,
  undeclared: 'member',
  iterator: 'iterator',
};
