// Evaluates the `special` expressions that names.ts lists, and the standard functions that no signature describes.
import { KEY_OF, UNLESS_REPLACED } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import {
  isBuiltin,
  isVague,
  mapOptions,
  optionsOf,
  OUTSIDE_TYPE,
  union,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import { nearest } from '../../../linker/tracking/project';
import { Builtin, Hidden, Operator, Provided } from '../names';
import { orSubclasses } from './subclasses';
import { isAssignedElsewhere } from './writers';

const MAX_FILES_BELOW = 100;

export function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written, names } = inference;
  const [first, second] = operands;
  if (!first) return operator === Operator.testCase ? testCaseOf(inference) : OUTSIDE_TYPE;
  switch (operator) {
    case Operator.callable: {
      const { matches } = names.resolve(first, Flag.Method);
      return matches.length ? union(matches.map((match) => values.ofMatch(match))) : UNKNOWN;
    }
    case KEY_OF:
      return UNKNOWN;
    case Operator.classOf:
      return classOf(values.of(first));
    case Operator.classesBelow:
      return first.kind === 'text' ? filesBelow(first.text, inference) : UNKNOWN;
    case Operator.orSubclasses:
      return orSubclasses(values.of(first), inference);
    case Operator.documented: {
      // PHP enforces the declared type. A comment may name a class that is gone, or that it never imported.
      const [documented, declared] = [written.of(first), written.of(second!)];
      return isBelievable(documented, declared, inference) ? documented : declared;
    }
    case Operator.inherited:
      return (first.kind === 'declared' && inheritedTypeOf(first.declaration, inference)) || values.of(second!);
    case UNLESS_REPLACED: {
      const isReplaced = operands.slice(1).some((each) => mayReplace(each, inference));
      return isReplaced ? union([values.of(first), UNKNOWN]) : values.of(first);
    }
    default:
      return values.of(first);
  }
}

/** The operand is a property, or the key of a call that a variable was passed to (../extract/references.ts). */
function mayReplace(operand: Expression, inference: Inference): boolean {
  if (operand.kind === 'declared') return isAssignedElsewhere(operand.declaration, inference);
  return operand.kind === 'text' && inference.project.providerPaths(operand.text).length > 0;
}

/** The operands that an operator may evaluate to, for texts and API paths. */
export function standsFor(operator: string, operands: readonly Expression[]): readonly Expression[] {
  if (operator === Operator.inherited) return operands.slice(1);
  if (operator === UNLESS_REPLACED) return operands.slice(0, 1);
  return [Operator.callable, Operator.classOf, KEY_OF].includes(operator) ? [] : operands;
}

/** A large namespace tells as little as none. */
function filesBelow(namespace: string, { project }: Inference): Type {
  const key = Provided.classBelow(namespace);
  if (project.providerPaths(key).length > MAX_FILES_BELOW) return UNKNOWN;
  const modules = project.providers(key).map((file): Type => ({ kind: 'module', key: file.path, file }));
  return modules.length ? { kind: 'union', options: modules } : OUTSIDE_TYPE;
}

/** Any class or trait that the file or its `Pest.php` names, whichever folders that limits them to. */
function testCaseOf({ file, project, names, written }: Inference): Type {
  const setUps = nearest(project.providerPaths(Provided.pestSetUp), file.path).flatMap(
    (path) => project.facts(path) ?? [],
  );
  const named = [file, ...setUps].flatMap(({ scope }) => names.declared(scope, Hidden.testCase));
  return named.length ? union(named.map(({ type }) => written.of(type!))) : UNKNOWN;
}

/** A string may be the name of any class. */
function classOf(value: Type): Type {
  return mapOptions(value, (type) => {
    if (type.kind === 'class') return type;
    if (type.kind === 'super') return { kind: 'class', instance: type.instance };
    const isObject =
      type.kind === 'self' || type.kind === 'intersection' || (type.kind === 'variable' && !isVague(type));
    if (isObject || (type.kind === 'instance' && !isBuiltin(type.shape))) return { kind: 'class', instance: type };
    return type.kind === 'nothing' ? type : UNKNOWN;
  });
}

/** A documented type counts unless it is unknown, or has no class in common with a declared class of the workspace. */
function isBelievable(documented: Type, declared: Type, { hierarchy }: Inference): boolean {
  if (documented.kind === 'unknown') return false;
  if (declared.kind !== 'instance' || isBuiltin(declared.shape)) return true;
  return optionsOf(documented).some((option) => hierarchy.viewAs(option, declared.shape));
}

/**
 * The type that the nearest base writes for a property, for a method's result or for a parameter in the same place.
 * Undefined if none says anything of use.
 */
export function inheritedTypeOf(declaration: Declaration, inference: Inference): Type | undefined {
  const { hierarchy, members, written, generics } = inference;
  const member = declaration.kind === 'parameter' ? declaration.scope.owner : declaration;
  const owner = member?.scope.kind === 'members' ? member.scope.owner : undefined;
  if (!member || !owner || member.flags & (Flag.Constructor | Flag.Private)) return undefined;
  const position = member.signature?.parameters.indexOf(declaration) ?? -1;
  for (const base of hierarchy.orderOf(owner).slice(1)) {
    if (base.kind !== 'instance') continue;
    const [other] = members.own(base.shape, member.name, member.flags & (Flag.Method | Flag.Value), 'both');
    const type = (member === declaration ? other : other?.signature?.parameters[position])?.type;
    const meant = type && generics.substitute(written.of(type), base.args);
    if (meant && saysSomething(meant)) return meant;
  }
  return undefined;
}

function saysSomething(type: Type): boolean {
  const held = type.kind === 'instance' && isBuiltin(type.shape) ? [...type.args.values()].at(-1) : undefined;
  return !isVague(held ?? type);
}

export function intrinsic(
  { name, kind }: Declaration,
  args: readonly Expression[],
  inference: Inference,
): Type | undefined {
  const { values, hierarchy } = inference;
  if (kind !== 'function' || !args[0]) return undefined;
  if (name === 'get_class') return classOf(values.of(args[0]));
  if (name !== 'array_merge' && name !== 'array_replace') return undefined;
  return hierarchy.builtin(Builtin.array, [union(args.map((arg) => values.elementOf(values.of(arg))))]);
}
