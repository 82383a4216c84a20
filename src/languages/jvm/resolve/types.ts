// The JVM's types: primitives and their boxes, class literals and functional interfaces.
import { Flag, type Expression } from '../../../facts/facts';
import { Fit } from '../../../linker/inference/assignability';
import type { Inference } from '../../../linker/inference/inference';
import { Primitives } from '../../../linker/inference/numbers';
import { ABSENT, found, type Resolution } from '../../../linker/inference/resolution';
import { isBuiltin, type Type } from '../../../linker/inference/types';
import type { Vocabulary } from '../../../linker/rules';
import { CONSTRUCTOR, FUNCTIONAL_METHOD, primitive } from '../names';

const WIDENING = ['byte', 'short', 'int', 'long', 'float', 'double'].map(primitive);
export const PRIMITIVES = new Primitives(
  new Map([
    ...WIDENING.map((name, index) => [name, WIDENING.slice(index + 1)] as const),
    [primitive('char'), WIDENING.slice(2)],
    [primitive('boolean'), []],
  ]),
  primitive('int'),
);
const BOXES = new Map(
  Object.entries({
    Byte: 'byte',
    Short: 'short',
    Integer: 'int',
    Long: 'long',
    Float: 'float',
    Double: 'double',
    Character: 'char',
    Boolean: 'boolean',
  }).map(([box, keyword]) => [box, primitive(keyword)]),
);
const ROOT_METHODS = new Set(['equals', 'hashCode', 'toString']);

export const vocabulary: Vocabulary = {
  root: 'Object',
  text: 'String',
  function: '_Method',
  tuple: '_Array',
  constructors: [CONSTRUCTOR],
  call: FUNCTIONAL_METHOD,
  index: '_item',
  iterate: ['iterator'],
  next: 'next',
  awaited: '_awaited',
  outside: '_Outside',
};

export function classNamedBy(value: Expression): Expression | undefined {
  const type = value.kind === 'typed' ? value.type : undefined;
  return type?.kind === 'builtin' && (type.name === 'Class' || type.name === 'KClass') ? type.args[0] : undefined;
}

/** The one abstract method of an interface, which a lambda implements. */
export function functionalMethod(receiver: Type, { hierarchy, names }: Inference): Resolution {
  const type = hierarchy.apparent(receiver);
  if (type.kind !== 'instance' || !(type.shape.flags & Flag.Interface)) return ABSENT;
  for (const ancestor of hierarchy.ancestorsOf(type)) {
    if (ancestor.kind !== 'instance') continue;
    const scope = ancestor.shape.members!;
    const all = names
      .allNames(scope)
      .flatMap((name) => (ROOT_METHODS.has(name) ? [] : names.declared(scope, name, Flag.Method)));
    const abstract = all.filter(({ flags }) => flags & Flag.Bodiless && !(flags & Flag.Static));
    if (abstract.length)
      return abstract.length === 1 ? found({ declarations: abstract, args: ancestor.args, receiver }) : ABSENT;
  }
  return ABSENT;
}

export function unboxed(type: Type): string | undefined {
  return (
    PRIMITIVES.nameOf(type) ??
    (type.kind === 'instance' && isBuiltin(type.shape) ? BOXES.get(type.shape.name) : undefined)
  );
}

export function conversion(argument: Type, parameter: Type, inference: Inference): number | undefined {
  const [given, wanted] = [PRIMITIVES.nameOf(argument), PRIMITIVES.nameOf(parameter)];
  if (argument.kind === 'nothing') return wanted ? Fit.No : Fit.Subtype;
  if (wanted) {
    if (argument.kind !== 'instance' && argument.kind !== 'self')
      return argument.kind === 'function' || ('name' in argument && argument.name) ? Fit.No : undefined;
    const source = unboxed(argument);
    const fit = source ? PRIMITIVES.fit(source, wanted) : Fit.No;
    return given || fit === Fit.No ? fit : fit - Fit.Same + Fit.Converted;
  }
  if (!given) return undefined;
  if (parameter.kind === 'outside' && parameter.name) return Fit.No;
  const box = [...BOXES].find(([, name]) => name === given)![0];
  const fit = inference.assignability.of(inference.hierarchy.builtin(box), parameter);
  return fit <= Fit.Unknown ? fit : Math.ceil((fit * Fit.Converted) / Fit.Same);
}
