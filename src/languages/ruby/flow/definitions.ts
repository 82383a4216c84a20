// Classes, methods and blocks, and the macros whose methods are lowered as if they were written out. A method that any
// other macro makes has no body here, so a value that is passed to it is a gap.
import { ANY, INERT, type FlowFunction, type Parameter, type Value } from '../../../facts/flow/ir';
import {
  classValue,
  define,
  inherit,
  lowerFunction,
  type WrittenParameter,
} from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import { holderAt, type Holder, type Rule } from '../../../facts/flow/lowering/syntax';
import { Scope } from '../../../facts/flow/variables';
import type { SyntaxNode } from '../../../syntax/node';
import {
  argumentsOf,
  blockParametersOf,
  calleeOf,
  lambdaBlockOf,
  methodNameOf,
  textOf,
  textStartOf,
} from '../extract/syntax';
import { ACCESSORS } from '../macros';
import { BLOCK } from '../names';

/** The variables that hold a method's block, and what a `return` in one of its blocks gives. */
export const BLOCK_VARIABLE = '<block>';
export const RETURNED = '<returned>';
/** The variables that hold what a method with `...` passes on. */
export const FORWARDED = { '*': '<rest>', '**': '<keywords>' } as const;

const KINDS: Partial<Record<string, Parameter['kind']>> = {
  splat_parameter: 'rest',
  forward_parameter: 'rest',
  hash_splat_parameter: 'keywordRest',
  keyword_parameter: 'keywordOnly',
};

/** The body of a class or method sees no local of the code around it. */
function apart<T>({ out }: Lowering, visit: () => T): T {
  const outer = out.scope;
  out.scope = new Scope(undefined, outer.owner, 'local');
  const result = visit();
  out.scope = outer;
  return result;
}

function declareHidden({ out }: Lowering, name: string, value: Value, at: number): void {
  out.scope.declare(name);
  out.write(name, at, value, true);
}

export const classOf: Rule = (x, node) => {
  const name = node.child('name');
  const holder = holderAt(name?.child('name') ?? name);
  if (!holder) return void x.all(node);
  const base = node.child('superclass')?.children[0];
  const type = classValue(x, holder);
  x.withSelf(type, () => {
    if (base) inherit(x, holder, x.of(base));
    apart(x, () => x.part(node, 'body'));
  });
};

export const methodOf: Rule = (x, node) => {
  const name = node.child('name');
  if (!name) return void x.all(node);
  const holder = { name: methodNameOf(name), at: name.start };
  x.part(node, 'object');
  define(x, holder, apart(x, () => functionOf(x, node, holder, node.child('parameters'))).value);
};

/**
 * A block or a lambda.
 * @param given What its parameters get beside what it is passed, by position.
 */
export function blockOf(x: Lowering, block: SyntaxNode, given: readonly Value[] = []): Value {
  const { out } = x;
  const list = blockParametersOf(block);
  const isLambda = block.parent?.type === 'lambda' || calleeOf(block.parent!) === 'lambda';
  return lowerFunction(x, block, {
    holder: undefined,
    parameters: parametersOf(x, list),
    prologue() {
      const numbered = list
        ? []
        : ['it', '_1', '_2'].filter((name) => new RegExp(`\\b${name}\\b`).test(block.text) && !out.scope.sees(name));
      if (numbered.length) {
        const [first, second] = ['_1', '_2']
          .slice(0, numbered.includes('_2') ? 2 : 1)
          .map((name) => out.parameter(name, block.start, 'plain'));
        for (const name of numbered) declareHidden(x, name, name === '_2' ? second! : first!, block.start);
      }
      const parameters = named(x, list);
      parameters.forEach(({ value: to }, index) => out.emit({ kind: 'copy', from: given[index] ?? INERT, to }));
      // One array that is passed to a block is taken apart for several parameters.
      const positional = isLambda || parameters.length < 2 || !list ? [] : list.children.filter(({ field }) => !field);
      positional.forEach((target, index) => {
        const own = parameters[index];
        if (own?.kind === 'plain' && !target.child('name'))
          x.assign(target, out.anyOf(own.value, out.load(parameters[0]!.value, `${index}`, target.end)), {
            isSilent: true,
          });
      });
      declareOthers(x, list, block.start);
    },
    body: block.child('body'),
    returnsBody: true,
  }).value;
}

/** Lowers the methods that a macro makes. Returns false if the call is left to be lowered as an ordinary one. */
export function lowerMacro(x: Lowering, call: SyntaxNode): boolean {
  const [name, args] = [calleeOf(call), argumentsOf(call)];
  const accessors = ACCESSORS.get(name);
  if (accessors && x.self !== INERT && textOf(args[0])) {
    for (const node of accessors.takesOne ? args.slice(0, 1) : args)
      lowerAccessors(x, node, accessors.names, accessors.isShared ? '@@' : '@');
    return false;
  }
  const body =
    name === 'scope' || name.startsWith('define_') ? (call.child('block') ?? lambdaBlockOf(args[1])) : undefined;
  const text = textOf(args[0]);
  if (!body || text === undefined || x.self === INERT || !/^(scope|define_(singleton_)?method)$/.test(name))
    return false;
  const holder = { name: text, at: textStartOf(args[0]!) };
  define(x, holder, functionOf(x, body, holder, blockParametersOf(body)).value);
  return true;
}

/** `Point = Struct.new(:x, :y) do … end` and the like. */
export function madeClassOf(x: Lowering, call: SyntaxNode, holder: Holder | undefined): Value {
  const type = holder ? classValue(x, holder) : x.out.literal();
  x.withSelf(type, () => {
    for (const node of argumentsOf(call)) {
      if (textOf(node) !== undefined) lowerAccessors(x, node, ['*', '*='], '@');
      else if (holder && node.type !== 'pair') inherit(x, holder, x.of(node));
    }
    x.of(call.child('block')?.child('body'));
  });
  return type;
}

/** The offsets are those at which the extractor refers to the variable. No name stands at the end, so a method goes by its name. */
function lowerAccessors(x: Lowering, node: SyntaxNode, patterns: readonly string[], sigil: string): void {
  const { out } = x;
  const name = textOf(node);
  const { start, end } = node;
  for (const pattern of name ? patterns : []) {
    const holder = { name: pattern.replace('*', name!), at: end };
    const made = out.function({ ...holder, start, end, hasSelf: true, isAsync: false }, () => {
      const { self } = out.current;
      if (pattern.endsWith('=')) out.store(self, sigil + name, start, out.parameter('value', start, 'plain'));
      else out.return(out.load(self, sigil + name, textStartOf(node)), start);
    });
    define(x, holder, made.value);
  }
}

function functionOf(x: Lowering, node: SyntaxNode, holder: Holder, list: SyntaxNode | undefined): FlowFunction {
  const { out } = x;
  const { start, end } = node;
  return lowerFunction(x, node, {
    holder,
    self: true,
    parameters: parametersOf(x, list),
    prologue() {
      const parameters = named(x, list);
      const rest = parameters.find(({ kind }) => kind === 'rest');
      const keywords =
        parameters.find(({ kind }) => kind === 'keywordRest')?.value ?? keywordsOf(x, parameters, list, start);
      declareHidden(x, FORWARDED['*'], rest?.value ?? INERT, start);
      declareHidden(x, FORWARDED['**'], keywords, start);
      declareHidden(x, BLOCK_VARIABLE, out.parameter(BLOCK, start, 'keywordOnly'), start);
      const block = list?.find('block_parameter')?.child('name');
      if (block) declareHidden(x, block.text, out.read(BLOCK_VARIABLE, start), block.start);
      out.scope.declare(RETURNED);
    },
    body: node.child('body'),
    returnsBody: true,
    epilogue: () => out.emit({ kind: 'return', at: end, from: out.read(RETURNED, end), to: out.current.result }),
  });
}

/** A method without keyword parameters takes keywords as a hash, in the place of its last argument. */
function keywordsOf(
  { out }: Lowering,
  parameters: readonly Parameter[],
  list: SyntaxNode | undefined,
  at: number,
): Value {
  if (!parameters.length || parameters.some(({ kind }) => kind === 'keywordOnly')) return INERT;
  const hash = out.parameter('', at, 'keywordRest');
  const required = list!.children.findLastIndex(({ type }) => type === 'identifier');
  for (const { kind, value } of parameters.slice(Math.max(required, 0))) {
    if (kind === 'rest') out.store(value, ANY, at, hash, { isFresh: true });
    else out.emit({ kind: 'copy', from: hash, to: value });
  }
  return hash;
}

function parametersOf(x: Lowering, list: SyntaxNode | undefined): WrittenParameter[] {
  return (list?.children ?? []).flatMap((node): WrittenParameter[] => {
    if (node.field === 'locals' || node.type === 'block_parameter' || node.type === 'hash_splat_nil') return [];
    return [{ target: node.child('name') ?? node, kind: KINDS[node.type], fallback: () => x.part(node, 'value') }];
  });
}

/** The parameters so far, with the names that keywords are matched with. The shared lowering names only plain variables. */
function named(x: Lowering, list: SyntaxNode | undefined): Parameter[] {
  const { parameters } = x.out.current;
  parametersOf(x, list).forEach(({ target }, index) => {
    if (target.type === 'identifier') parameters[index]!.name = target.text;
  });
  return [...parameters];
}

/** A block's own locals, and its own block. */
function declareOthers(x: Lowering, list: SyntaxNode | undefined, at: number): void {
  for (const { text } of list?.all('locals') ?? []) x.out.scope.declare(text);
  const block = list?.find('block_parameter')?.child('name');
  if (block) declareHidden(x, block.text, x.out.parameter(BLOCK, at, 'keywordOnly'), at);
}
