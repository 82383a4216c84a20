// How the shared lowering reads PHP.
import { ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import { evaluate } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, PlaceRule, Rule, TargetRule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { isName, lastPartOf, variableIn, operandsOfConcatenation, textOf } from '../extract/syntax';
import { argumentOf, callableIn, callConstruct, classIn, creationOf, functionCall, methodCall } from './calls';
import { backingOf, classOf, closureOf, constantOf, namedFunction, namedValue } from './definitions';
import * as variable from './variables';

const CATCHES_ALL = /^(?:Throwable|Exception|Error)$/;
const IS_LEFT_BY_BREAK = /^(?:for|foreach|while|do|switch)_statement$/;
const PROPERTIES = 'member_access_expression nullsafe_member_access_expression';
const MAX_POSITIONS = 8;

const OPERATORS: expression.Operators = {
  tests: '== === != <> !== < <= > >= <=> instanceof xor',
  either: '??',
  // `+` also joins arrays.
  operate: ({ out }, node, left, right) =>
    node.has('+') || node.has('+=') ? out.combine('spread', node.start, [left, right]) : undefined,
};
const arithmetic = expression.binary(OPERATORS);

const binary: Rule = (x, node, around) => {
  const operator = node.child('operator');
  if (operator?.type === '.') return x.out.combine('derive', operator.start, x.each(operandsOfConcatenation(node)));
  // The parser is not shown the `>` of a pipe.
  if (operator && x.out.tree.text.startsWith('|>', operator.start)) {
    const args = [{ value: x.part(node, 'left') }];
    return x.out.call({ at: operator.start, name: '', callee: x.part(node, 'right'), args });
  }
  if (!/^(?:&&|\|\||and|or)$/.test(operator?.type ?? '')) return arithmetic(x, node, around);
  x.part(node, 'left');
  x.maybe(node.child('right'));
  return INERT;
};

const plainAssignment = expression.assignment(OPERATORS);

/** A superglobal is replaced for all code, and not only for the rest of this function. */
const assignment: Rule = (x, node, around) => {
  const left = node.child('left');
  if (left?.type !== 'variable_name' || variable.isOrdinary(left)) return plainAssignment(x, node, around);
  const value = x.part(node, 'right');
  x.out.store(x.of(left), ANY, left.end, value);
  return value;
};

const holesIn = (x: Lowering, node: SyntaxNode): Value[] =>
  x.each(
    (node.child('value') ?? node).children.filter(({ type }) => !/^(?:string_|escape_|nowdoc_|heredoc_)/.test(type)),
  );

const text: Rule = (x, node) => {
  const plain = textOf(node);
  return plain === undefined ? x.out.combine('derive', node.start, holesIn(x, node)) : x.out.text(plain);
};

const array: Rule = (x, node) => {
  const { out } = x;
  const made = out.literal();
  const items = node.children;
  const isList = items.every(({ children }) => children.length === 1 && children[0]!.type !== 'variadic_unpacking');
  const values = items.map((item, position) => {
    const [first, second] = item.children;
    if (second) expression.entry({ key: 0, value: 1 })(x, item, made);
    else if (first?.type === 'variadic_unpacking') expression.spreadElements(x, first, made);
    else {
      const value = x.of(first);
      out.store(made, isList && items.length <= MAX_POSITIONS ? `${position}` : ANY, item.end, value, {
        isFresh: true,
      });
      return value;
    }
    return INERT;
  });
  const callable = isList ? callableIn(x, node, values[0] ?? INERT) : INERT;
  return callable === INERT ? made : out.anyOf(made, callable);
};

const cast: Rule = (x, node) => {
  const { out } = x;
  const [type, value] = [node.child('type')?.text.toLowerCase() ?? '', x.part(node, 'value')];
  if (type.startsWith('bool')) return INERT;
  if (type !== 'array' && type !== 'object') return out.combine('derive', node.start, [value]);
  // Any other value becomes an array's only element.
  return out.anyOf(value, expression.tupleOf(x, [value], node.start));
};

/** Whether a node is in a hook of the property with this name. */
function isInHookOf(name: string, node: SyntaxNode | undefined): boolean {
  if (!node || node.type === 'method_declaration') return false;
  if (node.type !== 'property_hook_list') return isInHookOf(name, node.parent);
  return variableIn((node.parent!.find('property_element') ?? node.parent!).child('name')) === name;
}

const property: PlaceRule = (x, node) => {
  const [object, name] = [x.part(node, 'object'), node.child('name')];
  if (name?.type !== 'name') return { object, name: ANY, at: node.end, key: x.of(name), isAttribute: true };
  if (node.child('object')?.text === '$this' && isInHookOf(name.text, node))
    return { object, name: backingOf(name.text), at: node.end };
  return { object, name: name.text, at: name.start, isAttribute: true };
};

/** `Cart::$count` and `Cart::LIMIT`. */
const ofClass: PlaceRule = (x, node) => {
  const [scope, written] = node.children;
  const object = classIn(x, scope);
  const name = written?.type === 'variable_name' ? written.children[0] : written;
  if (name?.type === 'name' && !name.children.length) return { object, name: name.text, at: name.start };
  return { object, name: ANY, at: node.end, key: x.out.anyOf(...x.each(name?.children ?? [])) };
};

const subscript = expression.subscript({ object: 0, keys: (node) => node.children.slice(1) });

const readEntry: Rule = (x, node) => {
  const { out } = x;
  const { object, name, at, key } = x.place(node);
  return out.anyOf(out.load(object, name, at, { key }), out.protocol(object, 'offsetGet', at, [key ?? out.text(name)]));
};

const toProperty: TargetRule = (x, node, value) => {
  const { out } = x;
  const { object, name, at, key } = x.place(node);
  out.store(object, name, at, value, { key });
  const args = [{ value: key ?? out.text(name) }, { value }];
  out.call({ at, name: '__set', receiver: object, args, form: 'protocol', when: Bound.Nothing });
};

/** `break 2` names a statement by how far out it is, so each such statement has its offset as a label. */
const labelled =
  (rule: Rule): Rule =>
  (x, node) =>
    rule(x, node, { labels: [`${node.start}`] });

const jump: Rule = ({ out }, node) => {
  let [around, levels] = [node.parent, Number(node.children[0]?.text ?? 1)];
  while (around && !(IS_LEFT_BY_BREAK.test(around.type) && --levels <= 0)) around = around.parent;
  out.control.jump(node.type === 'break_statement' ? 'break' : 'continue', `${around?.start}`);
};

/** The `elseif` or `else` that follows a clause of an `if`. */
const nextClause = (clause: SyntaxNode): SyntaxNode | undefined =>
  (clause.type === 'if_statement' ? clause : clause.parent)
    ?.all('alternative')
    .find(({ start }) => start > clause.start);

const isEndless = (loop: SyntaxNode): boolean => /^(?:\((?:true|1)\))?$/i.test(loop.child('condition')?.text ?? '');

function bindElement(x: Lowering, loop: SyntaxNode, collection: Value): void {
  const [, written] = loop.children;
  // Keys are stored as elements are.
  const element = x.out.anyOf(x.element(collection, loop.start), x.out.protocol(collection, 'current', loop.start));
  for (const each of written?.type === 'pair' ? written.children : [written]) x.assign(each, element);
}

const conditional: Rule = (x, node, around) =>
  node.child('body')
    ? statement.branch({ condition: 'condition', then: 'body', otherwise: 'alternative' })(x, node, around)
    : x.out.anyOf(x.part(node, 'condition'), x.maybe(node.child('alternative')));

const yielded: Rule = (x, node) => {
  const value = x.part(node, 0);
  if (!node.has('from')) return x.out.yield(value, node.start);
  return x.out.delegate(value, x.element(value, node.start), node.start, node.children[0]!.type.includes('call'));
};

const printed: Rule = (x, node) => void callConstruct(x, 'echo', node.start, x.each(node.children));

const followsEchoTag = ({ out }: Lowering, { start }: SyntaxNode): boolean =>
  /<\?=\s*$/.test(out.tree.text.slice(Math.max(0, start - 200), start));

const rules: FlowSyntax['rules'] = {
  variable_name: expression.variable,
  dynamic_variable_name: variable.computedVariable,
  'name qualified_name relative_name': (x, node) => (/^__\w+__$/.test(node.text) ? INERT : namedValue(x, node)),
  [`${PROPERTIES} scoped_property_access_expression`]: expression.read,
  class_constant_access_expression: (x, node, around) =>
    node.children[1]?.text === 'class' ? classIn(x, node.children[0]) : expression.read(x, node, around),
  subscript_expression: readEntry,
  function_call_expression: functionCall,
  'member_call_expression nullsafe_member_call_expression scoped_call_expression': methodCall,
  object_creation_expression: creationOf,
  'anonymous_function arrow_function': closureOf,
  'string encapsed_string heredoc nowdoc': text,
  shell_command_expression: (x, node) => callConstruct(x, 'shell_exec', node.start, holesIn(x, node)),
  array_creation_expression: array,
  'assignment_expression augmented_assignment_expression': assignment,
  reference_assignment_expression: variable.referenceAssignment,
  by_ref: (x, node) => expression.addressOf(x, node.children[0]),
  binary_expression: binary,
  'unary_op_expression update_expression': (x, node, around) =>
    (node.has('!') ? expression.test : expression.computed)(x, node, around),
  cast_expression: cast,
  clone_expression: (x, node) => {
    const value = x.part(node, 0);
    x.out.protocol(value, '__clone', node.start);
    return value;
  },
  'parenthesized_expression error_suppression_expression': expression.same(0),
  conditional_expression: conditional,
  match_expression: statement.selection({
    subjects: (node) => node.all('condition'),
    cases: (node) => node.child('body')?.children ?? [],
    test: (x, arm) => x.part(arm, 'conditional_expressions'),
    body: (arm) => arm.all('return_expression'),
    isDefault: ({ type }) => type === 'match_default_expression',
  }),
  yield_expression: yielded,
  throw_expression: statement.thrown((error) => {
    const [name] = error.type === 'object_creation_expression' ? error.children : [];
    return isName(name) && !/^(?:self|static)$/.test(name.text) ? lastPartOf(name).text : undefined;
  }),
  // An included file sees the variables of the code that includes it.
  'include_expression include_once_expression require_expression require_once_expression': (x, node) =>
    evaluate(x, node.parts[0]!, [{ value: x.part(node, 0) }]),
  'echo_statement print_intrinsic exit_statement': printed,
  'integer float boolean null text namespace_use_declaration namespace_name declare_directive interface_declaration':
    expression.inert,

  php_tag: (x, node) => variable.declareArguments(x, node.parent!),
  function_definition: namedFunction,
  'class_declaration trait_declaration enum_declaration': classOf,
  const_declaration: (x, node) => void x.each(node.children.filter(({ type }) => type === 'const_element')),
  const_element: constantOf,
  global_declaration: variable.globalVariables,
  static_variable_declaration: variable.staticVariable,

  expression_statement: (x, node, around) =>
    (followsEchoTag(x, node) ? printed : statement.statements)(x, node, around),
  'compound_statement colon_block else_clause finally_clause': statement.statements,
  return_statement: (x, node, around) => {
    if (x.out.current.parent >= 0) return statement.returned(x, node, around);
    // What a file returns goes to the code that includes it, as its variables do. That may be outside code.
    const value = x.part(node, 0);
    define(x, { name: '', at: node.start }, value);
    callConstruct(x, 'require', node.start, [value]);
  },
  'break_statement continue_statement': jump,
  goto_statement: statement.jump('goto', 0),
  named_label_statement: (x, node) => x.out.control.label(node.children[0]?.text ?? ''),
  'if_statement else_if_clause': statement.branch({ condition: 'condition', then: 'body', otherwise: nextClause }),
  'while_statement for_statement': labelled(
    statement.loop({ first: 'initialize', condition: 'condition', body: 'body', step: 'update', isEndless }),
  ),
  do_statement: labelled(statement.loop({ body: 'body', step: 'condition' })),
  foreach_statement: labelled(statement.forEach({ collection: 0, bind: bindElement, body: 2 })),
  switch_statement: labelled(
    statement.selection({
      subjects: (node) => node.all('condition'),
      cases: (node) => node.child('body')?.children ?? [],
      test: (x, clause) => x.part(clause, 'value'),
      body: (clause) => clause.children.filter(({ field }) => field !== 'value'),
      isDefault: ({ type }) => type === 'default_statement',
      fallsThrough: () => true,
      isBreakable: true,
    }),
  ),
  try_statement: statement.attempt({
    body: 'body',
    handlers: (node) => node.children.filter(({ type }) => type === 'catch_clause'),
    classes: (clause) => {
      const names = descendants(clause.child('type'), isName).map((name) => lastPartOf(name).text);
      return names.some((name) => CATCHES_ALL.test(name)) ? [] : names;
    },
    variable: 'name',
    handlerBody: 'body',
    cleanup: (node) => node.find('finally_clause'),
  }),
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    [PROPERTIES]: property,
    'scoped_property_access_expression class_constant_access_expression': ofClass,
    subscript_expression: subscript,
  },
  targets: {
    variable_name: target.toVariable,
    dynamic_variable_name: variable.toComputedVariable,
    [PROPERTIES]: toProperty,
    scoped_property_access_expression: target.toPlace,
    subscript_expression: variable.toEntry,
    list_literal: variable.toList,
    by_ref: variable.toReference,
  },
  callees: {},
  arguments: { argument: argumentOf },
  textOf,
  specialName: variable.specialName,
  undeclared: 'declares',
  iterator: 'getIterator',
};
