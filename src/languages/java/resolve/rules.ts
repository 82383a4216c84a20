// Java's rules for the linker (linker/rules.ts). Packages and conversions are the JVM's, in ../../jvm/resolve.
//
// Each overload is a symbol of its own, and the best fit wins, with Java's conversions as `conversion` scores them. A
// lambda fits a functional interface, whose one abstract method is looked up under the name `FUNCTIONAL_METHOD`.
import { Flag, type Expression, type FileFacts } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { hasOutsideBase, unknownIfItHoldsWorkspaceType } from '../../../linker/inference/library-types';
import { ABSENT, OUTSIDE, UNRESOLVED, type Resolution } from '../../../linker/inference/resolution';
import { union, UNKNOWN, type Type } from '../../../linker/inference/types';
import { packages } from '../../jvm/manifests/artifacts';
import { modulesUnusedBy } from '../../jvm/manifests/unused-modules';
import { CONSTRUCTOR, FUNCTIONAL_METHOD, primitive } from '../../jvm/names';
import { namedByText } from '../../jvm/resolve/named-by-text';
import { moduleMember, packageNamed, resolveModule, serviceHolder } from '../../jvm/resolve/packages';
import { classNamedBy, conversion, functionalMethod, PRIMITIVES, unboxed, vocabulary } from '../../jvm/resolve/types';

export const rules: Rules = {
  vocabulary,
  modules: {
    importsByUse: true,
    packages,
    resolve: resolveModule,
    namedByText,
    projectsUnusedBy: modulesUnusedBy,
    member: moduleMember,
    globalName,
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    lookUp: member,
  },
  inheritance: {
    inheritsConstructors: false,
    inheritsPrivateMembers: false,
    fieldsOverride: false,
    staticsOverride: false,
    extendingInterfaceImplements: true,
    namingClassSkipsOverrides: false,
  },
  types: {
    assignmentsNarrow: false,
    areValues: false,
    areDuckTyped: false,
    comparesArrayElements: true,
    special,
    standsFor: (operator, operands) => (operator === 'either' ? operands : []),
    classNamedBy,
    conversion,
  },
  calls: {
    overloads: 'best',
    restTakesArray: true,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: String.raw`grouping\w+ comparing\w* nonematch ifpresent\w*`,
    calleeSpace: ({ form }) => (form === 'new' ? Flag.Type : Flag.Method),
    // `Name::new` has no arguments to choose a constructor by.
    applies: (_candidate, { form, callee }) => form !== 'implied' || callee.kind !== 'special',
  },
};

function globalName(name: string, space: number, _file: FileFacts, inference: Inference): Resolution {
  if (space === Flag.Method) return ABSENT;
  const builtin = inference.names.builtin(name, space);
  return builtin.matches.length ? builtin : moduleMember(packageNamed(''), name, space, inference, false);
}

function member(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  if (name === FUNCTIONAL_METHOD) return functionalMethod(receiver, inference);
  const resolution = ordinary(receiver);
  // `Name::new` may mean the constructor that the compiler adds.
  if (name === CONSTRUCTOR) return resolution === ABSENT ? OUTSIDE : resolution;
  if (resolution === ABSENT && space !== Flag.Type && hasOutsideBase(receiver, inference)) return UNRESOLVED;
  return space === Flag.Method ? unknownIfItHoldsWorkspaceType(resolution, receiver, inference) : resolution;
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, names } = inference;
  if (operator === 'method') {
    const resolution = names.resolve(operands[0]!, Flag.Method | Flag.Type);
    const type = resolution.matches[0] && values.ofMatch(resolution.matches[0]);
    return type?.kind === 'function' || type?.kind === 'class' ? type : UNKNOWN;
  }
  if (operator === 'service') return serviceHolder(operands, inference);
  const types = operands.map((operand) => values.of(operand));
  if (operator === 'maker') return types[0]!;
  if (operator === 'class') return { kind: 'class', instance: types[0]! };
  const numbers = types.map(unboxed);
  if (operator === 'either')
    return numbers.every(Boolean) && numbers[0] !== numbers[1] ? PRIMITIVES.promote(numbers, inference) : union(types);
  const text = types.find((type) => type.kind === 'instance' && type.shape.name === 'String');
  if (text) return text;
  return numbers.includes(primitive('double')) && operator !== 'sum'
    ? inference.hierarchy.builtin(primitive('double'))
    : PRIMITIVES.promote(numbers, inference);
}
