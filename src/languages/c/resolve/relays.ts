// The classes that a function template hands on to another template, which may construct them.
//
//   template <class T> T like(T model) { return T(1); }
//   template <class T> void relay(T value) { like(value); }
//
// `relay` never names `T`, yet `relay(lock)` runs a constructor of `Lock`. So the calls in a template are followed for as long as
// they pass a value of a dependent type. Which of its arguments goes where is not tracked.
import { remember } from '../../../common/collections';
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import { assignArguments } from '../../../linker/inference/arguments';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, optionsOf, type Type } from '../../../linker/inference/types';

/** A template that leads to more templates than this is taken to construct what it gets. */
const MAX_TEMPLATES = 64;

const answers = new WeakMap<Inference, Map<Declaration, boolean>>();

/** The types of the arguments that a call gives to `callee`, if that hands them on to be constructed. */
export function relayedBy(callee: Declaration, made: Call, inference: Inference): Type[] {
  if (!isTemplate(callee)) return [];
  const { parameters } = assignArguments(callee.signature?.parameters ?? [], made);
  const isDeduced = (index: number): boolean => {
    const type = parameters[index]?.type;
    return !type || isDependent(inference.written.of(type));
  };
  const given = made.args.flatMap((arg, index) => (isDeduced(index) ? classesIn(inference.values.of(arg)) : []));
  return given.length && handsOn(callee, inference) ? given : [];
}

function handsOn(template: Declaration, inference: Inference): boolean {
  const known = remember(answers, inference, () => new Map<Declaration, boolean>());
  return remember(known, template, () => {
    const { project, calls, values } = inference;
    const hasDependentType = (arg: Expression): boolean => isDependent(values.of(arg));
    const reached = new Set([template]);
    for (const each of reached) {
      if (reached.size > MAX_TEMPLATES || each.signature?.parameters.some(isConstructible)) return true;
      for (const inner of project.callsIn(each)) {
        if (!inner.args.some(hasDependentType)) continue;
        // A method of a dependent object may be any template.
        if (inner.callee.kind === 'member' && calls.resolveCallee(inner).rest === 'unknown') return true;
        for (const { declaration } of calls.chosenFor(inner)) {
          if (isBuiltin(declaration)) continue;
          // A class template may construct any of its arguments, and may deduce them in its constructor.
          const isOfClassTemplate = declaration.flags & Flag.Constructor && declaration.scope.owner?.typeParameters;
          if (isOfClassTemplate || declaration.typeParameters?.some(isConstructible)) return true;
          if (isTemplate(declaration)) reached.add(declaration);
        }
      }
    }
    return false;
  });
}

const isConstructible = ({ flags }: Declaration): boolean => (flags & Flag.Constructible) !== 0;

/** A parameter that is `auto` has no type, and makes a template of its function or lambda. */
function isTemplate({ typeParameters, signature }: Declaration): boolean {
  return !!typeParameters?.length || !!signature?.parameters.some(({ type }) => type?.kind === 'unknown');
}

function isDependent(type: Type): boolean {
  if (type.kind === 'instance') return [...type.args.values()].some(isDependent);
  return optionsOf(type).some(({ kind }) => kind === 'variable' || kind === 'unknown');
}

/** The workspace's classes that a value is, points to or holds. */
function classesIn(type: Type): Type[] {
  if (type.kind === 'self') return [type.instance];
  if (type.kind !== 'instance') return [];
  return isBuiltin(type.shape) ? [...type.args.values()].flatMap(classesIn) : [type];
}
