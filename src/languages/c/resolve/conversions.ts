// Which overloads a call can run, and how well each argument converts to its parameter.
import { wordsOf } from '../../../common/words';
import { Flag, type Call, type Declaration, type Expression, type Scope } from '../../../facts/facts';
import { Fit } from '../../../linker/inference/assignability';
import type { Inference } from '../../../linker/inference/inference';
import type { Candidate } from '../../../linker/inference/overloads';
import { isBuiltin, type InstanceType, type Type } from '../../../linker/inference/types';
import { ARITHMETIC_TYPES, CONSTRUCTOR, POINTER, Special, traitsOf } from '../names';
import { pointeeOf } from './special';

/** Narrowest first. `_zero` is the literal 0, which is an `int` and a null pointer too. */
const ARITHMETIC = wordsOf(ARITHMETIC_TYPES);
const INT_RANK = ARITHMETIC.indexOf('_int');

const PROMOTED = Fit.Subtype + 1;
const BY_CLASS = Fit.Converted / 2;

export function arithmeticRank(type: Type): number | undefined {
  const rank = type.kind === 'instance' && isBuiltin(type.shape) ? ARITHMETIC.indexOf(type.shape.name) : -1;
  return rank < 0 ? undefined : rank;
}

const isNamed = (type: Type, name: string): boolean =>
  type.kind === 'instance' && type.shape.name === name && isBuiltin(type.shape);
const isArgumentList = (type: Type): boolean => type.kind === 'outside' && !!type.name?.endsWith('va_list');
const isEnum = (type: Type): boolean => type.kind === 'instance' && (type.shape.flags & Flag.ValueType) !== 0;

export function conversion(argument: Type, parameter: Type, inference: Inference): number | undefined {
  if (argument.kind === 'union' || parameter.kind === 'union' || parameter.kind === 'variable') return undefined;
  const [given, wanted] = [argument, parameter].map((type) => (type.kind === 'self' ? type.instance : type)) as [
    Type,
    Type,
  ];
  const fit = standardFit(given, wanted, inference);
  if (fit !== Fit.No) return fit;
  return Math.max(
    wanted.kind === 'instance' ? fitByConstructor(given, wanted, inference) : Fit.No,
    given.kind === 'instance' ? fitByOperator(given, wanted, inference) : Fit.No,
  );
}

/** Without the conversions that a class defines. */
function standardFit(given: Type, wanted: Type, inference: Inference): number {
  if (wanted.kind === 'variable') return Fit.Anything;
  // A `va_list` is a variable whose type is written, so nothing else takes the overload for one from that with `...`.
  if (isArgumentList(wanted)) return isArgumentList(given) ? Fit.Same : Fit.No;
  const [pointee, wantedPointee] = [pointeeOf(given), pointeeOf(wanted)];
  if (given.kind === 'nothing' || isNamed(given, '_zero')) {
    if (wantedPointee || wanted.kind === 'function') return given.kind === 'nothing' ? Fit.Subtype : Fit.Converted;
    if (given.kind === 'nothing') return wanted.kind === 'instance' ? Fit.No : Fit.Unknown;
  }
  if (given.kind === 'function')
    return wanted.kind === 'function'
      ? Fit.Same
      : wanted.kind === 'instance' && !isOutsideTemplate(wanted)
        ? Fit.No
        : Fit.Unknown;
  if (given.kind === 'outside') {
    if (wanted.kind === 'outside') return given.name && given.name === wanted.name ? Fit.Same : Fit.Unknown;
    return wanted.kind === 'instance' && !isBuiltin(wanted.shape) ? Fit.No : Fit.Unknown;
  }
  if (given.kind !== 'instance') return Fit.Unknown;
  if (wanted.kind === 'function') return inference.calls.candidatesOf(given, false).length ? BY_CLASS : Fit.No;
  if (
    wanted.kind === 'outside' ||
    isOutsideTemplate(given) ||
    (wanted.kind === 'instance' && isOutsideTemplate(wanted))
  )
    return fitOutside(given, wanted, inference);
  if (wanted.kind !== 'instance') return Fit.Unknown;
  if (pointee) {
    if (!wantedPointee) return isNamed(wanted, '_bool') ? Fit.Converted - 1 : Fit.No;
    return pointerFit(pointee, wantedPointee, inference);
  }
  const [rank, wantedRank] = [arithmeticRank(given), arithmeticRank(wanted)];
  if (wantedRank !== undefined) {
    if (rank === wantedRank || (isNamed(given, '_zero') && wantedRank === INT_RANK)) return Fit.Same;
    if (rank === undefined && !isEnum(given)) return Fit.No;
    const isPromotion =
      wantedRank === INT_RANK ? (rank ?? 0) < INT_RANK : isNamed(given, '_float') && isNamed(wanted, '_double');
    return isPromotion ? PROMOTED : Fit.Converted;
  }
  return classFit(given, wanted, inference);
}

const isOutsideTemplate = (type: InstanceType): boolean => isNamed(type, '_Outside');

/** Nothing outside the workspace knows one of its classes, unless that has an outside base. */
function fitOutside(given: InstanceType, wanted: Type, { hierarchy, assignability }: Inference): number {
  const name = assignability.outsideName(wanted);
  const order = hierarchy.orderOf(given.shape);
  if (name && [given, ...order].some((each) => assignability.outsideName(each) === name)) return Fit.Same - 1;
  const isClosed =
    !isBuiltin(given.shape) &&
    !isEnum(given) &&
    order.every((each) => each.kind === 'instance' && !isBuiltin(each.shape));
  return (isClosed && wanted.kind === 'outside') || (wanted.kind === 'instance' && !isBuiltin(wanted.shape))
    ? Fit.No
    : Fit.Unknown;
}

function pointerFit(written: Type, wanted: Type, inference: Inference): number {
  const given = written.kind === 'self' ? written.instance : written;
  if (isNamed(wanted, '_void')) return isNamed(given, '_void') ? Fit.Same : Fit.Converted;
  if (given.kind !== 'instance' || wanted.kind !== 'instance') return standardFit(given, wanted, inference);
  const [inner, wantedInner] = [pointeeOf(given), pointeeOf(wanted)];
  return inner && wantedInner ? pointerFit(inner, wantedInner, inference) : classFit(given, wanted, inference);
}

function classFit(given: InstanceType, wanted: InstanceType, inference: Inference): number {
  const order = inference.hierarchy.ancestorsOf(given);
  const distance = order.findIndex((each) => each.kind === 'instance' && each.shape === wanted.shape);
  if (distance < 0) return order.some(({ kind }) => kind === 'unknown') ? Fit.Unknown : Fit.No;
  const [argument] = (order[distance] as InstanceType).args.values();
  const [wantedArgument] = wanted.args.values();
  const ofArguments =
    argument && wantedArgument
      ? inference.nested(Fit.Unknown, () => pointerFit(argument, wantedArgument, inference))
      : Fit.Same;
  if (ofArguments === Fit.No) return Fit.No;
  return Math.max(Fit.Same - distance - Number(ofArguments !== Fit.Same), PROMOTED);
}

function fitByConstructor(given: Type, wanted: InstanceType, inference: Inference): number {
  return Math.min(BY_CLASS, Math.max(Fit.No, ...constructorFits(given, wanted, inference).map(({ fit }) => fit)));
}

/** The constructors that best convert an argument to the class of its parameter. There are none if it has that class. */
export function convertingConstructors(argument: Expression, wanted: Type, inference: Inference): Declaration[] {
  if (wanted.kind !== 'instance' || isBuiltin(wanted.shape)) return [];
  const given = inference.hierarchy.apparent(inference.values.of(argument));
  if (standardFit(given, wanted, inference) !== Fit.No) return [];
  const fits = constructorFits(given, wanted, inference).filter(({ fit }) => fit !== Fit.No);
  const best = Math.max(...fits.map(({ fit }) => fit));
  return fits.filter(({ fit }) => fit === best).map(({ constructor }) => constructor);
}

function constructorFits(
  given: Type,
  wanted: InstanceType,
  inference: Inference,
): { constructor: Declaration; fit: number }[] {
  const { members, written, generics } = inference;
  return members.own(wanted.shape, CONSTRUCTOR, -1, 'both').flatMap((constructor) => {
    const [first, ...others] = constructor.signature?.parameters ?? [];
    const isImplicit =
      !traitsOf(constructor).isExplicit && others.every(({ flags }) => flags & (Flag.Optional | Flag.Rest));
    if (!first?.type || !isImplicit) return [];
    return {
      constructor,
      fit: standardFit(given, generics.substitute(written.of(first.type), wanted.args), inference),
    };
  });
}

function fitByOperator(given: InstanceType, wanted: Type, inference: Inference): number {
  const { names, calls, generics } = inference;
  const scope = given.shape.members!;
  const operators = names
    .allNames(scope)
    .flatMap((name) => (name.startsWith('operator ') ? names.declared(scope, name) : []));
  const fits = operators
    .filter((each) => !traitsOf(each).isExplicit)
    .map((each) => standardFit(generics.substitute(calls.resultOf(each), given.args), wanted, inference));
  return Math.min(BY_CLASS, Math.max(Fit.No, ...fits));
}

/** Chooses between overloads that differ only in `const` or `&&`, which types do not keep. */
export function applies({ declaration }: Candidate, call: Call, inference: Inference): boolean {
  if (isBuiltin(declaration)) return true;
  const { values, hierarchy, names } = inference;
  // The copy constructor that the compiler adds.
  if (!declaration.symbol)
    return (
      !!declaration.scope.owner &&
      !!call.args[0] &&
      !!hierarchy.viewAs(values.of(call.args[0]), declaration.scope.owner)
    );
  const { key } = traitsOf(declaration);
  const plain = (each: string): string => each.replace(/const ?|&/g, '');
  const rivals = names
    .declared(declaration.scope, declaration.name)
    .map((each) => traitsOf(each).key)
    .filter((other) => other !== key && plain(other) === plain(key));
  if (!rivals.length) return true;
  const facts = [receiverOf(call), ...call.args].map((each) => ({
    isConst: isConst(each, inference),
    isTemporary: isTemporary(each),
  }));
  const merit = (each: string): number => {
    const close = each.lastIndexOf(')');
    const parts = [each.slice(close + 1), ...each.slice(1, close).replace(/<.*?>/g, '').split(',')];
    return facts.reduce((sum, { isConst, isTemporary }, index) => {
      const part = parts[index] ?? '';
      if (part.endsWith('&&')) return sum + (isTemporary ? 2 : -2);
      return sum + Number(part.startsWith('const') === (isConst || (isTemporary && part.endsWith('&'))));
    }, 0);
  };
  return rivals.every((other) => merit(other) <= merit(key));
}

const receiverOf = ({ callee }: Call): Expression => (callee.kind === 'member' ? callee.object : callee);

function isTemporary(value: Expression): boolean {
  if (value.kind === 'call') return value.callee.kind !== 'special';
  return value.kind === 'typed' || value.kind === 'string' || value.kind === 'builtin';
}

/** Whether a value is `const` or points at what is, as far as the declarations of its names show. */
function isConst(value: Expression, inference: Inference): boolean {
  const { names, calls } = inference;
  if (value.kind === 'special')
    return value.operator === Special.cast
      ? isConst(value.operands[0]!, inference)
      : !!value.operands[0] && isConst(value.operands[0], inference);
  if (value.kind === 'typed') return isConstType(value.type);
  if (value.kind === 'string') return true;
  if (value.kind === 'call')
    return value.callee.kind === 'special'
      ? !!value.args[0] && isConst(value.args[0], inference)
      : isConstType(calls.chosenFor(value)[0]?.declaration.type);
  if (value.kind !== 'name' && value.kind !== 'member') return false;
  const declaration = names.resolve(value, Flag.Value).matches[0]?.declarations[0];
  if (declaration?.kind !== 'function' && isConstType(declaration?.type)) return true;
  if (
    declaration?.scope.owner?.kind !== 'class' ||
    (declaration.kind !== 'function' && declaration.type?.kind === 'builtin')
  )
    return false;
  return value.kind === 'member' ? isConst(value.object, inference) : isInConstMethod(value.scope);
}

function isConstType(type: Declaration['type']): boolean {
  if (type?.kind === 'builtin') return type.name === POINTER && isConstType(type.args[0]);
  return type?.kind === 'special' && type.operator === Special.const;
}

function isInConstMethod(innermost: Scope): boolean {
  for (let scope: Scope | undefined = innermost; scope; scope = scope.parent)
    if (scope.owner?.kind === 'function' && scope.owner.symbol) return /\)const/.test(traitsOf(scope.owner).key);
  return false;
}
