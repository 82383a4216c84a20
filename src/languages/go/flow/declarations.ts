// Functions, variables and imports, and the statements that give or take several values.
import { allBut, ANY, Bound, FAILURE, INERT, type Value } from '../../../facts/flow/ir';
import { imported } from '../../../facts/flow/lowering/calls';
import { tupleOf } from '../../../facts/flow/lowering/expressions';
import { define, lowerFunction, runAsProgram, type WrittenParameter } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { stringOf, typeNameOf } from '../extract/syntax';

const FUNCTIONS = new Set(['function_declaration', 'method_declaration', 'func_literal']);
/** How the result that says whether a call failed is named, by custom. */
const STATUS = /^(err|ok$|e$)|Err(or)?\d*$/;
/** Outside functions that make an error of their arguments. */
const MAKES_ERROR = /Err|^(New|Wrap|With|Join|Cause|Unwrap|Append|Combine)/;

/** The error of any other outside call may quote the inputs, but need not. */
function errorOf(x: Lowering, node: SyntaxNode): Value {
  const { out } = x;
  const [value, name] = [x.of(node), node.child('function')?.child('field')];
  if (!name || MAKES_ERROR.test(name.text)) return value;
  const ofOutside = out.ifBound(value, name.start, Bound.Nothing);
  const quoted = out.combine('derive', name.start, [ofOutside]);
  return out.anyOf(
    out.ifBound(value, name.start, allBut(Bound.Nothing)),
    out.load(quoted, '0', node.end, { isStatus: true }),
    // What the table knows to be in the error is certain.
    out.load(ofOutside, FAILURE, node.end, { isStatus: true }),
  );
}

function parametersIn(list: SyntaxNode | undefined): WrittenParameter[] {
  if (list?.type !== 'parameter_list') return [];
  return list.children.flatMap((parameter) => {
    const names = parameter.all('name');
    const isRest = parameter.type === 'variadic_parameter_declaration';
    const type = isRest ? undefined : typeNameOf(parameter.child('type'));
    return (names.length ? names : [parameter]).map((target) => ({ target, kind: isRest ? 'rest' : 'plain', type }));
  });
}

const namedResultsOf = (node: SyntaxNode): WrittenParameter[] =>
  parametersIn(node.child('result')).filter(({ target }) => target.type === 'identifier');

export const functionOf: Rule = (x, node, around) => {
  const name = node.child('name');
  const holder = holderAt(name) ?? around.holder;
  const made = lowerFunction(x, node, {
    holder,
    self: parametersIn(node.child('receiver'))[0]?.target,
    parameters: parametersIn(node.child('parameters')),
    prologue: () => {
      for (const { target, type } of namedResultsOf(node)) x.declare(target, x.typed(type));
      // A deferred function may set the results after a panic, which no `return` follows.
      if (node.text.includes('recover()')) x.out.control.maybe(() => returnResults(x, node, node.start));
    },
    body: node.child('body'),
  });
  if (!name) return made.value;
  if (made.self !== INERT) {
    made.hasExplicitSelf = true;
    return define(x, holder!, made.value);
  }
  x.declare(name, made.value);
  if (name.text === 'main' || name.text === 'init') runAsProgram(x, made);
};

function returnResults(x: Lowering, routine: SyntaxNode, at: number): void {
  const values = namedResultsOf(routine).map(({ target }) => x.out.read(target.text, at));
  x.out.return(values.length > 1 ? tupleOf(x, values, at) : (values[0] ?? INERT), at);
}

export const returnOf: Rule = (x, node) => {
  const { out } = x;
  let routine = node;
  while (routine.parent && !FUNCTIONS.has(routine.type)) routine = routine.parent;
  const names = namedResultsOf(routine).map(({ target }) => target);
  const given = node.children[0]?.children ?? [];
  if (!names.length || names.some(({ text }) => text === '_')) {
    const endsInError = /\berror\)?$/.test(routine.child('result')?.text ?? '');
    const isOnlyError = routine.child('result')?.text === 'error';
    const isError = (index: number): boolean => isOnlyError || (endsInError && index > 0 && index === given.length - 1);
    const values = given.length
      ? given.map((each, index) => (isError(index) ? errorOf(x, each) : x.of(each)))
      : names.map(({ text }) => out.read(text, node.start));
    return out.return(values.length > 1 ? tupleOf(x, values, node.start) : (values[0] ?? INERT), node.start);
  }
  // Deferred functions see the named results, and may change them.
  const values = given.length ? valuesFor(x, names, given) : [];
  const inner = out.scope;
  out.scope = out.functionScope;
  values.forEach((value, index) => out.write(names[index]!.text, node.start, value, true));
  returnResults(x, routine, node.start);
  out.scope = inner;
};

/** One value for each target, from as many expressions or from one that gives several. */
function valuesFor(x: Lowering, targets: readonly SyntaxNode[], given: readonly SyntaxNode[]): Value[] {
  if (given.length === targets.length)
    return given.map((node, index) =>
      targets[index]!.text === 'err'
        ? errorOf(x, node)
        : x.of(node, { holder: targets[index]!.type === 'identifier' ? holderAt(targets[index]) : undefined }),
    );
  const value = x.of(given[0]);
  // An index, an assertion and a receive give their value, and then whether there was one.
  if (!/^(call|type_conversion|parenthesized)_expression$/.test(given[0]?.type ?? ''))
    return targets.map((_, index) => (index ? INERT : value));
  return targets.map(({ text, end }, index) => {
    const isStatus = (index === targets.length - 1 && STATUS.test(text)) || undefined;
    return x.out.load(value, `${index}`, end, { isStatus });
  });
}

/** A new variable is in scope only after its declaration. With `mayReuse`, one of the same block is assigned instead. */
function declareAll(x: Lowering, names: readonly SyntaxNode[], values: readonly Value[], mayReuse: boolean): void {
  const { out } = x;
  if (out.scope !== out.top) out.continueScope();
  names.forEach((name, index) => {
    if (name.text === '_') return;
    const isReused = mayReuse && out.scope.hasInBlock(name.text);
    x.assign(name, values[index] ?? INERT, isReused ? {} : { scope: out.scope });
  });
}

export const variablesOf: Rule = (x, node) => {
  const names = node.all('name');
  const given = node.child('value') ? valuesFor(x, names, node.child('value')!.children) : [];
  const type = typeNameOf(node.child('type'));
  declareAll(
    x,
    names,
    names.map((_, index) => x.typed(type, given[index])),
    false,
  );
};

export const assignmentOf: Rule = (x, node) => {
  const [targets = [], right] = [node.child('left')?.children, node.child('right')];
  const values = valuesFor(x, targets, right?.type === 'expression_list' ? right.children : node.all('right'));
  if (node.has(':=')) return declareAll(x, targets, values, true);
  const operator = node.child('operator');
  targets.forEach((target, index) => {
    if (target.text === '_') return;
    const isPlain = !operator || operator.type === '=';
    x.assign(
      target,
      isPlain ? values[index]! : x.out.combine('derive', operator.start, [x.of(target), values[index]!]),
    );
  });
};

/** The first variable of a `range` is a key, or the element of a channel. */
export function bindRange(x: Lowering, loop: SyntaxNode, collection: Value): void {
  const clause = loop.children[0]!;
  const targets = clause.child('left')?.children ?? [];
  const values = targets.map(() => x.out.load(collection, ANY, clause.start));
  if (clause.has(':=')) declareAll(x, targets, values, false);
  else targets.forEach((target, index) => target.text !== '_' && x.assign(target, values[index]!));
}

export const importOf: Rule = (x, node) => {
  const [path, alias] = [node.child('path'), node.child('name')];
  if (!path || (alias && alias.type !== 'package_identifier')) return;
  // A package is named after its folder, without a version or a prefix. The linker knows those of the workspace.
  const name =
    alias?.text ??
    stringOf(path)
      .replace(/[/.]v\d+$/, '')
      .replace(/^.*\/(go-)?|[-.]go$/g, '');
  x.out.top.declare(name, true);
  x.out.write(name, path.start, imported(x, stringOf(path), path.start), true);
};
