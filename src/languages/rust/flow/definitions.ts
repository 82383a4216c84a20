// Items, closures, variables and patterns.
import { ANY, FAILURE } from '../../../facts/flow/ir';
import {
  classValue,
  define,
  lowerFunction,
  runAsProgram,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import { holderAt, type FlowSyntax, type Rule, type TargetRule } from '../../../facts/flow/lowering/syntax';
import { toPart, toVariable } from '../../../facts/flow/lowering/targets';
import type { SyntaxNode } from '../../../syntax/node';
import { isCapitalized, lastNameOf } from '../extract/syntax';
import { CONTENTS } from './calls';
import { logInstrumented } from './macros';

/** The name of a type, through references and without its arguments. */
function typeNameOf(type: SyntaxNode | undefined): SyntaxNode | undefined {
  if (type?.type === 'reference_type' || type?.type === 'generic_type') return typeNameOf(type.child('type'));
  return type?.type.endsWith('type_identifier') ? lastNameOf(type) : undefined;
}

function parametersIn(list: SyntaxNode | undefined): WrittenParameter[] {
  // A wildcard has no child, and still takes an argument.
  return (list?.parts ?? [])
    .filter(({ type, isNamed, isExtra }) => type === '_' || (isNamed && !isExtra && type !== 'attribute_item'))
    .map((node) => ({
      target: node.find('self') ?? node.child('pattern') ?? node,
      type: typeNameOf(node.child('type')),
    }));
}

export const functionOf: Rule = (x, node) => {
  const holder = holderAt(node.child('name'))!;
  const parameters = parametersIn(node.child('parameters'));
  const self = parameters[0]?.target.type === 'self' ? parameters.shift()!.target : undefined;
  const isAsync = node.find('function_modifiers')?.has('async');
  const made = lowerFunction(x, node, {
    holder,
    self,
    isAsync,
    parameters,
    prologue: () => logInstrumented(x, node, [...(self ? [self] : []), ...parameters.map(({ target }) => target)]),
    body: node.child('body'),
    returnsBody: true,
  });
  if (self) made.hasExplicitSelf = true;
  define(x, holder, made.value);
  if (holder.name !== 'main' || node.parent?.parent) return;
  // The error that `main` gives is printed.
  x.out.throw(x.out.load(x.out.await(runAsProgram(x, made)), FAILURE, node.end), node.end);
};

export const closureOf: Rule = (x, node, { holder }) =>
  lowerFunction(x, node, {
    holder,
    parameters: parametersIn(node.child('parameters')),
    body: node.child('body'),
    returnsBody: true,
  }).value;

/** `return` and `?` leave only the block, so it is a function that is called at once. */
export const asyncBlockOf: Rule = (x, node) => {
  const { value: callee } = lowerFunction(x, node, {
    holder: undefined,
    parameters: [],
    body: node.find('block'),
    returnsBody: true,
  });
  return x.out.call({ at: node.end, name: '', callee, args: [] });
};

export const constantOf: Rule = (x, node) => {
  const holder = holderAt(node.child('name'));
  if (holder) define(x, holder, x.part(node, 'value'));
};

export const typeOf: Rule = (x, node) => {
  if (node.type === 'struct_item') classValue(x, holderAt(node.child('name'))!);
  else if (node.child('body')?.type === 'declaration_list') x.all(node.child('body'));
};

export const letOf: Rule = (x, node) => {
  const [value, type] = [x.part(node, 'value'), typeNameOf(node.child('type'))];
  x.maybe(node.child('alternative'));
  x.declareFromHere(node.child('pattern'), type ? x.typed(type, value) : value);
};

/** After `..`, a part's position is not known. */
const toParts: TargetRule = (x, node, value, binding) => {
  const variant = node.child('type') && lastNameOf(node.child('type')!).text;
  const contents = variant && Object.hasOwn(CONTENTS, variant) ? CONTENTS[variant] : undefined;
  let position: number | undefined = node.type === 'slice_pattern' ? undefined : 0;
  for (const part of node.parts) {
    if (part.type === ',' && position !== undefined) position++;
    if (part.type === 'remaining_field_pattern') position = undefined;
    if (!part.isNamed || part.isExtra || part.field === 'type') continue;
    const isStatus = contents === FAILURE || undefined;
    x.assign(
      part,
      part.has('remaining_field_pattern') && part.has('@')
        ? value
        : x.out.load(value, contents ?? `${position ?? ANY}`, part.end, { isStatus }),
      binding,
    );
  }
};

const toFields: TargetRule = (x, node, value, binding) => {
  for (const field of node.children) {
    const name = field.child('name');
    if (name && field.type === 'field_pattern')
      x.assign(field.child('pattern') ?? name, x.out.load(value, name.text, name.start), binding);
  }
};

const toEach: TargetRule = (x, node, value, binding) => node.children.forEach((part) => x.assign(part, value, binding));

export const PATTERNS: FlowSyntax['targets'] = {
  // In a pattern, a capitalized name is a constant or a variant.
  identifier: (x, node, value, binding) =>
    binding.scope && isCapitalized(node.text) ? undefined : toVariable(x, node, value, binding),
  'self shorthand_field_identifier': toVariable,
  'tuple_pattern tuple_struct_pattern slice_pattern tuple_expression': toParts,
  struct_pattern: toFields,
  captured_pattern: toEach,
  or_pattern: (x, node, value, binding) =>
    x.out.control.either(...node.children.map((part) => () => x.assign(part, value, binding))),
  'mut_pattern ref_pattern reference_pattern': toPart(-1),
};
