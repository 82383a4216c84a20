// How the shared lowering reads C#.
import { ANY, Bound, INERT } from '../../../facts/flow/ir';
import { method, named } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Part, PlaceRule, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf } from '../extract/syntax';
import { INDEXER } from '../names';
import {
  anonymousOf,
  argumentOf,
  callOf,
  copyOf,
  creationOf,
  noteQueryCondition,
  queryOf,
  simpleNameOf,
} from './calls';
import { classOf, lambdaOf, localFunctionOf, nameInPart } from './definitions';
import { match, toTuple, variablesOf } from './patterns';

/** Members of a pair, a task or a nullable value that give what it holds, which is taken for the object itself. */
const HOLDERS = /^(Key|Value|Result)$/;
const STRINGS = /^(verbatim_|raw_)?string_literal$/;
const isStatement = ({ type }: SyntaxNode): boolean =>
  type.endsWith('_statement') || type === 'block' || type.startsWith('preproc');
const isEndless = (loop: SyntaxNode): boolean => /^(true)?$/.test(loop.child('condition')?.text ?? '');

const OPERATORS: expression.Operators = {
  tests: '== != < <= > >=',
  either: '??',
  second: '&& ||',
  // `+=` also adds a handler to an event.
  operate: (x, node, left, right) => {
    if (node.has('+=')) return x.out.anyOf(left, right, x.out.combine('derive', node.start, [left, right]));
    if (/^(?:[=!<>]=|[<>])$/.test(node.child('operator')?.type ?? '')) noteQueryCondition(x, node, [left, right]);
    return undefined;
  },
};

/** In `a?.b`, the object and the name are in two nodes. */
const objectOf: Part = (node) => node.child('expression') ?? node.child('condition');
const member = expression.member({
  object: objectOf,
  name: (node) => simpleNameOf((node.find('member_binding_expression') ?? node).child('name')),
});
const element = expression.subscript({
  object: objectOf,
  keys: (node) =>
    (node.child('subscript') ?? node.children.at(-1))?.children.flatMap(({ children }) => children.slice(-1)) ?? [],
});
const isElement = (node: SyntaxNode): boolean =>
  node.type === 'element_access_expression' || node.has('element_binding_expression');
const place: PlaceRule = (x, node) => {
  if (!isElement(node)) return member(x, node);
  // Removing from a list moves its elements, so positions are not told apart.
  const found = element(x, node);
  return /^\d+$/.test(found.name) ? { ...found, name: ANY } : found;
};

const read: Rule = (x, node) => {
  const { out } = x;
  const { object, name, at, key } = x.place(node);
  const value = out.load(object, /^Item\d$/.test(name) ? ANY : name, at, { key });
  if (isElement(node)) return out.anyOf(value, out.protocol(object, INDEXER, at, [key ?? out.text(name)]));
  return HOLDERS.test(name) ? out.anyOf(value, out.ifBound(object, at, Bound.Nothing)) : value;
};

const assignment = expression.assignment(OPERATORS);
/** Between two tuples, each part goes to its own target. */
const assignmentOf: Rule = (x, node, around) => {
  const [left, right] = [node.child('left'), node.child('right')];
  if (left?.type !== 'tuple_expression' || right?.type !== 'tuple_expression') return assignment(x, node, around);
  x.each(right.children).forEach((value, index) => x.assign(left.children[index], value));
};

const unary: Rule = (x, node, around) => {
  if (node.parts[0]?.type === '!') return expression.test(x, node, around);
  if (node.has('&')) return expression.addressOf(x, node.children[0]);
  return node.has('!') || node.has('*') ? x.part(node, 0) : expression.computed(x, node, around);
};

const selection = statement.selection({
  subjects: (node) => node.children.slice(0, 1),
  cases: (node) => node.child('body')?.children ?? node.children.slice(1),
  test: (x, clause, subject) => {
    const tests =
      clause.type === 'switch_section'
        ? clause.children.filter((each) => !isStatement(each))
        : clause.children.slice(0, -1);
    for (const each of tests) match(x, each, subject);
  },
  body: (clause) =>
    clause.type === 'switch_section' ? clause.children.filter(isStatement) : clause.children.slice(-1),
  isDefault: (clause) => clause.has('default'),
  fallsThrough: ({ type }) => type === 'switch_section',
  isBreakable: true,
  sharesScope: true,
});

/** `goto case` may lead to any section, so the statement is taken for a loop. */
const switchOf: Rule = (x, node, around) =>
  /\bgoto (case|default)\b/.test(node.text)
    ? x.out.control.loop({ body: () => selection(x, node, around) }, ['<switch>'])
    : selection(x, node, around);

const rules: FlowSyntax['rules'] = {
  identifier: expression.variable,
  generic_name: expression.same(0),
  predefined_type: ({ out }, { text, start }) => out.read(text, start),
  'this base': expression.receiver,
  'member_access_expression element_access_expression conditional_access_expression': read,
  invocation_expression: callOf,
  'object_creation_expression implicit_object_creation_expression': creationOf,
  anonymous_object_creation_expression: anonymousOf,
  with_expression: copyOf,
  query_expression: queryOf,
  'lambda_expression anonymous_method_expression': lambdaOf,
  'string_literal verbatim_string_literal raw_string_literal interpolated_string_expression':
    expression.text('interpolation'),
  interpolation: expression.same(1),
  'initializer_expression element_binding_expression collection_expression': expression.collection({}),
  'array_creation_expression implicit_array_creation_expression stackalloc_expression': (x, node) =>
    x.out.anyOf(x.out.literal(), x.of(node.find('initializer_expression'))),
  // The elements of a tuple have names as well as positions, and only the linker knows those.
  tuple_expression: expression.collection({}),
  range_expression: (x, node) =>
    node.parts[0]?.type === '..' ? x.out.load(x.part(node, 0), ANY, node.start) : void x.each(node.children),
  assignment_expression: assignmentOf,
  binary_expression: expression.binary(OPERATORS),
  'prefix_unary_expression postfix_unary_expression': unary,
  is_pattern_expression: (x, node) => match(x, node.child('pattern'), x.part(node, 'expression')),
  is_expression: (x, node) => void x.part(node, 0),
  'parenthesized_expression checked_expression as_expression arrow_expression_clause': expression.same(0),
  argument: (x, node) => x.of(node.parts.at(-1)),
  cast_expression: expression.same('value'),
  ref_expression: (x, node) => expression.addressOf(x, node.children[0]),
  await_expression: expression.awaited,
  [`integer_literal real_literal character_literal boolean_literal null_literal typeof_expression sizeof_expression
    default_expression using_directive extern_alias_directive global_attribute attribute_list delegate_declaration
    enum_declaration file_scoped_namespace_declaration`]: expression.inert,

  'class_declaration struct_declaration record_declaration interface_declaration': classOf,
  namespace_declaration: (x, node) => void x.all(node.child('body')),
  local_function_statement: localFunctionOf,
  variable_declaration: variablesOf,

  [`expression_statement global_statement local_declaration_statement finally_clause lock_statement checked_statement
    unsafe_statement`]: statement.statements,
  'block using_statement fixed_statement': statement.block,
  return_statement: (x, node) =>
    x.out.return(x.of(node.parts.at(-2)?.type === 'this' ? node.parts.at(-2) : node.children[0]), node.start),
  'throw_statement throw_expression': statement.thrown((error) => simpleNameOf(error.child('type'))?.text),
  yield_statement: (x, node) =>
    node.has('break') ? x.out.return(INERT, node.start) : void x.out.yield(x.part(node, 0), node.start),
  break_statement: statement.jump('break'),
  continue_statement: statement.jump('continue'),
  goto_statement: ({ out: { control } }, node) =>
    node.has('case') || node.has('default')
      ? control.jump('continue', '<switch>')
      : control.goTo(node.children[0]?.text ?? ''),
  labeled_statement: statement.labelled({ label: 0, body: 1, takesGoto: true }),
  'if_statement conditional_expression': statement.branch({
    condition: 'condition',
    then: 'consequence',
    otherwise: 'alternative',
  }),
  'while_statement for_statement': statement.loop({
    first: 'initializer',
    condition: 'condition',
    body: 'body',
    step: 'update',
    isEndless,
  }),
  do_statement: statement.loop({ body: 'body', step: 'condition' }),
  foreach_statement: statement.forEach({
    collection: 'right',
    bind: (x, node, collection) => x.declareFromHere(node.child('left'), x.element(collection, node.start)),
    body: 'body',
  }),
  'switch_statement switch_expression': switchOf,
  // Any of the branches may be compiled.
  'preproc_if preproc_elif': (x, node) =>
    x.out.control.either(
      () => x.each(node.children.filter(({ field }) => !field)),
      () => x.part(node, 'alternative'),
    ),
  try_statement: statement.attempt({
    body: 'body',
    handlers: (node) => node.children.filter(({ type }) => type === 'catch_clause'),
    classes: (clause) => {
      const name = simpleNameOf(clause.find('catch_declaration')?.child('type'))?.text;
      return !name || name === 'Exception' || clause.has('catch_filter_clause') ? [] : [name];
    },
    variable: (clause) => clause.find('catch_declaration')?.child('name'),
    handlerBody: (clause) => clause,
    cleanup: (node) => node.find('finally_clause'),
  }),
  catch_clause: (x, node) => {
    // A filter may decline the error.
    if (node.has('catch_filter_clause')) x.out.emit({ kind: 'copy', from: x.caught, to: x.out.control.handler });
    x.each(node.children.filter(({ type }) => type !== 'catch_declaration'));
  },
};

export const syntax: FlowSyntax = {
  rules,
  places: { 'member_access_expression element_access_expression conditional_access_expression': place },
  targets: {
    'identifier implicit_parameter': target.toVariable,
    'member_access_expression conditional_access_expression': target.toPlace,
    element_access_expression: (x, node, value) => {
      const { object, name, at, key } = x.place(node);
      x.out.store(object, name, at, value, { key });
      x.out.protocol(object, INDEXER, at, [key ?? x.out.text(name), value]);
    },
    'tuple_expression tuple_pattern parenthesized_variable_designation': toTuple,
    declaration_expression: (x, node, value) => x.assign(node.children.at(-1), value, { scope: x.out.functionScope }),
    'argument parenthesized_expression postfix_unary_expression': target.toPart(-1),
    prefix_unary_expression: target.toPointee(0),
    'this invocation_expression': target.toPointee((node) => node),
  },
  callees: {
    identifier: named,
    generic_name: (x, node) => x.callee(node.children[0]!),
    'member_access_expression conditional_access_expression': method((node) => node.has('base')),
  },
  arguments: { argument: argumentOf },
  textOf: (node) => (node && STRINGS.test(node.type) ? stringOf(node) : undefined),
  specialName: nameInPart,
  isHoisted: (node) =>
    node.type === 'local_function_statement' ||
    (node.type === 'global_statement' && node.has('local_function_statement')),
  undeclared: 'member',
  predeclared: ['_'],
  iterator: 'GetEnumerator',
};
