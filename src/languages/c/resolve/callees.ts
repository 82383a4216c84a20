// What a call runs where its name alone does not say: an operator, a constructor, or a function that its arguments bring.
import { call, member } from '../../../facts/expressions';
import { Flag, type Call, type Declaration, type Expression, type Name } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import type { Candidate } from '../../../linker/inference/overloads';
import { found, foundType, matchOf, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import {
  isBuiltin,
  isVague,
  mapOptions,
  NO_ARGUMENTS,
  OUTSIDE_TYPE,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import { isMacro, pathOf, Provided, Special } from '../names';
import { arithmeticRank } from './conversions';
import { CALLEE_SPACE, inNamespace, merged } from './namespaces';
import { pointeeOf } from './special';
import { viewOf, type View } from './view';

const COMPARISON = /^operator([=!<>]=|[<>!]|&&|\|\|)$/;
const ONLY_AS_MEMBER = /^operator(=|\(\)|\[\]|->)$/;

export function resolveCallee(made: Call, inference: Inference): Resolution | undefined {
  const { callee } = made;
  const view = viewOf(inference);
  if ((view.isC && operatorOf(made)) || (callee.kind === 'special' && callee.operator === Special.parts))
    return OUTSIDE;
  return inference.once(view.callees, made, UNRESOLVED, UNRESOLVED, () => {
    const operator = operatorOf(made);
    if (operator) return ofOperator(operator, made, view);
    if (callee.kind === 'special' && callee.operator === Special.classOf)
      return ofClass(inference.values.of(callee.operands[0]!), inference);
    const named = inference.names.resolve(callee, CALLEE_SPACE);
    const first = named.matches[0]?.declarations[0];
    // A macro without parameters is not called. It is replaced by what is, and ./named-uses.ts gives it its edge.
    if (first?.kind === 'variable' && isMacro(first)) return behindMacro(first, inference);
    if (view.isC) return named;
    if (first?.kind === 'typeAlias') return behindAlias(named, first, made, inference);
    const isOfNamespace =
      !first || (first.kind === 'function' && first.scope.owner?.kind !== 'class' && !isMacro(first));
    return callee.kind === 'name' && isOfNamespace ? withArgumentsNamespaces(callee, named, made, view) : named;
  });
}

function operatorOf({ callee }: Call): string | undefined {
  const name = callee.kind === 'special' && callee.operator === Special.operator ? callee.operands[0] : undefined;
  return name?.kind === 'text' ? name.text : undefined;
}

function ofClass(value: Type, { hierarchy }: Inference): Resolution {
  const type = hierarchy.apparent(value.kind === 'class' ? value.instance : value);
  const isOurs = type.kind === 'instance' && !isBuiltin(type.shape) && !(type.shape.flags & Flag.ValueType);
  return isOurs ? foundType({ kind: 'class', instance: type }) : OUTSIDE;
}

function behindMacro({ value }: Declaration, { values }: Inference): Resolution {
  const meant = value ? values.of(value) : UNKNOWN;
  return foundType(meant.kind === 'function' || meant.kind === 'outside' ? meant : UNKNOWN);
}

/** `Alias(1)` constructs the class that the alias stands for. The alias keeps its edge. */
function behindAlias(
  named: Resolution,
  alias: Declaration,
  { callee, typeArgs }: Call,
  inference: Inference,
): Resolution {
  const instance = inference.written.of({ kind: 'applied', base: callee, args: typeArgs ?? [] });
  const shape = instance.kind === 'instance' && !isBuiltin(instance.shape) ? [instance.shape] : [];
  const type: Type = instance.kind === 'function' || isVague(instance) ? UNKNOWN : { kind: 'class', instance };
  return { ...named, matches: [matchOf([alias, ...shape], NO_ARGUMENTS, undefined, type)] };
}

/** Argument-dependent lookup: a function is also looked for in the namespaces of its arguments' classes. */
function withArgumentsNamespaces({ name }: Name, named: Resolution, { args }: Call, view: View): Resolution {
  const { project, values } = view.inference;
  if (!args.length || !project.providerPaths(Provided.function(name)).length) return named;
  const types = args.map((each) => values.of(each));
  const resolution = merged([named, ...functionsOf(name, types, view)]);
  const isOpen = types.some((type) => isVague(type) || type.kind === 'variable');
  return !resolution.matches.length && isOpen ? UNRESOLVED : resolution;
}

function functionsOf(name: string, types: readonly Type[], view: View): Resolution[] {
  const namespaces = new Set(types.flatMap((type) => classesIn(type, view.inference, 0)).map(namespaceAround));
  return Array.from(namespaces, (each) => inNamespace(each, name, CALLEE_SPACE, view)).filter(
    ({ matches }) => matches[0]?.declarations[0]?.kind === 'function',
  );
}

/** The workspace's classes that a type is, extends or holds. */
function classesIn(written: Type, inference: Inference, depth: number): Declaration[] {
  const type = written.kind === 'self' ? written.instance : written;
  if (type.kind !== 'instance' || depth > 3) return [];
  const own = isBuiltin(type.shape)
    ? []
    : inference.hierarchy.orderOf(type.shape).flatMap((each) => (each.kind === 'instance' ? each.shape : []));
  return [...own, ...[...type.args.values()].flatMap((each) => classesIn(each, inference, depth + 1))];
}

function namespaceAround({ scope }: Declaration): string {
  return scope.owner?.kind === 'class' ? namespaceAround(scope.owner) : scope.kind === 'local' ? '' : pathOf(scope);
}

/** The left operand's members are tried first, and then the functions of the namespaces. */
function ofOperator(name: string, { args }: Call, view: View): Resolution {
  const { calls, overloads, values, hierarchy, members, project, assignability, written } = view.inference;
  const types = args.map((each) => hierarchy.apparent(values.of(each)));
  const asResolution = (chosen: readonly Candidate[]): Resolution =>
    found(
      matchOf(
        chosen.map(({ declaration }) => declaration),
        chosen[0]!.args,
      ),
    );
  const isClass = (type: Type): boolean =>
    type.kind === 'instance' && !pointeeOf(type) && arithmeticRank(type) === undefined;
  if (isClass(types[0]!) && members.lookUp(types[0]!, name, CALLEE_SPACE).matches.length) {
    const asMember = call(member(args[0]!, name), 'implied', args.slice(1));
    const chosen = overloads.choose(calls.candidatesOf(calls.calleeOf(asMember), false), asMember);
    if (chosen.length) return asResolution(chosen);
  }
  const operands = types.filter(
    (type) => type.kind === 'instance' && !pointeeOf(type) && classesIn(type, view.inference, 0).length,
  );
  if (!operands.length || ONLY_AS_MEMBER.test(name) || !project.providerPaths(Provided.function(name)).length)
    return OUTSIDE;
  const all = declarationsOf(
    merged([inNamespace('', name, CALLEE_SPACE, view), ...functionsOf(name, operands, view)]).matches,
  );
  // An operand of unknown type fits anything, so one that is known must fit too.
  const isMeant = ({ signature }: Declaration): boolean =>
    types.some((type, index) => {
      const wanted = signature?.parameters[index]?.type;
      return operands.includes(type) && !!wanted && assignability.of(type, written.of(wanted)) > 0;
    });
  const candidates = all.filter(isMeant).map((declaration) => ({ declaration, args: NO_ARGUMENTS, isBound: false }));
  const chosen = overloads.choose(candidates, call(args[0]!, 'implied', args));
  return chosen.length ? asResolution(chosen) : OUTSIDE;
}

/** The result of an operator that no class defines. */
export function ofOutsideCall(made: Call, inference: Inference): Type | undefined {
  const name = operatorOf(made);
  if (!name) return undefined;
  const { values, hierarchy } = inference;
  if (COMPARISON.test(name)) return hierarchy.builtin('_bool');
  const [left, right] = made.args as [Expression, ...Expression[]];
  return mapOptions(values.of(left), (type) => {
    const takesElement = name === 'operator[]' || (name === 'operator*' && !right);
    if (takesElement) return pointeeOf(type) ?? (type.kind === 'function' || type.kind === 'outside' ? type : UNKNOWN);
    const other = right && /^operator[-+*/%&|^]$/.test(name) ? values.of(right) : undefined;
    if (!other) return type.kind === 'instance' && type.shape.name === '_zero' ? hierarchy.builtin('_int') : type;
    if (pointeeOf(other)) return pointeeOf(type) ? hierarchy.builtin('_long') : other;
    const [first, second] = [arithmeticRank(type), arithmeticRank(other)];
    if (first === undefined) return type;
    if (second === undefined)
      return other.kind === 'outside' ? OUTSIDE_TYPE : other.kind === 'instance' ? other : UNKNOWN;
    const int = hierarchy.builtin('_int');
    return Math.max(first, second) <= arithmeticRank(int)! ? int : first >= second ? type : other;
  });
}
