// Constructors that run although no `new` names their class: `new T()`, a library's container, a bare `new()`.
import { Flag, type Context, type Declaration, type Expression } from '../../../facts/facts';
import { scopeDeclaring } from '../../../facts/scopes';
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
