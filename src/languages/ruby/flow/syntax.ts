// How the shared lowering reads Ruby. An instance variable is a member of `self` whose name starts with `@`.
import { ANY, HANDLED, INERT, type Value } from '../../../facts/flow/ir';
import { imported } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import {
  holderAt,
  type FlowSyntax,
  type PlaceRule,
  type Rule,
  type TargetRule,
} from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { calleeOf, heredocBodyOf, isConstant, rootOf, textOf } from '../extract/syntax';
import { bareCallOf, callOf, invoke, superOf, yieldOf } from './calls';
import { body, clause, GUARDED, jump, matchPattern, rescued, withBreakValue } from './control';
import { blockOf, classOf, methodOf } from './definitions';

/** The constants and globals by which a program reaches the outside world, as the table names them. */
const OUTSIDE = /^(?:ENV|ARGV|ARGF|STD(?:IN|OUT|ERR)|\$std(?:in|out|err))$/;
const COMPARISON = /^(==|!=|===|<|<=|>|>=|<=>|!~)$/;
/** The operators that also join and repeat collections. */
const OF_COLLECTIONS = /^[-+*|&]$/;

const name: Rule = (x, node) => (x.out.scope.sees(node.text) ? x.out.read(node.text, node.start) : bareCallOf(x, node));

const global: Rule = (x, { text, start, end }) => {
  if (OUTSIDE.test(text)) return imported(x, text.replace('$', '').toUpperCase(), start);
  if (text !== '$!') return x.out.read(text, start);
  return x.caught === INERT ? x.out.make((to) => ({ kind: 'name', at: end, to, name: HANDLED })) : x.handled(start);
};

/** At the top level there is no object, and an instance variable is as good as a global. */
const field: Rule = (x, node, around) => (x.self === INERT ? global : expression.read)(x, node, around);
const toField: TargetRule = (x, node, value, binding) => {
  if (x.self !== INERT) return target.toPlace(x, node, value, binding);
  x.out.top.declare(node.text);
  x.out.write(node.text, node.start, value);
};

/** The first assignment declares a local for the rest of its method or block. */
const toLocal: TargetRule = (x, node, value, binding) =>
  target.toVariable(x, node, value, x.out.scope.sees(node.text) ? binding : { scope: x.out.functionScope, ...binding });

const toPositions = target.toPositions(({ type }) => type === 'rest_assignment' || type === 'splat_parameter');

/** The bracket is where the linker binds the method `[]`, so the element has another offset. */
const element: PlaceRule = (x, node) => {
  const keys = (each: SyntaxNode): readonly SyntaxNode[] => each.children.slice(1);
  return { ...expression.subscript({ object: 'object', keys })(x, node), at: node.end };
};

const readElement: Rule = (x, node) => {
  const { out } = x;
  const [written, first, second] = node.children;
  const bracket = node.find('[')?.start ?? node.end;
  // Brackets call a lambda too.
  if (
    /^\w+$/.test(written!.text) &&
    new RegExp(`\\b${written!.text} *= *(->|lambda\\b|proc\\b)`).test(rootOf(node).text)
  )
    return out.call({ at: bracket, name: '', callee: x.of(written), args: x.arguments(node.children.slice(1)) });
  const { object, name: own, at, key } = x.place(node);
  const item =
    second || first?.type === 'range' ? out.combine('spread', at, [object]) : out.load(object, own, at, { key });
  return out.anyOf(item, out.protocol(object, '[]', bracket, [key ?? out.text(own)]));
};

const toElement: TargetRule = (x, node, value) => {
  const { object, name: own, at, key } = x.place(node);
  x.out.store(object, own, at, value, { key });
  x.out.protocol(object, '[]=', node.find('[')?.start ?? at, [key ?? x.out.text(own), value]);
};

function operate(x: Lowering, node: SyntaxNode, left: Value, right: Value): Value {
  const { out } = x;
  const { type, start: at } = node.child('operator') ?? node;
  const operator = node.type === 'binary' ? type : type.slice(0, -1);
  if (COMPARISON.test(operator)) return right === INERT ? INERT : out.protocol(left, operator, at, [right]);
  if (operator === '<<') return out.anyOf(left, invoke(x, { name: operator, at, receiver: left }, [{ value: right }]));
  if (operator === '=~') return matched(x, node, out.combine('derive', at, [left, right]), at);
  const hasText = node.children.some((each) => each.type === 'string');
  const result = out.combine(OF_COLLECTIONS.test(operator) && !hasText ? 'spread' : 'derive', at, [left, right]);
  return hasText ? result : out.anyOf(result, out.protocol(left, operator, at, [right]));
}

/** A match leaves its text in `$1` and the like, and in a local for each named group of a pattern on the left. */
function matched(x: Lowering, node: SyntaxNode, text: Value, at: number): Value {
  const { out } = x;
  const left = node.child('left');
  for (const [, group] of left?.type === 'regex' ? left.text.matchAll(/\(\?<([a-z_]\w*)>/g) : []) {
    if (!out.scope.sees(group!)) out.functionScope.declare(group!);
    out.write(group!, at, text);
  }
  return invoke(x, { name: 'match', at, receiver: text }, []);
}

const OPERATORS = { either: '|| or', second: '&& and', operate };
const ITEMS = {
  splat_argument: expression.spreadElements,
  hash_splat_argument: expression.spreadMembers,
  pair: expression.entry({ key: 'key', value: (pair) => pair.child('value') ?? pair }),
};

const text = expression.text('interpolation');
const loop = statement.loop({ condition: 'condition', body: 'body' });
const choice = (isPattern: boolean): Rule =>
  statement.selection({
    subjects: (node) => node.all('value'),
    cases: (node) => node.children.filter(({ field: role }) => role !== 'value'),
    test(x, each, subject) {
      if (isPattern) matchPattern(x, each.child('pattern'), subject);
      else x.each(each.all('pattern'));
      // A pattern of `when` is matched with the subject too.
      if (!isPattern && each.all('pattern').some((one) => one.has('regex'))) matched(x, each, subject, each.start);
      x.part(each, 'guard');
    },
    body: (each) => (each.type === 'else' ? [each] : each.all('body')),
    isDefault: ({ type }) => type === 'else',
  });

const rules: FlowSyntax['rules'] = {
  identifier: name,
  'constant global_variable': global,
  'instance_variable class_variable': field,
  scope_resolution: (x, node, around) =>
    node.child('scope') ? expression.read(x, node, around) : x.part(node, 'name'),
  self: expression.receiver,
  element_reference: readElement,
  call: callOf,
  super: superOf,
  yield: yieldOf,
  lambda: (x, node) => blockOf(x, node.child('body') ?? node),
  // In `total:`, the value is what `total` means.
  pair: (x, node, around) => (node.child('value') ? x.part(node, 'value') : name(x, node.child('key')!, around)),
  'string simple_symbol hash_key_symbol delimited_symbol bare_string bare_symbol regex': text,
  heredoc_beginning: (x, node, around) => text(x, heredocBodyOf(node) ?? node, around),
  subshell: (x, node, around) =>
    x.out.call({
      at: node.start,
      name: '`',
      callee: imported(x, '`', node.end),
      args: [{ value: text(x, node, around) ?? INERT }],
    }),
  'chained_string range': expression.computed,
  'array string_array symbol_array hash': expression.collection(ITEMS),
  right_assignment_list: expression.collection(ITEMS, () => true),
  binary: expression.binary(OPERATORS),
  unary: (x, node, around) => (/^[!nd]/.test(node.text) ? expression.test : expression.computed)(x, node, around),
  'assignment operator_assignment': expression.assignment(OPERATORS, (left) =>
    isConstant(left) ? holderAt(left.child('name') ?? left) : undefined,
  ),
  'integer float rational complex nil true false undef alias uninterpreted empty_statement': expression.inert,

  'class module': classOf,
  singleton_class: (x, node) => void x.part(node, 'body'),
  'method singleton_method': methodOf,
  'body_statement block_body begin': body,
  [`then else ${GUARDED}`]: clause,
  'do ensure parenthesized_statements interpolation': statement.sequence,
  rescue_modifier: rescued,
  'return next break': jump,
  'if elsif unless conditional': statement.branch({
    condition: 'condition',
    then: 'consequence',
    otherwise: 'alternative',
  }),
  'if_modifier unless_modifier': statement.branch({ condition: 'condition', then: 'body', otherwise: 'alternative' }),
  'while until while_modifier until_modifier': withBreakValue(loop),
  for: withBreakValue(
    statement.forEach({
      collection: 'value',
      bind: (x, node, collection) => x.assign(node.child('pattern'), x.out.load(collection, ANY, node.start)),
      body: 'body',
    }),
  ),
  case: choice(false),
  case_match: choice(true),
  'match_pattern test_pattern': (x, node) => matchPattern(x, node.child('pattern'), x.part(node, 'value')),
};

export const syntax: FlowSyntax = {
  rules,
  places: {
    'instance_variable class_variable': (x, node) => ({ object: x.self, name: node.text, at: node.start }),
    scope_resolution: expression.member({ object: 'scope', name: 'name' }),
    element_reference: element,
  },
  targets: {
    'identifier hash_key_symbol': toLocal,
    global_variable: target.toVariable,
    'instance_variable class_variable': toField,
    'constant scope_resolution': (x, node, value) => define(x, holderAt(node.child('name') ?? node)!, value),
    element_reference: toElement,
    call(x, node, value) {
      const site = {
        name: `${calleeOf(node)}=`,
        at: (node.child('method') ?? node).start,
        receiver: x.part(node, 'receiver'),
      };
      invoke(x, site, [{ value }]);
    },
    'left_assignment_list destructured_left_assignment destructured_parameter': toPositions,
    'rest_assignment splat_parameter': target.toRest,
    'forward_parameter hash_splat_parameter': () => {},
  },
  callees: {},
  textOf,
  undeclared: 'outer',
};
