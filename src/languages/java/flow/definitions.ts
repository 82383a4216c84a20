// Classes, their members, `new`, and lambdas.
import { INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import { construct } from '../../../facts/flow/lowering/calls';
import {
  classValue,
  define,
  inherit,
  initializeField,
  lowerFunction,
  runAsProgram,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { argumentsIn, typeNameOf } from './calls';

const isStatic = (member: SyntaxNode): boolean =>
  member.type === 'constant_declaration' || !!member.find('modifiers')?.has('static');

function parametersIn(list: SyntaxNode | undefined): WrittenParameter[] {
  return (list?.type === 'identifier' ? [list] : (list?.children ?? [])).flatMap((parameter): WrittenParameter[] => {
    if (parameter.type === 'receiver_parameter') return [];
    const rest = parameter.find('variable_declarator')?.child('name');
    return [
      rest
        ? { target: rest, kind: 'rest' }
        : { target: parameter.child('name') ?? parameter, type: typeNameOf(parameter.child('type')) },
    ];
  });
}

export const lambdaOf: Rule = (x, node) => {
  const body = node.child('body');
  const parameters = parametersIn(node.child('parameters'));
  return lowerFunction(x, node, { holder: undefined, parameters, body, returnsBody: body?.type !== 'block' }).value;
};

export const classOf: Rule = (x, node) => {
  const holder = holderAt(node.child('name'));
  if (!holder) return;
  classValue(x, holder);
  const base = typeNameOf(node.child('superclass')?.children[0]);
  if (base) inherit(x, holder, x.out.read(base.text, base.start));
  membersOf(x, node.child('body'));
};

export const creationOf: Rule = (x, node) => {
  const [type, body] = [typeNameOf(node.child('type')), node.find('class_body')];
  const outer = node.children[0]?.field ? INERT : x.part(node, 0);
  const made = x.out.anyOf(type ? construct(x, type, argumentsIn(x, node), 'new') : INERT, outer);
  // The linker need not know a class without a name, so its methods are also functions that the object may be.
  return body ? x.out.anyOf(made, ...membersOf(x, body, made)) : made;
};

/** Returns the methods as values. A class without a name has that `object` as its receiver. */
function membersOf(x: Lowering, body: SyntaxNode | undefined, object = INERT): Value[] {
  return (body?.children ?? []).flatMap((member) => {
    switch (member.type) {
      case 'method_declaration':
      case 'constructor_declaration':
      case 'compact_constructor_declaration':
        return member.child('body') ? methodOf(x, member, object).value : [];
      case 'field_declaration':
      case 'constant_declaration':
        fieldsOf(x, member);
        return [];
      case 'enum_constant': {
        const name = member.child('name')!;
        const made = construct(x, name, argumentsIn(x, member), 'new');
        define(x, holderAt(name)!, made);
        return membersOf(x, member.child('body'), made);
      }
      case 'enum_body_declarations':
        return membersOf(x, member);
      case 'block':
        if (object === INERT) initializeField(x, { name: '', at: member.start }, member, member);
        else x.withSelf(object, () => x.of(member));
        return [];
      default:
        x.of(member);
        return [];
    }
  });
}

function methodOf(x: Lowering, node: SyntaxNode, object: Value): FlowFunction {
  const holder = holderAt(node.child('name'))!;
  const isCompact = node.type === 'compact_constructor_declaration';
  const parameters = parametersIn((isCompact ? node.parent!.parent! : node).child('parameters'));
  const made = lowerFunction(x, node, {
    holder,
    self: !isStatic(node),
    object,
    parameters,
    body: node.child('body'),
    // A record's compact constructor ends by setting its fields.
    epilogue: () => {
      for (const { target } of isCompact ? parameters : [])
        x.out.store(x.self, target.text, target.start, x.out.read(target.text, node.end));
    },
  });
  define(x, holder, made.value);
  if (holder.name === 'main' && node.type === 'method_declaration') runAsProgram(x, made);
  return made;
}

function fieldsOf(x: Lowering, node: SyntaxNode): void {
  for (const declarator of node.all('declarator')) {
    const [holder, value] = [holderAt(declarator.child('name')), declarator.child('value')];
    if (holder && value && isStatic(node)) define(x, holder, x.of(value));
    else if (holder && value) initializeField(x, holder, value, declarator);
  }
}
