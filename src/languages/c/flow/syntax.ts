// How the shared lowering reads C and C++.
//
// A pointer, an array, an iterator and a container of the standard library are each taken for what they hold. So `*p` and
// `p[i]` have the value of `p`, and assigning to them changes the object that `p` stands for.
import { INERT, type Value } from '../../../facts/flow/ir';
import { method } from '../../../facts/flow/lowering/calls';
import * as expression from '../../../facts/flow/lowering/expressions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import * as statement from '../../../facts/flow/lowering/statements';
import type { FlowSyntax, Rule } from '../../../facts/flow/lowering/syntax';
import * as target from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { textOf } from '../extract/strings';
import { loopMacroOf, sequenceOf, splitDeclarator, splitName } from '../extract/syntax';
import { assignment, callOf, creation, listOf, operation, typeNameOf } from './calls';
import { classOf, declaration, declareLocal, functionOf, lambdaOf } from './definitions';
import { capturedBy, expansionOf, lowerHiddenUpTo, lowerLoose, lowerMacros } from './macros';
import { dottedName, member, memberValue, namedCallee, pointee, qualifiedName, standardObject, treeOf } from './names';

/** Lowers the hidden tokens with their statement. One that is under an `#if` may not be compiled. */
function asStatement(rule: Rule): Rule {
  return (x, node, around) => {
    const { start, end, parent } = node;
    const brace = node.text.indexOf('{');
    lowerHiddenUpTo(x, brace < 0 ? end : start + brace);
    const isConditional = treeOf(x).branches.some(
      (each) => parent!.start < each.start && each.start <= start && start < each.end,
    );
    if (!isConditional) return rule(x, node, around);
    x.out.control.maybe(() => rule(x, node, around));
  };
}

const block: Rule = (x, node) =>
  x.inBlock(() => {
    // A block in an expression has the value of its last statement.
    const value = x.all(node);
    lowerHiddenUpTo(x, node.end);
    return value;
  });

const caseLabel = ({ start }: SyntaxNode): string => `<case ${start}>`;

function casesIn({ children }: SyntaxNode): SyntaxNode[] {
  return children.flatMap((child) => {
    if (child.type === 'switch_statement' || !child.type.endsWith('_statement')) return [];
    return child.type === 'case_statement' ? [child, ...casesIn(child)] : casesIn(child);
  });
}

/** A case may stand anywhere in the body, so each is a label. */
const selection: Rule = (x, node) =>
  x.inBlock(() => {
    const { control } = x.out;
    x.part(node, 'condition');
    control.breakable([], true, () => {
      for (const each of casesIn(node)) control.maybe(() => control.goTo(caseLabel(each)));
      control.jump('break');
      x.part(node, 'body');
    });
  });

const branch = statement.branch({ condition: 'condition', then: 'consequence', otherwise: 'alternative' });

/** A macro that takes a statement is called before each round. */
const conditional: Rule = (x, node, around) => {
  const name = loopMacroOf(node);
  if (!name) return branch(x, node, around);
  const { out } = x;
  const { start: at } = node;
  const test = (): void => {
    const args = [...x.arguments(sequenceOf(node.child('condition')?.child('value'))), ...capturedBy(x, name, at)];
    out.call({ at, name, callee: x.out.linked(name, at), args });
  };
  out.control.loop({ test, body: () => x.each(node.children.slice(1)) });
};

const rangeLoop = statement.forEach({
  collection: 'right',
  bind: (x, node, collection) => {
    const { out } = x;
    const iterator = out.protocol(collection, 'begin', node.start);
    const element = out.anyOf(collection, iterator, out.protocol(iterator, 'operator*', node.start));
    declareLocal(x, splitDeclarator(node.child('declarator')), element);
  },
  body: 'body',
});

const caughtIn = (clause: SyntaxNode): SyntaxNode | undefined => clause.child('parameters')?.children[0];
const isEndless = (loop: SyntaxNode): boolean => /^\(?(true|1)?\)?$/.test(loop.child('condition')?.text ?? '');

const statements: FlowSyntax['rules'] = {
  'declaration field_declaration': declaration,
  expression_statement: statement.sequence,
  compound_statement: block,
  'return_statement co_return_statement': statement.returned,
  co_yield_statement: (x, node) => x.out.yield(x.part(node, 0), node.start),
  throw_statement: statement.thrown(
    (error) => error.child('function') && splitName(error.child('function')!).last.text,
  ),
  break_statement: statement.jump('break'),
  continue_statement: statement.jump('continue'),
  goto_statement: statement.jump('goto', 'label'),
  labeled_statement: statement.labelled({ label: 'label', body: 1, takesGoto: true }),
  if_statement: conditional,
  switch_statement: selection,
  'while_statement for_statement': statement.loop({
    first: 'initializer',
    condition: 'condition',
    body: 'body',
    step: 'update',
    isEndless,
  }),
  do_statement: statement.loop({ body: 'body', step: 'condition' }),
  for_range_loop: (x, node, around) => x.inBlock(() => (x.part(node, 'initializer'), rangeLoop(x, node, around))),
  try_statement: statement.attempt({
    body: 'body',
    handlers: (node) => node.children.filter(({ type }) => type === 'catch_clause'),
    classes: (clause) => {
      const type = caughtIn(clause)?.child('type');
      return type ? [(typeNameOf(type) ?? type).text] : [];
    },
    variable: (clause) => splitDeclarator(caughtIn(clause)?.child('declarator')).name,
    handlerBody: 'body',
    cleanup: () => undefined,
  }),
};

const pointerOperation: Rule = (x, node) =>
  node.has('&')
    ? expression.addressOf(x, node.child('argument'))
    : pointee(x, '*', node.start, [x.part(node, 'argument')]);

const element: Rule = (x, node) => {
  const indices = node.child('indices');
  return pointee(x, '[]', indices?.start ?? node.end, [x.part(node, 'argument'), ...x.each(indices?.children ?? [])]);
};

/** An argument of a macro that is no value was masked as a number. */
function maskedValue(x: Lowering, { text, start }: SyntaxNode): Value {
  const run = /^[-+.\d]/.test(text) ? undefined : treeOf(x).hidden.find(({ tokens }) => tokens[0]!.start === start);
  return run ? lowerLoose(x, run.tokens) : INERT;
}

const rules: FlowSyntax['rules'] = {
  ...Object.fromEntries(Object.entries(statements).map(([types, rule]) => [types, asStatement(rule)])),
  case_statement: (x, node) => {
    x.out.control.label(caseLabel(node));
    x.all(node);
  },
  function_definition: asStatement(functionOf),
  'class_specifier struct_specifier union_specifier': classOf,
  type_definition: (x, node) => void x.part(node, 'type'),
  [`namespace_definition linkage_specification declaration_list template_declaration friend_declaration export_declaration
    else_clause attributed_statement init_statement`]: statement.statements,

  identifier: expression.variable,
  'qualified_identifier template_function': qualifiedName,
  this: expression.receiver,
  field_expression: memberValue,
  subscript_expression: element,
  pointer_expression: pointerOperation,
  call_expression: (x, node) => callOf(x, node),
  'new_expression compound_literal_expression': creation,
  initializer_list: (x, node) => listOf(x, node),
  lambda_expression: lambdaOf,
  'string_literal raw_string_literal': expression.text(),
  concatenated_string: expression.computed,
  number_literal: maskedValue,
  assignment_expression: assignment,
  'binary_expression unary_expression update_expression': (x, node) => operation(x, node),
  // The middle operand may be left out.
  conditional_expression: (x, node, around) =>
    node.child('consequence') ? branch(x, node, around) : x.oneOf(x.each(node.children)),
  'comma_expression condition_clause parenthesized_expression': statement.sequence,
  cast_expression: expression.same('value'),
  co_await_expression: expression.awaited,
  [`char_literal true false null sizeof_expression alignof_expression offsetof_expression type_descriptor enum_specifier
    template_parameter_list using_declaration alias_declaration namespace_alias_definition static_assert_declaration
    concept_definition requires_clause requires_expression template_instantiation preproc_include`]: expression.inert,
};

export const syntax: FlowSyntax = {
  rules,
  places: { field_expression: member },
  targets: {
    'identifier type_identifier': (x, node, value, binding) => {
      const expansion = binding.scope ? undefined : expansionOf(x, node.text);
      if (expansion === undefined) target.toVariable(x, node, value, binding);
      else x.out.emit({ kind: 'overwrite', at: node.start, from: value, to: expansion });
    },
    qualified_identifier: (x, node, value) => x.out.write(dottedName(node), splitName(node).last.start, value),
    field_expression: (x, node, value, binding) =>
      /^(first|second)$/.test(node.child('field')?.text ?? '')
        ? target.toPointee((whole) => whole)(x, node, value, binding)
        : target.toPlace(x, node, value, binding),
    'parameter_declaration optional_parameter_declaration variadic_parameter_declaration': () => undefined,
    '*': target.toPointee((node) => node),
  },
  callees: {
    'identifier qualified_identifier template_function': namedCallee,
    field_expression: method(),
    pointer_expression: (x, node) => x.callee(node.child('argument') ?? node.children[0]!),
  },
  arguments: { parameter_pack_expansion: (x, node) => ({ value: x.part(node, 0), label: '*' }) },
  textOf: (node) => (node?.type.endsWith('string_literal') ? textOf(node.text) : undefined),
  specialName: (x, { text, start }) => standardObject(x, text, start) ?? expansionOf(x, text),
  unwrap: function unwrap(node): SyntaxNode {
    return node.type === 'parenthesized_expression' && node.children.length === 1 ? unwrap(node.children[0]!) : node;
  },
  epilogue: (x) => {
    lowerHiddenUpTo(x, Infinity);
    lowerMacros(x);
  },
  undeclared: 'member',
};
