// Functions, lambdas, classes and variables. What a namespace or a class declares is found through the linker, and only
// what a function declares is a variable of the lowering.
import { allBut, ANY, Bound, INERT, type Value } from '../../../facts/flow/ir';
import { construct, imported } from '../../../facts/flow/lowering/calls';
import { addressOf } from '../../../facts/flow/lowering/expressions';
import {
  classValue,
  define,
  initializeField,
  lowerFunction,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Rule } from '../../../facts/flow/lowering/syntax';
import { Scope } from '../../../facts/flow/variables';
import { codeOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { hasSpecifier, nameOf, splitDeclarator, splitName, type Declarator } from '../extract/syntax';
import { callOf, keptArguments, listOf, objectOf, REST, typeNameOf } from './calls';
import { treeOf } from './names';

const isReference = ({ layers }: Declarator): boolean => layers.some(({ type }) => type.includes('reference'));

function isInClass(node: SyntaxNode): boolean {
  const { parent } = node;
  return parent?.type === 'template_declaration' ? isInClass(parent) : parent?.type === 'field_declaration_list';
}

function parametersIn(x: Lowering, list: SyntaxNode | undefined): WrittenParameter[] {
  const written = list?.children.filter(({ type, text }) => type.endsWith('parameter_declaration') && text !== 'void');
  return (written ?? []).map((node) => {
    const declarator = splitDeclarator(node.child('declarator'));
    const type = typeNameOf(node.child('type'));
    // An old-style definition lists only the names.
    const isBare = !treeOf(x).isCpp && node.parts.length === 1;
    return {
      target: declarator.name ?? (isBare ? node.parts[0]! : node),
      kind: node.type.startsWith('variadic') ? 'rest' : 'plain',
      type: isBare || type?.text === 'function' ? undefined : type,
      fallback: () => x.part(node, 'default_value'),
      isReference: isReference(declarator),
    };
  });
}

/** An item of a constructor's list names a field, a base or the class itself. The syntax does not say which. */
function initializeMember(x: Lowering, item: SyntaxNode): void {
  const { out } = x;
  const [written, list] = [item.children[0], item.children.at(-1)];
  if (!written || !list || written === list) return;
  const name = splitName(written).last;
  const args = keptArguments(x, list);
  const values = args.map(({ value }) => value);
  const plain = list.text.startsWith('{') ? listOf(x, list, false, values) : x.oneOf(values);
  construct(x, name, args, 'super', Bound.Class);
  // A copy constructor that the compiler writes has no symbol.
  const copied = values.length === 1 ? plain : out.ifBound(plain, name.start, allBut(Bound.Class));
  out.store(x.self, name.text, name.start, out.anyOf(construct(x, name, args, 'new', Bound.Class), copied));
  // An outside base, such as an exception, keeps its arguments.
  out.store(x.self, ANY, name.start, plain, { when: Bound.Nothing });
}

export const functionOf: Rule = (x, node) => {
  const { out } = x;
  const declarator = splitDeclarator(node.child('declarator'));
  const attempt = node.find('try_statement');
  const body = node.child('body') ?? attempt;
  if (!body) return;
  const name = declarator.name && splitName(declarator.name);
  const last = name?.last;
  const holder = last && { name: last.type === 'destructor_name' ? codeOf(last) : nameOf(last), at: last.start };
  const list = declarator.function?.child('parameters');
  // The body of a test is a method of its fixture.
  const isMember = isInClass(node) ? !hasSpecifier(node, 'static') : !!name?.qualifiers.length || !node.child('type');
  const made = lowerFunction(x, node, {
    holder,
    self: isMember && treeOf(x).isCpp,
    parameters: parametersIn(x, list),
    prologue: () => {
      if (list?.has('...')) {
        out.scope.declare(REST);
        out.write(REST, list.end, out.parameter('', list.end, 'rest'), true);
      }
      for (const item of (attempt ?? node).find('field_initializer_list')?.children ?? []) initializeMember(x, item);
      x.of(body);
    },
    body: undefined,
  });
  if (!holder) return;
  define(x, holder, made.value);
  if (!/^w?main$/.test(holder.name) || isMember) return;
  const args = [INERT, imported(x, 'program.main', node.end), imported(x, 'environ', node.end)];
  out.call({
    at: node.end,
    name: holder.name,
    callee: made.value,
    args: args.slice(0, made.parameters.length).map((value) => ({ value })),
  });
};

export const lambdaOf: Rule = (x, node) =>
  x.inBlock(() => {
    for (const capture of node.child('captures')?.children ?? [])
      if (capture.child('left')) x.declareFromHere(capture.child('left'), x.part(capture, 'right'));
    const parameters = parametersIn(x, node.child('declarator')?.child('parameters'));
    return lowerFunction(x, node, { holder: undefined, parameters, body: node.child('body') }).value;
  });

export const classOf: Rule = (x, node) => {
  const [name, body] = [node.child('name'), node.child('body')];
  if (name && body) classValue(x, holderAt(splitName(name).last)!);
  if (body) x.withoutSelf(() => x.all(body));
};

function firstValue(x: Lowering, node: SyntaxNode, declarator: Declarator): Value {
  const { name, layers, value } = declarator;
  const type = node.child('type');
  const isList = value?.type === 'initializer_list' || value?.type === 'argument_list';
  if (isReference(declarator)) {
    const target = isList ? value.children[0] : value;
    return target?.type === 'call_expression' ? callOf(x, target, true) : addressOf(x, target);
  }
  if (layers.length) return !value ? x.out.literal() : isList ? listOf(x, value, true) : x.of(value);
  const at = splitName(name!).last.start;
  if (!value || isList) return objectOf(x, type, value, at);
  const given = x.of(value);
  const typeName = typeNameOf(type);
  // A copy of a string does not change with the original.
  if (typeName?.text === 'string') return x.out.combine('derive', value.start, [given]);
  if (!typeName || !treeOf(x).isCpp || value.type === 'call_expression') return given;
  return x.out.anyOf(given, construct(x, { text: typeName.text, start: at }, [{ value: given }], 'new', Bound.Class));
}

/** Also declares the variable of a range-based `for`. */
export function declareLocal(x: Lowering, declarator: Declarator, value: Value): void {
  const { name } = declarator;
  for (const each of name?.type === 'structured_binding_declarator' ? name.children : name ? [name] : []) {
    // A binding takes a part of a pair, or a field.
    const own = each === name ? value : x.out.anyOf(value, x.out.load(value, ANY, each.end));
    // Each branch of an `#if` may declare it.
    if (x.out.scope.hasInBlock(each.text)) x.assign(each, own);
    else x.declareFromHere(each, own);
    if (isReference(declarator)) x.makeReference(each, own);
  }
}

/** It keeps its value between calls, so it belongs to the file's top-level code. Taking its address makes it one value. */
function declareStatic({ out }: Lowering, { text, start }: SyntaxNode, value: Value): void {
  out.scope = new Scope(out.scope, 0, 'local', true);
  out.scope.declare(text);
  out.continueScope();
  out.write(text, start, value);
  out.address(text, start);
}

export const declaration: Rule = (x, node) => {
  const { out } = x;
  const type = node.child('type');
  if (type?.child('body')) x.of(type);
  const isLocal = out.current.parent >= 0 && node.type !== 'field_declaration';
  for (const written of node.all('declarator')) {
    const split = splitDeclarator(written);
    const declarator = { ...split, value: split.value ?? node.child('value') ?? node.child('default_value') };
    const { name, value } = declarator;
    if (!name || declarator.function || (hasSpecifier(node, 'extern') && !value)) continue;
    const holder = holderAt(splitName(name).last)!;
    if (node.type === 'field_declaration' && !hasSpecifier(node, 'static')) {
      if (value) initializeField(x, holder, value, value);
    } else if (!isLocal) define(x, holder, firstValue(x, node, declarator));
    else if (hasSpecifier(node, 'static') || hasSpecifier(node, 'thread_local'))
      declareStatic(x, name, firstValue(x, node, declarator));
    else declareLocal(x, declarator, firstValue(x, node, declarator));
  }
};
