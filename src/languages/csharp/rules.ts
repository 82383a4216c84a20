import { Flag, type Declaration, type Expression } from '../core/facts';
import type { Inference } from '../core/inference';
import type { Rules } from '../core/language';
import { Primitives } from '../core/numbers';
import { Fit } from '../core/overloads';
import { foundType, type Match, type Resolution } from '../core/resolution';
import { isBuiltin, isMethod, isVague, UNKNOWN, type Type } from '../core/types';
import { ARRAY, CONSTRUCTOR, extensionName, IMPLICIT_CONVERSION, INDEXER, Provided, withArity } from './names';
import {
  FOREIGN_NAMESPACE,
  globalName,
  namespaceMember,
  namespaceNamed,
  openNamespaces,
  typesNamed,
} from './namespaces';

const REALS = ['Single', 'Double', 'Decimal'];
const PRIMITIVES = new Primitives(
  new Map(
    Object.entries({
      Boolean: [],
      SByte: ['Int16', 'Int32', 'Int64', ...REALS],
      Byte: ['Int16', 'UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...REALS],
      Int16: ['Int32', 'Int64', ...REALS],
      UInt16: ['Int32', 'UInt32', 'Int64', 'UInt64', ...REALS],
      Char: ['UInt16', 'Int32', 'UInt32', 'Int64', 'UInt64', ...REALS],
      Int32: ['Int64', ...REALS],
      UInt32: ['Int64', 'UInt64', ...REALS],
      Int64: REALS,
      UInt64: REALS,
      Single: ['Double'],
      Double: [],
      Decimal: [],
    }),
  ),
  'Int32',
);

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
    foreign: withArity('_Foreign', 3),
  },
  mixesStatics: true,
  assignmentsNarrow: false,
  typesAreValues: false,
  isDynamic: false,
  importsByUse: true,
  overloads: 'best',
  resolveModule: (key) => namespaceNamed(key),
  moduleMember: namespaceMember,
  globalName,
  calleeSpace: ({ form }) => (form === 'new' ? Flag.Type : Flag.Method),
  partsOf,
  member,
  special,
  conversion,
  // An expression tree is written as the lambda that it describes.
  intrinsic: ({ name }, [lambda], { written }) =>
    name === withArity('Expression', 1) && lambda ? written.of(lambda) : undefined,
};

function partsOf(shape: Declaration, nearby: readonly Declaration[], inference: Inference): readonly Declaration[] {
  if (!(shape.flags & Flag.Partial)) return nearby;
  const { owner, file } = shape.scope;
  const parts = owner
    ? inference.members.own(owner, shape.name, Flag.Type, 'both')
    : typesNamed(shape.name, file.path, inference);
  return parts.includes(shape) ? parts : nearby;
}

function member(
  receiver: Type,
  name: string,
  space: number,
  ordinary: (receiver: Type) => Resolution,
  inference: Inference,
): Resolution {
  const own = ordinary(receiver);
  // A nullable value is taken for the value itself.
  if (!own.matches.length && own.rest === 'absent' && (name === 'Value' || name === 'HasValue'))
    return foundType(name === 'Value' ? receiver : UNKNOWN);
  if (space !== Flag.Method || receiver.kind === 'class' || receiver.kind === 'module') return own;
  const extensions = extensionsFor(receiver, name, inference);
  if (!extensions.length) return own;
  const declared = own.matches.filter(({ declarations }) => declarations.length && declarations.every(isMethod));
  // A method of the receiver's own would win, and a library's type may have one.
  const isHidden = isVague(receiver) || receiver.kind === 'external';
  return { matches: [...declared, ...extensions], rest: isHidden ? 'unknown' : declared.length ? own.rest : 'absent' };
}

/** The extension methods in reach that fit the receiver best. */
function extensionsFor(receiver: Type, name: string, inference: Inference): Match[] {
  const { project, names, written, overloads, generics } = inference;
  const files = project.providers(Provided.extension(name));
  const namespaces = files.length ? openNamespaces(inference) : [];
  const fitting = files
    .flatMap((file) => namespaces.flatMap((namespace) => names.declared(file.exports!, extensionName(namespace, name))))
    .map((declaration) => {
      const first = declaration.signature!.parameters[0]!.type;
      const wanted = first ? written.of(first) : UNKNOWN;
      const args = new Map<Declaration, Type>();
      generics.unify(wanted, receiver, (each) => declaration.typeParameters?.includes(each) === true, args);
      // A standard class extends no library's.
      const isUnrelated =
        wanted.kind === 'external' &&
        receiver.kind === 'instance' &&
        isBuiltin(receiver.shape) &&
        !receiver.shape.name.startsWith('_F');
      return {
        fit: isUnrelated ? Fit.No : overloads.fit(receiver, wanted),
        match: { declarations: [declaration], args, receiver },
      };
    })
    .filter(({ fit }) => fit !== Fit.No);
  return fitting.sort((a, b) => b.fit - a.fit).map(({ match }) => match);
}

function conversion(argument: Type, parameter: Type, { members }: Inference): number | undefined {
  const [given, wanted] = [PRIMITIVES.nameOf(argument), PRIMITIVES.nameOf(parameter)];
  if (argument.kind === 'nothing') return wanted ? Fit.Converted : Fit.Subtype;
  if (given && wanted) {
    const fit = PRIMITIVES.fit(given, wanted);
    // A constant fits any integer type that can hold it.
    return fit === Fit.No && given === 'Int32' && wanted !== 'Boolean' && wanted !== 'Char' ? Fit.Converted : fit;
  }
  if (argument.kind !== 'instance' || parameter.kind === 'variable') return undefined;
  // A library's type may convert from a number or a string, as JSON values do.
  if (parameter.kind === 'external')
    return isBuiltin(argument.shape) && argument.shape.flags & Flag.Final ? Fit.Unknown : undefined;
  if (parameter.kind !== 'instance' || parameter.shape === argument.shape) return undefined;
  const converts = (from: Type, to: Type): boolean =>
    members.lookUp(to, IMPLICIT_CONVERSION, Flag.Method).matches.length > 0 &&
    from.kind === 'instance' &&
    isBuiltin(from.shape) &&
    from.shape.name !== 'Object';
  return converts(argument, parameter) || converts(parameter, argument) ? Fit.Converted : undefined;
}

function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, written, contexts } = inference;
  const first = operands[0];
  if (!first) return UNKNOWN;
  switch (operator) {
    case 'namespace': {
      const namespace = values.of(first);
      return namespace.kind === 'module' ? namespace : FOREIGN_NAMESPACE;
    }
    case 'statics':
      return { kind: 'class', instance: written.of(first) };
    case 'maker':
    case 'expected': {
      const expected = first.kind === 'declared' ? contexts.expected(first.declaration.context) : undefined;
      return !expected ? UNKNOWN : operator === 'maker' ? { kind: 'class', instance: expected } : expected;
    }
    default: {
      const types = operands.map((operand) => values.of(operand));
      const numbers = types.map((type) => PRIMITIVES.nameOf(type));
      // Operators on anything else, such as flags or vectors, mostly give that type again.
      return numbers.every(Boolean)
        ? PRIMITIVES.promote(numbers, inference)
        : types.find((_, index) => !numbers[index])!;
    }
  }
}
