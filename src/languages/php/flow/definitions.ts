// Classes, their members, functions and closures.
import { INERT, type FlowFunction, type Value } from '../../../facts/flow/ir';
import {
  classValue,
  define,
  inherit,
  initializeField,
  lowerFunction,
  type WrittenFunction,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Holder, type Rule } from '../../../facts/flow/lowering/syntax';
import { descendants } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { isName, lastPartOf, variableIn } from '../extract/syntax';
import { declareArguments, variablesIn } from './variables';

/** A class, function or constant, which only the linker knows. */
export function outerName({ out }: Lowering, name: string, at: number): Value {
  return out.linked(name, at);
}

export function namedValue(x: Lowering, written: SyntaxNode): Value {
  const { text, start } = lastPartOf(written);
  return outerName(x, text, start);
}

/** The class that `self` and `static` mean at a node. */
export function ownClass(x: Lowering, node: SyntaxNode): Value {
  let body: SyntaxNode | undefined = node;
  while (body && !body.type.endsWith('declaration_list')) body = body.parent;
  const holder = holderAt(body?.parent?.child('name'));
  return holder ? classValue(x, holder) : x.self;
}

/** A property's name has no `$`, and its symbol starts after it. */
const fieldAt = (name: SyntaxNode): Holder => holderAt(descendants(name, ({ type }) => type === 'name')[0] ?? name)!;

function parametersIn(x: Lowering, node: SyntaxNode): WrittenParameter[] {
  return (node.child('parameters')?.children ?? []).flatMap((parameter): WrittenParameter[] => {
    const [name, fallback] = [parameter.child('name'), parameter.child('default_value')];
    const types = descendants(parameter.child('type'), isName).map(lastPartOf);
    if (!name) return [];
    const isRest = parameter.type === 'variadic_parameter';
    return [
      {
        target: name.type === 'by_ref' ? name.children[0]! : name,
        kind: isRest ? 'rest' : 'plain',
        // That a value is a closure says nothing of what calling it runs.
        type: types.length === 1 && !isRest && !/^(?:Closure|self|static)$/.test(types[0]!.text) ? types[0] : undefined,
        fallback: fallback && (() => x.of(fallback)),
        isReference: parameter.has('reference_modifier') || name.type === 'by_ref',
      },
    ];
  });
}

/** The variable that holds what `func_get_args` gives. */
export const ALL_ARGUMENTS = '<arguments>';

function functionOf(x: Lowering, node: SyntaxNode, written: Partial<WrittenFunction>): FlowFunction {
  const { out } = x;
  const body = node.child('body');
  return lowerFunction(x, node, {
    holder: undefined,
    parameters: parametersIn(x, node),
    body,
    returnsBody: body?.type !== 'compound_statement',
    ...written,
    prologue: () => {
      written.prologue?.();
      declareArguments(x, node);
      if (!body?.text.includes('func_get_arg')) return;
      out.scope.declare(ALL_ARGUMENTS);
      out.write(ALL_ARGUMENTS, node.start, out.parameter('', node.start, 'all'), true);
    },
  });
}

export const namedFunction: Rule = (x, node) => {
  const holder = holderAt(node.child('name'));
  if (holder) x.withoutSelf(() => define(x, holder, functionOf(x, node, { holder }).value));
};

/** A closure copies the variables that it uses when it is made, except for those that it takes by reference. */
export const closureOf: Rule = (x, node) => {
  const { out } = x;
  const outer = out.scope;
  const own = new Set(parametersIn(x, node).map(({ target }) => target.text));
  const used =
    node.type === 'arrow_function' ? variablesIn(node) : (node.find('anonymous_function_use_clause')?.children ?? []);
  const byName = new Map(used.map((each) => [`$${variableIn(each)}`, each]));
  const copies = [...byName].flatMap(([name, each]) => {
    if (each.type !== 'by_ref') return own.has(name) ? [] : [{ name, value: out.read(name, node.start) }];
    if (!outer.sentOut.has(name)) outer.declare(name);
    return [];
  });
  const prologue = (): void => {
    for (const [name, { type }] of byName) if (type === 'by_ref') out.scope.sentOut.set(name, outer);
    for (const { name, value } of copies) {
      out.scope.declare(name);
      out.write(name, node.start, value, true);
    }
  };
  return functionOf(x, node, { prologue }).value;
};

export const classOf: Rule = (x, node) => {
  const [holder, body] = [holderAt(node.child('name')), node.child('body')];
  if (!holder) return;
  classValue(x, holder);
  const clauses = [
    node.find('base_clause'),
    ...(body?.children.filter(({ type }) => type === 'use_declaration') ?? []),
  ];
  for (const base of clauses.flatMap((clause) => clause?.children.filter(isName) ?? []))
    inherit(x, holder, namedValue(x, base));
  x.withoutSelf(() => membersOf(x, body));
};

/** Returns the methods as values. A class without a name has that `object` as its receiver. */
export function membersOf(x: Lowering, body: SyntaxNode | undefined, object = INERT): Value[] {
  return (body?.children ?? []).flatMap((member) => {
    if (member.type === 'method_declaration') return member.child('body') ? methodOf(x, member, object) : [];
    if (member.type === 'property_declaration') propertiesOf(x, member);
    else if (member.type === 'const_declaration') x.of(member);
    else if (member.type === 'enum_case') caseOf(x, member);
    return [];
  });
}

function methodOf(x: Lowering, node: SyntaxNode, object: Value): Value {
  const holder = holderAt(node.child('name') ?? node)!;
  const promoted =
    node.child('parameters')?.children.filter(({ type }) => type === 'property_promotion_parameter') ?? [];
  const prologue = (): void => {
    for (const { name, at } of promoted.map((each) => fieldAt(each.child('name') ?? each)))
      x.out.store(x.self, name, at, x.out.read(`$${name}`, at - 1));
  };
  const { value } = functionOf(x, node, { holder, self: !node.has('static_modifier'), object, prologue });
  define(x, holder, value);
  for (const each of promoted) hooksOf(x, each, fieldAt(each.child('name') ?? each));
  return value;
}

function propertiesOf(x: Lowering, node: SyntaxNode): void {
  for (const element of node.children.filter(({ type }) => type === 'property_element')) {
    const [field, value] = [fieldAt(element), element.child('default_value')];
    if (value && node.has('static_modifier')) define(x, field, x.of(value));
    else if (value) initializeField(x, field, value, element);
    hooksOf(x, node, field);
  }
}

/** The member in which a property with hooks keeps its value. In its own hooks, `$this->name` means this. */
export const backingOf = (property: string): string => `<${property}>`;

/** Lowers a property's getter and setter. One that is not written reads or writes the value that is kept. */
function hooksOf(x: Lowering, declaration: SyntaxNode, holder: Holder): void {
  const { out } = x;
  const list = declaration.find('property_hook_list');
  if (!list?.children.some((hook) => hook.child('body'))) return;
  const backing = backingOf(holder.name);
  const [getter, setter] = ['get', 'set'].map((kind) => list.children.find((hook) => hook.find('name')?.text === kind));
  const plain = { holder, self: true, body: undefined };
  if (getter) functionOf(x, getter, { holder, self: true });
  else
    lowerFunction(x, list, {
      ...plain,
      parameters: [],
      epilogue: () => out.return(out.load(x.self, backing, list.end), list.end),
    });
  const body = setter?.child('body');
  const parameters = setter ? parametersIn(x, setter) : [];
  const epilogue = (): void => {
    if (!parameters.length) {
      out.scope.declare('$value');
      out.write('$value', list.start, out.parameter('$value', list.start, 'plain'), true);
    }
    if (body?.type === 'compound_statement') x.all(body);
    else out.store(x.self, backing, list.end, body ? x.of(body) : out.read('$value', list.end));
  };
  lowerFunction(x, setter ?? list, { ...plain, parameters, epilogue });
}

function caseOf(x: Lowering, node: SyntaxNode): void {
  const made = x.out.literal();
  x.out.store(made, 'value', node.end, x.part(node, 'value'), { isFresh: true });
  define(x, fieldAt(node), made);
}

export const constantOf: Rule = (x, node) => define(x, fieldAt(node), x.part(node, 1));
