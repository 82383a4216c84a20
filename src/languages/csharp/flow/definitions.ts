// Types, their members, local functions and lambdas.
import { Bound, INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import {
  classValue,
  define,
  inherit,
  initializeField,
  lowerFunction,
  runAsProgram,
  type WrittenFunction,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Holder, type Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { hasModifier } from '../extract/syntax';
import { INDEXER } from '../names';
import { afterEquals, argumentsIn, objectTypeOf, simpleNameOf } from './calls';

const isStatic = (member: SyntaxNode): boolean => hasModifier(member, 'static') || hasModifier(member, 'const');

function parametersIn(x: Lowering, list: SyntaxNode | undefined): WrittenParameter[] {
  if (list?.type === 'implicit_parameter') return [{ target: list }];
  return (list?.children ?? []).flatMap((node): WrittenParameter[] => {
    // The name of a `params` parameter is a child of the list itself.
    if (node.type !== 'parameter') return node.field === 'name' ? [{ target: node, kind: 'rest' }] : [];
    const isReference = hasModifier(node, 'ref') || hasModifier(node, 'out');
    return [
      {
        target: node.child('name') ?? node,
        type: objectTypeOf(node),
        fallback: () => x.of(afterEquals(node)),
        isReference,
      },
    ];
  });
}

function functionOf(x: Lowering, node: SyntaxNode, written: Partial<WrittenFunction>): FlowFunction {
  const body = node.child('body') ?? node.find('block') ?? node.find('arrow_expression_clause');
  return lowerFunction(x, node, {
    holder: holderAt(node.child('name')),
    isAsync: hasModifier(node, 'async'),
    parameters: parametersIn(x, node.child('parameters')),
    body,
    returnsBody: body?.type !== 'block',
    ...written,
  });
}

/** A name that the linker does not know may be a parameter of the primary constructor, in another part of the class. */
export function nameInPart({ out, self }: Lowering, node: SyntaxNode): Value | undefined {
  const { text, start } = node;
  if (self === INERT || !/^\p{Ll}/u.test(text) || out.scope.sees(text)) return undefined;
  let type = node.parent;
  while (type && !/^(class|struct)_declaration$/.test(type.type)) type = type.parent;
  if (!type || !hasModifier(type, 'partial')) return undefined;
  return out.anyOf(out.read(text, start), out.load(out.ifBound(self, start, Bound.Nothing), text, start));
}

export const lambdaOf: Rule = (x, node) => functionOf(x, node, {}).value;
export const localFunctionOf: Rule = (x, node) => x.declare(node.child('name'), functionOf(x, node, {}).value);

export const classOf: Rule = (x, node) => {
  const holder = holderAt(node.child('name'));
  if (!holder) return;
  classValue(x, holder);
  const [bases, list] = [node.find('base_list'), node.find('parameter_list')];
  const withArguments =
    bases?.find('primary_constructor_base_type') ?? (bases?.has('argument_list') ? bases : undefined);
  const base = simpleNameOf(bases?.children[0]?.child('type') ?? bases?.children[0]);
  // By custom, only an interface's name starts with `I` and a capital.
  if (base && !/^I\p{Lu}/u.test(base.text)) inherit(x, holder, x.out.read(base.text, base.start));
  // An extension block is parsed as a class, whose one parameter is the receiver of its members.
  const isExtension = x.out.tree.text.startsWith('extension', node.start);
  const extended = isExtension ? list?.children[0]?.child('name') : undefined;
  const members = (): void => node.child('body')?.children.forEach((member) => memberOf(x, member, extended));
  if (!list || isExtension) return members();
  // A primary constructor's parameters are a record's properties, and variables that a class's members see.
  const isRecord = node.type === 'record_declaration';
  const isField = isRecord || hasModifier(node, 'partial');
  const parameters = parametersIn(x, list).map((parameter) => ({ ...parameter, isField }));
  const prologue = (): void => {
    if (base && withArguments) construct(x, base, argumentsIn(x, withArguments), 'super');
    if (!isRecord) x.withoutSelf(members);
  };
  lowerFunction(x, isRecord ? list : node, { holder, self: true, parameters, prologue, body: undefined });
  if (isRecord) members();
};

function memberOf(x: Lowering, node: SyntaxNode, extended: SyntaxNode | undefined): void {
  if (/^(method|constructor|destructor|(conversion_)?operator)_declaration$/.test(node.type)) {
    if (node.child('body')) methodOf(x, node, isStatic(node) ? undefined : extended);
  } else if (/^(property|indexer|event)_declaration$/.test(node.type)) {
    propertyOf(x, node, extended);
  } else if (node.type.endsWith('field_declaration')) {
    for (const declarator of node.find('variable_declaration')?.children ?? [])
      fieldOf(x, node, holderAt(declarator.child('name')), afterEquals(declarator));
  } else if (node.type.startsWith('preproc')) {
    for (const member of node.children) memberOf(x, member, extended);
  } else {
    x.of(node);
  }
}

function methodOf(x: Lowering, node: SyntaxNode, ofBlock: SyntaxNode | undefined): void {
  const holder = holderAt(node.child('name') ?? node.child('operator') ?? node.child('type'))!;
  const parameters = parametersIn(x, node.child('parameters'));
  const first = node.child('parameters')?.children[0];
  const extended = first && hasModifier(first, 'this') ? parameters.shift()!.target : ofBlock;
  const initializer = node.find('constructor_initializer');
  const keyword = initializer?.find('this') ?? initializer?.find('base');
  const prologue = (): void => void (keyword && construct(x, keyword, argumentsIn(x, initializer), 'super'));
  const made = functionOf(x, node, { holder, self: extended ?? !isStatic(node), parameters, prologue });
  if (extended) made.hasExplicitSelf = true;
  define(x, holder, made.value);
  if (holder.name === 'Main') runAsProgram(x, made);
}

function propertyOf(x: Lowering, node: SyntaxNode, extended: SyntaxNode | undefined): void {
  const holder = holderAt(node.child('name')) ?? { name: INDEXER, at: (node.find('this') ?? node).start };
  const [self, value] = [!isStatic(node) && (extended ?? true), node.child('value')];
  if (value?.type === 'arrow_expression_clause') return define(x, holder, functionOf(x, node, { holder, self }).value);
  fieldOf(x, node, holder, value);
  for (const accessor of node.child('accessors')?.children.filter((each) => each.child('body')) ?? []) {
    const prologue = (): void => {
      if (accessor.child('name')?.type === 'get') return;
      x.out.scope.declare('value');
      x.out.write('value', accessor.start, x.out.parameter('value', accessor.start, 'plain'), true);
    };
    define(
      x,
      holder,
      functionOf(x, accessor, { holder, self, parameters: parametersIn(x, node.child('parameters')), prologue }).value,
    );
  }
}

function fieldOf(x: Lowering, node: SyntaxNode, holder: Holder | undefined, value: SyntaxNode | undefined): void {
  if (holder && value && isStatic(node)) define(x, holder, x.of(value));
  else if (holder && value) initializeField(x, holder, value, value);
}
