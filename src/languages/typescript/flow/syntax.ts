// How the shared lowering reads TypeScript and JavaScript.
import { ANY } from '../../../facts/flow/ir';
import { method, named, spreadArgument } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import * as statement from '../../../facts/flow/lowering/statements';
import { holderAt, type FlowSyntax, type PlaceRule, type Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { maskedImport, stringOf, unwrap } from '../extract/syntax';
import { callOf, elementOf, invokeWith } from './calls';
import { classOf, enumOf, functionOf, objectOf, toMembers } from './definitions';
import { exportOf, importOf, isImported, moduleOf } from './modules';

/** The name of the protocol call that stands for a lookup by a computed key, whose `TypeError` quotes the key. */
export const COMPUTED_KEY = '[]';

const HOISTED = new Set(['function_declaration', 'generator_function_declaration', 'import_statement']);
const isEndless = (loop: SyntaxNode): boolean => /^\(?(true)?[);]?$/.test(loop.child('condition')?.text ?? '');
const hasNoHoles = (array: SyntaxNode): boolean =>
  array.parts.filter(({ type }) => type === ',').length <= array.children.length;

const OPERATORS: expression.Operators = {
  tests: '== === != !== < <= > >= instanceof in',
  either: '|| ??',
  second: '&&',
  operate: ({ out }, node, left) => {
    // A receiver of which nothing is known stands for whichever class has the method.
    if (node.has('instanceof')) out.protocol(out.newValue(), '[Symbol.hasInstance]', node.end, [left]);
    return undefined;
  },
};
const binary = expression.binary(OPERATORS);

/** A tag with type arguments, ``tag<T>`text` ``, parses as two comparisons. */
const binaryOrTag: Rule = (x, node, around) => {
  const [left, right] = [node.child('left'), node.child('right')];
  const isTag = node.has('>') && right?.type === 'template_string' && left?.child('operator')?.type === '<';
  return isTag ? invokeWith(x, left.child('left')!, right) : binary(x, node, around);
};

const unary: Rule = (x, node, around) =>
  (['!', 'typeof', 'void', 'delete'].some((operator) => node.has(operator)) ? expression.test : expression.computed)(
    x,
    node,
    around,
  );

const identifier: Rule = (x, node) => {
  const specifier = maskedImport(node);
  return specifier === undefined ? x.out.read(node.text, node.start) : moduleOf(x, specifier, node.start);
};

const index = expression.subscript({ object: 'object', keys: (node) => node.all('index'), keysAreNames: true });
const subscript: PlaceRule = (x, node) => {
  const place = index(x, node);
  if (place.key !== undefined) x.out.protocol(place.object, COMPUTED_KEY, place.at, [place.key]);
  return place;
};

const declaration: Rule = (x, node) => {
  const isVar = node.type === 'variable_declaration';
  const scope = isVar ? x.out.functionScope : x.out.scope;
  for (const declarator of node.children) {
    const [name, value] = [declarator.child('name'), declarator.child('value')];
    if (name && isVar && !value) scope.declare(name.text);
    else if (name) x.assign(name, x.of(value, { holder: holderAt(name) }), { scope, isImport: isImported(value) });
  }
};

const forEach = statement.forEach({
  collection: 'right',
  body: 'body',
  bind: (x, node, collection) => {
    const { out } = x;
    const kind = node.child('kind')?.type;
    const scope = kind === 'var' ? out.functionScope : kind ? out.scope : undefined;
    const at = node.child('operator')?.start ?? node.start;
    const iterator = node.has('await') ? out.protocol(collection, '[Symbol.asyncIterator]', at) : collection;
    // `in` gives keys, which are stored as elements are.
    const item = node.has('in') ? out.load(collection, ANY, at) : x.element(out.anyOf(collection, iterator), at);
    x.assign(node.child('left'), node.has('await') ? out.await(item) : item, { scope });
  },
});

const rules: FlowSyntax['rules'] = {
  'identifier shorthand_property_identifier': identifier,
  meta_property: expression.variable,
  'this super': expression.receiver,
  'member_expression subscript_expression': expression.read,
  'call_expression new_expression': callOf,
  'jsx_element jsx_self_closing_element': elementOf,
  'string template_string': expression.text('template_substitution'),
  object: objectOf,
  array: expression.collection({ spread_element: expression.spreadElements }, hasNoHoles),
  'assignment_expression augmented_assignment_expression': expression.assignment(OPERATORS, (left) =>
    holderAt(left.child('property') ?? left),
  ),
  binary_expression: binaryOrTag,
  'unary_expression update_expression': unary,
  [`parenthesized_expression non_null_expression satisfies_expression as_expression instantiation_expression
    jsx_expression spread_element`]: expression.same(0),
  type_assertion: expression.same(1),
  sequence_expression: statement.sequence,
  await_expression: expression.awaited,
  yield_expression: expression.yielded('*', 'call_expression'),
  [`number true false null undefined regex jsx_text interface_declaration type_alias_declaration function_signature
    ambient_declaration import_alias`]: expression.inert,

  'arrow_function function_expression generator_function': (x, node, { holder }) => functionOf(x, node, holder).value,
  'function_declaration generator_function_declaration': (x, node) =>
    x.declare(node.child('name'), functionOf(x, node).value),
  class: (x, node, { holder }) => classOf(x, node, holder),
  'class_declaration abstract_class_declaration': (x, node) => x.declare(node.child('name'), classOf(x, node)),
  enum_declaration: enumOf,
  'lexical_declaration variable_declaration': declaration,
  import_statement: importOf,
  export_statement: exportOf,
  'internal_module module': (x, node) => void x.out.inScope('shared', () => x.all(node.child('body') ?? node)),

  'expression_statement else_clause finally_clause': statement.statements,
  statement_block: statement.block,
  return_statement: statement.returned,
  throw_statement: statement.thrown(),
  break_statement: statement.jump('break', 'label'),
  continue_statement: statement.jump('continue', 'label'),
  labeled_statement: statement.labelled({ label: 'label', body: 'body' }),
  'if_statement ternary_expression': statement.branch({
    condition: 'condition',
    then: 'consequence',
    otherwise: 'alternative',
  }),
  'while_statement for_statement': statement.loop({
    first: 'initializer',
    condition: 'condition',
    body: 'body',
    step: 'increment',
    isEndless,
  }),
  do_statement: statement.loop({ body: 'body', step: 'condition' }),
  for_in_statement: forEach,
  switch_statement: statement.selection({
    subjects: (node) => node.all('value'),
    cases: (node) => node.child('body')?.children ?? [],
    test: (x, clause) => x.part(clause, 'value'),
    body: (clause) => clause.all('body'),
    isDefault: ({ type }) => type === 'switch_default',
    fallsThrough: () => true,
    isBreakable: true,
    sharesScope: true,
  }),
  try_statement: statement.attempt({
    body: 'body',
    handlers: (node) => node.all('handler'),
    variable: 'parameter',
    handlerBody: 'body',
    cleanup: 'finalizer',
  }),
  with_statement: (x, node) => {
    x.out.call({ at: node.start, name: 'with', args: [{ value: x.part(node, 'object') }], form: 'eval' });
    x.part(node, 'body');
  },
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    member_expression: expression.member({ object: 'object', name: 'property' }),
    subscript_expression: subscript,
  },
  targets: {
    'identifier shorthand_property_identifier_pattern': target.toVariable,
    'member_expression subscript_expression': target.toPlace,
    object_pattern: toMembers,
    array_pattern: target.toPositions(({ type }) => type === 'rest_pattern'),
    'assignment_pattern object_assignment_pattern': target.withDefault({ target: 'left', fallback: 'right' }),
    rest_pattern: target.toRest,
  },
  callees: {
    identifier: named,
    'member_expression subscript_expression': method((node) => node.child('object')?.type === 'super'),
    super: (x, { start }) => ({
      at: start,
      name: 'super',
      callee: x.out.read('super', start),
      receiver: x.self,
      form: 'super',
    }),
    sequence_expression: (x, { children }) => {
      x.each(children.slice(0, -1));
      return x.callee(children.at(-1)!);
    },
  },
  arguments: { spread_element: spreadArgument },
  textOf: stringOf,
  unwrap,
  isHoisted: (node) => HOISTED.has((node.child('declaration') ?? node).type),
  undeclared: 'global',
  // What is put into these is exported, which the graph knows.
  predeclared: ['module', 'exports'],
  iterator: '[Symbol.iterator]',
};
