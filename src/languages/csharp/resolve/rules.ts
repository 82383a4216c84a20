// C#'s rules for the linker (linker/rules.ts).
//
// A module is a namespace, whose types may be in any file that the project can see (./namespaces.ts). The parts of a
// partial type are merged. Each overload is a symbol of its own, and the best fit wins (./conversions.ts).
//
// Most of this file extends member lookup. For `cart.Total()`, the members of `Cart` come first, and then the extension
// methods in the namespaces that the file opens, if their first parameter fits the receiver. `T?` has the members of
// `T`.
import { UNKNOWN_VALUE } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';
import type { Inference } from '../../../linker/inference/inference';
import type { Rules } from '../../../linker/rules';
import { Fit } from '../../../linker/inference/assignability';
import { hasOutsideBase, unknownIfItHoldsWorkspaceType } from '../../../linker/inference/library-types';
import {
  ABSENT,
  foundType,
  OUTSIDE,
  UNRESOLVED,
  type Match,
  type Resolution,
} from '../../../linker/inference/resolution';
import {
  OUTSIDE_TYPE,
  isBuiltin,
  isInterface,
  isMethod,
  isVague,
  union,
  UNKNOWN,
  type Type,
} from '../../../linker/inference/types';
import { collectionsNamed } from './collections';
import { constructedBy, isUnplaced } from './construction';
import { applies, conversion, isValueType, PRIMITIVES, underlying } from './conversions';
import { namedByText } from './named-by-text';
import {
  ARRAY,
  COLLECTION_NAMED,
  CONSTRUCTOR,
  EXTENSION,
  extensionName,
  INDEXER,
  NULLABLE,
  Provided,
  qualify,
  withArity,
} from '../names';
import {
  OUTSIDE_NAMESPACE,
  globalName,
  impliedImports,
  namespaceMember,
  openNamespaces,
  resolveModule,
  typesNamed,
} from './namespaces';
import { namespacesAround } from './razor-files';
import { packages } from '../manifests/projects';

export const rules: Rules = {
  vocabulary: {
    root: 'Object',
    text: 'String',
    function: 'Delegate',
    tuple: ARRAY,
    constructors: [CONSTRUCTOR],
    call: 'Invoke',
    index: INDEXER,
    iterate: ['GetEnumerator'],
    next: 'Current',
    awaited: '_awaited',
    outside: withArity('_Outside', 3),
  },
  modules: {
    importsByUse: true,
    packages,
    apiName: (name) => name.replace(/`\d+$/, ''),
    resolve: resolveModule,
    namedByText,
    member: namespaceMember,
    globalName,
    impliedImports,
    isPolyfill: ({ name }) => /^(System|Microsoft)\./.test(name),
  },
  members: {
    mixesStatics: true,
    hasImplicitReceiver: true,
    keepsMethodsApart: true,
    fallsBackOnIndex: false,
    partsOf,
    lookUp(receiver, name, space, ordinary, inference) {
      if (name.startsWith(EXTENSION)) return impliedExtension(receiver, name.slice(EXTENSION.length), inference);
      if (name.startsWith(COLLECTION_NAMED)) return collectionsNamed(name.slice(COLLECTION_NAMED.length), inference);
      const resolution = member(receiver, name, space, ordinary, inference);
      // A lookup in both spaces is for a protocol, such as indexing or iterating, and must learn that a member is
      // missing.
      if (space === (Flag.Method | Flag.Value) || space === Flag.Type) return resolution;
      if (resolution === ABSENT && hasOutsideBase(receiver, inference)) return UNRESOLVED;
      return unknownIfItHoldsWorkspaceType(resolution, receiver, inference);
    },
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
    standsFor,
    classNamedBy: (value) =>
      value.kind === 'special' && /^(typeof|statics)$/.test(value.operator) ? value.operands[0] : undefined,
    conversion,
    // An expression tree is written as the lambda that it describes.
    intrinsic: ({ name }, [lambda], { written }) =>
      name === withArity('Expression', 1) && lambda ? written.of(lambda) : undefined,
  },
  calls: {
    overloads: 'best',
    restTakesArray: true,
    checksLambdaShape: true,
    runsFunctionsByMethod: true,
    callbackRunners: 'to(dictionary|lookup)',
    calleeSpace: ({ form }) => (form === 'new' ? Flag.Type : Flag.Method),
    applies,
  },
};

function partsOf(shape: Declaration, nearby: readonly Declaration[], inference: Inference): readonly Declaration[] {
  if (!(shape.flags & Flag.Partial)) return nearby;
  const { owner, file } = shape.scope;
  const parts = owner
    ? inference.members.own(owner, shape.name, Flag.Type, 'both')
    : typesNamed(qualify(namespacesAround(file.path, inference.project)[0] ?? '', shape.name), file.path, inference);
  return parts.includes(shape) ? parts : nearby;
}

function member(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  const own = withoutExplicit(ordinary(receiver), receiver, inference);
  // An attribute may mean the constructor that the compiler adds.
  if (name === CONSTRUCTOR) return own === ABSENT ? OUTSIDE : own;
  // A protocol lookup does not choose among overloads, so those that a library may add would only blur the type.
  if (space === (Flag.Value | Flag.Method) && own.matches.length && own.rest === 'outside')
    return { ...own, rest: 'absent' };
  // `x?.Name` reads the member of the value inside.
  const inside = underlying(receiver);
  if (inside !== receiver && !own.matches.length) {
    const lifted = space === Flag.Method ? extensionsFor(receiver, name, inference) : [];
    return lifted.length ? { matches: lifted, rest: 'absent' } : member(inside, name, space, ordinary, inference);
  }
  // Where a type is not known to be a struct, `T?` is taken for `T`.
  if (
    !own.matches.length &&
    own.rest === 'absent' &&
    space !== Flag.Method &&
    (name === 'Value' || name === 'HasValue')
  )
    return foundType(name === 'Value' ? receiver : UNKNOWN);
  if (receiver.kind === 'module' || (space !== Flag.Method && (space !== Flag.Value || own.matches.length))) return own;
  // A member read from an outside value is far more often its own property than a workspace extension method.
  const applicable = extensionsFor(receiver, name, inference).filter(
    ({ declarations }) => space === Flag.Method || own.rest === 'absent' || !isMethod(declarations[0]!),
  );
  if (!applicable.length) return own;
  const isStandIn = ({ declarations }: Match): boolean =>
    own.rest !== 'absent' && (declarations[0]!.flags & Flag.Polyfill) !== 0;
  const extensions = applicable.filter((each) => !isStandIn(each));
  if (!extensions.length) return { ...own, rest: 'unknown' };
  // On a receiver of unknown type, a name that LINQ has is mostly LINQ's.
  if (isVague(receiver) && ordinary(inference.hierarchy.builtin(withArity('IEnumerable', 1))).matches.length)
    return own;
  const declared = own.matches.filter(({ declarations }) => declarations.length && declarations.every(isMethod));
  // A method of the receiver's own would win, and a library's type may have one.
  const isHidden = isVague(receiver) || receiver.kind === 'outside';
  return {
    matches: [...declared, ...extensions],
    rest: isHidden ? 'unknown' : own.rest === 'absent' ? 'absent' : 'outside',
  };
}

/** The extension methods that a construct of the language may call on this receiver. */
function impliedExtension(receiver: Type, name: string, inference: Inference): Resolution {
  const matches = extensionsFor(receiver, name, inference);
  if (!matches.length) return ABSENT;
  // A method of the receiver's own wins, unless the number of its parameters may rule it out.
  const own = inference.members.lookUp(receiver, name, Flag.Method | Flag.Value);
  if (own.matches.length && name !== 'Deconstruct' && name !== 'Add') return ABSENT;
  return { matches, rest: isVague(receiver) || receiver.kind === 'outside' ? 'unknown' : 'absent' };
}

/**
 * Drops the members of a standard interface that the class does not declare. The class implements those explicitly, so
 * no call on it finds them.
 */
function withoutExplicit(own: Resolution, receiver: Type, { hierarchy }: Inference): Resolution {
  const type = own.matches.length > 1 ? hierarchy.apparent(receiver) : UNKNOWN;
  if (type.kind !== 'instance' || type.shape.flags & Flag.Interface) return own;
  const hasStandardBase = hierarchy
    .orderOf(type.shape)
    .some((each) => each.kind === 'instance' && isBuiltin(each.shape) && !isInterface(each.shape));
  const matches = own.matches.filter(
    ({ declarations: [first] }) => !first || !isBuiltin(first) || first.flags & Flag.Static,
  );
  return hasStandardBase || !matches.length ? own : { ...own, matches };
}

/** The extension members in reach that fit the receiver, the best first. */
function extensionsFor(given: Type, name: string, inference: Inference): Match[] {
  const { project, names, written, assignability, generics } = inference;
  const files = project.providers(Provided.extension(name));
  if (!files.length) return [];
  const namespaces = openNamespaces(inference);
  const receiver = given.kind === 'class' ? given.instance : given;
  // An outside receiver may be a type or a value, so both static and instance extensions apply to it.
  const isOnSide = ({ flags }: Declaration): boolean =>
    given.kind === 'outside' || (given.kind === 'class') === ((flags & Flag.Static) !== 0);
  const usable = files
    .flatMap((file) => namespaces.flatMap((namespace) => names.declared(file.exports!, extensionName(namespace, name))))
    .filter(isOnSide)
    .map((declaration) => {
      const first = declaration.signature!.parameters[0]!.type;
      const wanted = first ? written.of(first) : UNKNOWN;
      const args = new Map<Declaration, Type>();
      // A receiver that lacks an interface would be compared with it member by member, which may lead back to this lookup.
      const isLacking =
        wanted.kind === 'instance' && !isBuiltin(wanted.shape) && !inference.hierarchy.viewAs(receiver, wanted.shape);
      if (!isLacking)
        generics.unify(wanted, receiver, (each) => declaration.typeParameters?.includes(each) === true, args);
      // A standard class extends no library's, though it has interfaces that the prelude leaves out.
      const isUnrelated =
        wanted.kind === 'outside' &&
        receiver.kind === 'instance' &&
        isBuiltin(receiver.shape) &&
        !receiver.shape.name.startsWith('_F') &&
        !/^I[A-Z]/.test(wanted.name ?? '');
      const fit = assignability.of(receiver, wanted);
      // A receiver is neither widened nor converted.
      const isConverted =
        fit === Fit.Converted || (fit < Fit.Same && PRIMITIVES.nameOf(wanted) && PRIMITIVES.nameOf(receiver));
      return {
        fit: isUnrelated || isConverted ? Fit.No : fit,
        generality: declaration.typeParameters?.length ?? 0,
        match: { declarations: [declaration], args, receiver },
      };
    })
    .filter(({ fit }) => fit !== Fit.No);
  return usable.sort((a, b) => b.fit - a.fit || a.generality - b.generality).map(({ match }) => match);
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written, contexts } = inference;
  const first = operands[0];
  if (!first) return UNKNOWN;
  switch (operator) {
    case 'namespace': {
      const namespace = values.of(first);
      return namespace.kind === 'module' ? namespace : OUTSIDE_NAMESPACE;
    }
    case 'nullable': {
      const type = written.of(first);
      return isValueType(type) ? inference.hierarchy.builtin(NULLABLE, [type]) : type;
    }
    case 'constructed':
    case 'handed':
      return constructedBy(operator, operands, inference);
    case 'unplaced':
      return isUnplaced(first, inference) ? UNKNOWN : OUTSIDE_TYPE;
    case 'present':
      return underlying(values.of(first));
    case 'typeof':
      return inference.hierarchy.builtin('Type');
    case 'ref':
      return values.of(first);
    case 'statics':
      return { kind: 'class', instance: written.of(first) };
    case 'maker':
    case 'expected': {
      const expected = first.kind === 'declared' ? contexts.expected(first.declaration.context) : undefined;
      if (!expected || operator === 'expected') return expected ?? UNKNOWN;
      return expected.kind === 'union' ? UNKNOWN : { kind: 'class', instance: underlying(expected) };
    }
    default:
      return resultOfOperator(
        operator,
        operands.map((operand) => underlying(values.of(operand))),
        inference,
      );
  }
}

function standsFor(operator: string, operands: readonly Expression[]): readonly Expression[] {
  // The right side of `??` is not kept.
  if (operator === 'present') return [...operands, UNKNOWN_VALUE];
  return /^(namespace|statics|nullable|ref)$/.test(operator) ? operands : [];
}

function resultOfOperator(name: string, types: readonly Type[], inference: Inference): Type {
  const { hierarchy, members, calls, written, assignability, generics } = inference;
  const numbers = types.map((type) => PRIMITIVES.nameOf(type));
  if (numbers.every(Boolean)) return PRIMITIVES.promote(numbers, inference);
  const results = types.flatMap((type) => {
    const owner = hierarchy.apparent(type);
    if (owner.kind !== 'instance' || isBuiltin(owner.shape)) return [];
    const takes = ({ type: wanted }: Declaration, index: number): boolean =>
      !wanted || assignability.of(types[index]!, generics.substitute(written.of(wanted), owner.args)) !== Fit.No;
    return members
      .own(owner.shape, name, Flag.Method, 'both')
      .filter(({ signature }) => signature?.parameters.length === types.length && signature.parameters.every(takes))
      .map((declaration) => generics.substitute(calls.resultOf(declaration), owner.args));
  });
  // Operators on anything else, such as flags or a library's vectors, mostly give that type again.
  if (!results.length) return types.find((_, index) => !numbers[index])!;
  const result = union(results);
  return result.kind === 'union' ? UNKNOWN : result;
}
