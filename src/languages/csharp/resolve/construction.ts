// Constructors that run although no `new` names their class: `new T()`, a library's container, a bare `new()`.
import type { FactsBuilder } from '../../../facts/builder';
import { applied, call, member, special, UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Context, type Declaration, type Expression, type Name, type Scope } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import {
  OUTSIDE_TYPE,
  isBuiltin,
  isVague,
  optionsOf,
  union,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import type { SyntaxNode } from '../../../syntax/node';
import { CONSTRUCTOR } from '../names';

/** Records that each type argument of `generic`, a call or a type, may be constructed. The linker decides if it is. */
export function referToConstructors(
  facts: FactsBuilder,
  generic: Expression,
  name: SyntaxNode,
  args: readonly Expression[] | undefined,
): void {
  args?.forEach((type, index) => {
    if (type.kind !== 'name' && type.kind !== 'member' && type.kind !== 'applied') return;
    const { start } = name.find('type_argument_list')!.children[index]!;
    facts.refer(
      'call',
      call(special('constructed', type, generic, { kind: 'text', text: `${index}` }), 'implied'),
      start,
    );
    // The reference is wrapped as a generic name, so that it gives no gap if it binds to nothing.
    if (generic.kind === 'call')
      facts.refer('value', applied(member(special('handed', type, generic), CONSTRUCTOR), [UNKNOWN_VALUE]), start);
  });
}

/**
 * The class of a type argument if the generic constructs it, and otherwise nothing of ours.
 * `constructed`: its type parameter has the constraint `new()`. `handed`: a library's method gets it, as in `AddScoped<Cart>()`.
 */
export function constructedBy(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { written, names, calls } = inference;
  const [type, generic, position] = operands as [Expression, Expression, Expression | undefined];
  const instance = written.of(type);
  if (instance.kind !== 'instance' || isBuiltin(instance.shape) || instance.shape.flags & Flag.Interface)
    return OUTSIDE_TYPE;
  const { matches } = generic.kind === 'call' ? calls.resolveCallee(generic) : names.resolve(generic, Flag.Type);
  const made: Type = { kind: 'class', instance };
  if (operator === 'handed') return matches.length ? OUTSIDE_TYPE : union([made, UNKNOWN]);
  const index = position?.kind === 'text' ? Number(position.text) : 0;
  const isConstructed = ({ typeParameters }: Declaration): boolean =>
    ((typeParameters?.[index]?.flags ?? 0) & Flag.Constructible) !== 0;
  return declarationsOf(matches).some(isConstructed) ? made : OUTSIDE_TYPE;
}

/** Whether this names a method's type parameter that a caller need not write, because an argument gives it. */
export function isInferredTypeParameter(type: Expression): boolean {
  if (type.kind !== 'name') return false;
  const { typeParameters, signature } = scopeDeclaring(type)?.owner ?? {};
  if (!signature || !typeParameters?.some(({ name }) => name === type.name)) return false;
  return typeParameters.every(({ name }) => signature.parameters.some((each) => mentions(each.type, name)));
}

function mentions(type: Expression | undefined, name: string): boolean {
  if (type?.kind === 'name') return type.name === name;
  const parts = type?.kind === 'special' ? type.operands : type && 'args' in type ? type.args : [];
  return parts.some((part) => mentions(part, name));
}

/** Whether a bare `new()` may make a type of the workspace, and which is not known. */
export function isUnplaced(expected: Expression, { contexts, calls }: Inference): boolean {
  const own = expected.kind === 'declared' ? expected.declaration.context : undefined;
  const type = contexts.expected(own);
  if (type && !optionsOf(type).some(isVague)) return false;
  let context = own;
  for (let outer = own; outer; outer = contextAround(outer)) context = outer;
  // A library's method takes a library's types, and so does a lambda that it is given.
  const callee = context?.kind === 'argument' ? calls.resolveCallee(context.call) : undefined;
  if (!callee || callee.matches.length) return true;
  return callee.rest !== 'outside' && context === own;
}

/** The context of the collection or lambda that holds this context, as an element, a result or a parameter's member. */
function contextAround(context: Context): Context | undefined {
  if (context.kind === 'element') return context.collection;
  if (context.kind === 'result') return context.function.context;
  let root = context.kind === 'target' ? context.target : undefined;
  while (root?.kind === 'member') root = root.object;
  return root?.kind === 'name' ? scopeDeclaring(root)?.owner?.context : undefined;
}

function scopeDeclaring({ name, scope: innermost }: Name): Scope | undefined {
  let scope: Scope | undefined = innermost;
  while (scope && !scope.names.has(name)) scope = scope.parent;
  return scope;
}
