import { assignArguments } from '../../../linker/inference/arguments';
import { Flag, type Call, type Declaration, type Expression } from '../../../facts/facts';
import { inferred } from '../../../facts/expressions';
import type { Inference } from '../../../linker/inference/inference';
import { Primitives } from '../../../linker/inference/numbers';
import { Fit } from '../../../linker/inference/assignability';
import { awaitsContext, parametersOf, type Candidate } from '../../../linker/inference/overloads';
import {
  isBuiltin,
  isVague,
  UNKNOWN,
  type FunctionType,
  type InstanceType,
  type Type,
} from '../../../linker/inference/types';
import { ARRAY, COLLECTION, IMPLICIT_CONVERSION, NULLABLE, READ_ONLY_SPAN, SPAN } from '../names';

const REALS = ['Single', 'Double', 'Decimal'];
export const PRIMITIVES = new Primitives(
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

/** The score of an inferred type parameter. Only a parameter with exactly the argument's type beats it. */
const INFERRED = Fit.Same - 0.5;
const DELEGATE_NAME = /Handler|Callback|Delegate|Action|Func|Evaluator|Start$/;

/** Whether a signature agrees with a call in `ref`, `out` and its type parameters. Argument types are scored apart. */
export function applies(candidate: Candidate, call: Call, inference: Inference): boolean {
  const { written, generics, values } = inference;
  if (isImplementedElsewhere(candidate.declaration, inference)) return false;
  const { typeParameters = [], signature } = candidate.declaration;
  const { parameters } = assignArguments(parametersOf(candidate), call);
  const agrees = (parameter: Declaration | undefined, index: number): boolean =>
    !parameter || isByReference(parameter.value) === isByReference(call.args[index]);
  if (!parameters.every(agrees)) return false;
  if (candidate.makes) return true;
  // A type parameter that this call cannot choose takes only its own values.
  const isOutOfReach = (parameter: Declaration | undefined, index: number): boolean => {
    const wanted = parameter?.type && generics.substitute(written.of(parameter.type), candidate.args);
    if (wanted?.kind !== 'variable' || typeParameters.includes(wanted.declaration)) return false;
    const argument = call.args[index]!;
    return !awaitsContext(argument) && values.of(argument).kind === 'instance';
  };
  if (parameters.some(isOutOfReach)) return false;
  if (call.typeArgs) return call.typeArgs.length === typeParameters.length;
  // Type arguments are inferred from the arguments alone.
  const mentions = (type: Type, wanted: Declaration): boolean =>
    type.kind === 'instance' && !(type.shape.flags & Flag.Structural)
      ? [...type.args.values()].some((arg) => mentions(arg, wanted))
      : type.kind === 'variable'
        ? type.declaration === wanted
        : generics.mayHoldOurs(type);
  return typeParameters.every((each) =>
    signature!.parameters.some(({ type }) => type && mentions(written.of(type), each)),
  );
}

/** Of the two halves of a partial method, a call runs the one with the body. */
function isImplementedElsewhere({ flags, name, scope, signature }: Declaration, { members }: Inference): boolean {
  if (!(flags & Flag.Partial) || !(flags & Flag.Bodiless) || !scope.owner) return false;
  const namesOf = (own: Declaration['signature']): string | undefined =>
    own?.parameters.map((each) => each.name).join();
  return members
    .own(scope.owner, name, Flag.Method, 'both')
    .some(
      (each) =>
        each.flags & Flag.Partial && !(each.flags & Flag.Bodiless) && namesOf(each.signature) === namesOf(signature),
    );
}

function isByReference(expression: Expression | undefined): boolean {
  return expression?.kind === 'special' && expression.operator === 'ref';
}

export function isValueType(type: Type): boolean {
  const declaration = type.kind === 'instance' ? type.shape : type.kind === 'variable' ? type.declaration : undefined;
  return declaration !== undefined && (declaration.flags & Flag.ValueType) !== 0;
}

/** The `T` of a `T?`, and any other type as it is. */
export function underlying(type: Type): Type {
  return standardName(type) === NULLABLE ? firstArgument(type) : type;
}

export function conversion(argument: Type, parameter: Type, inference: Inference): number | undefined {
  const { assignability, hierarchy } = inference;
  if (argument.kind === 'nothing') return fitNull(parameter);
  // The branches of `?:` must all fit.
  if (
    argument.kind === 'union' &&
    argument.options.every((each) => !isVague(each) && assignability.outsideName(each) !== '')
  ) {
    const fits = argument.options.map((option) => assignability.of(option, parameter));
    return fits.includes(Fit.No) ? Fit.No : Math.min(...(fits.some(Boolean) ? fits.filter(Boolean) : fits));
  }
  if (standardName(argument) === COLLECTION) return fitCollection(parameter, inference);
  if (argument.kind === 'function') return fitFunction(argument, parameter, inference);
  if (parameter.kind === 'variable') return fitTypeParameter(argument, parameter.declaration, inference);
  if (standardName(parameter) === NULLABLE) {
    const fit = assignability.of(underlying(argument), underlying(parameter));
    return fit > Fit.Unknown && standardName(argument) !== NULLABLE ? Math.min(fit, Fit.Same) - 0.75 : fit;
  }
  const [given, wanted] = [PRIMITIVES.nameOf(argument), PRIMITIVES.nameOf(parameter)];
  if (given && wanted) {
    const fit = PRIMITIVES.fit(given, wanted);
    // A constant fits any integer type that can hold it.
    return fit === Fit.No && given === 'Int32' && wanted !== 'Boolean' && wanted !== 'Char' ? Fit.Converted : fit;
  }
  const source = argument.kind === 'self' ? argument.instance : argument;
  if (source.kind !== 'instance') return undefined;
  // A library's type may convert from a number or a string, as JSON values do.
  if (assignability.outsideName(parameter) !== undefined)
    return isBuiltin(source.shape) && source.shape.flags & Flag.Final ? Fit.Unknown : undefined;
  if (parameter.kind !== 'instance') return undefined;
  if (parameter.shape.flags & Flag.Structural) return source.shape.flags & Flag.Structural ? Fit.Same : undefined;
  const view = hierarchy.viewAs(source, parameter.shape);
  if (view) return argumentsClash(view, parameter, inference) ? Fit.No : undefined;
  return convertsToSpan(source, parameter, inference) || convertsByOperator(source, parameter, inference)
    ? Fit.Converted
    : undefined;
}

function fitNull(parameter: Type): number {
  if (parameter.kind === 'variable') return Fit.Converted;
  return isValueType(parameter) && standardName(parameter) !== NULLABLE ? Fit.Converted : Fit.Subtype;
}

/** `[a, b]` has no type of its own. */
function fitCollection(parameter: Type, { values }: Inference): number {
  if (parameter.kind === 'variable' || standardName(parameter) === 'String') return Fit.No;
  if (parameter.kind !== 'instance') return Fit.Unknown;
  if (standardName(parameter) === READ_ONLY_SPAN) return Fit.Subtype + 1;
  if (values.protocol(parameter, 'GetEnumerator')) return Fit.Subtype;
  return isBuiltin(parameter.shape) ? Fit.No : Fit.Unknown;
}

function fitTypeParameter(argument: Type, parameter: Declaration, inference: Inference): number | undefined {
  const { assignability, written } = inference;
  const isOfMethod = parameter.scope.owner?.kind === 'function';
  if (!isOfMethod || isVague(argument) || assignability.outsideName(argument) === '' || argument.kind === 'union')
    return undefined;
  if (standardName(argument) === SPAN || standardName(argument) === READ_ONLY_SPAN) return Fit.No;
  if (
    parameter.flags & Flag.ValueType &&
    argument.kind === 'instance' &&
    assignability.outsideName(argument) === undefined
  ) {
    if (!isValueType(argument) || standardName(argument) === NULLABLE) return Fit.No;
  }
  const bound = parameter.type && written.of(parameter.type);
  if (bound?.kind !== 'instance' || isBuiltin(bound.shape)) return INFERRED;
  const fit = inference.nested<number>(Fit.Unknown, () => assignability.of(argument, bound));
  return fit > Fit.Unknown ? INFERRED : fit;
}

/** Of several delegates, the one whose result suits the function's best. */
function fitFunction(argument: FunctionType, parameter: Type, inference: Inference): number | undefined {
  const { assignability, calls, generics } = inference;
  const outside = assignability.outsideName(parameter);
  if (outside !== undefined) return DELEGATE_NAME.test(outside) ? Fit.Subtype : Fit.Unknown;
  const [[wanted], [given, overloaded]] = [calls.candidatesOf(parameter, false), argument.declarations];
  if (!wanted || !given || overloaded) return undefined;
  if (parametersOf(wanted).length !== given.signature?.parameters.length && given.name) return Fit.No;
  const expected = generics.substitute(calls.resultOf(wanted.declaration), wanted.args);
  if (expected.kind === 'nothing') return undefined;
  const result = resultApart(given, inference);
  if (result.kind !== 'instance' && !assignability.outsideName(result)) return undefined;
  const fit = assignability.of(result, expected);
  return fit === Fit.No ? fit : Fit.Subtype + 1 + fit / Fit.Same;
}

/** A function's result type, as far as it does not depend on the overload that is being chosen. */
function resultApart(declaration: Declaration, { calls, hierarchy }: Inference): Type {
  const returns = declaration.signature?.returns && inferred(declaration.signature.returns);
  if (returns?.kind === 'builtin') return hierarchy.builtin(returns.name);
  const waits =
    awaitsContext({ kind: 'declared', declaration }) ||
    (returns && (awaitsContext(returns) || (returns.kind === 'call' && returns.callee.kind === 'special')));
  return waits ? UNKNOWN : calls.resultOf(declaration);
}

/** `in` and `out` are not read, so an interface's type arguments clash only where neither could stand for the other. */
function argumentsClash(given: InstanceType, wanted: InstanceType, inference: Inference): boolean {
  const { assignability } = inference;
  const isInvariant =
    !(wanted.shape.flags & Flag.Interface) &&
    standardName(wanted) !== ARRAY &&
    !inference.calls.candidatesOf(wanted, false).length;
  return [...wanted.args].some(([key, theirs]) => {
    const ours = given.args.get(key) ?? UNKNOWN;
    if (theirs.kind === 'variable') return fitTypeParameter(ours, theirs.declaration, inference) === Fit.No;
    if (ours.kind === 'variable' && ours.declaration.kind === 'typeParameter')
      return theirs.kind === 'instance' && (isValueType(theirs) || (theirs.shape.flags & Flag.Structural) !== 0);
    const [a, b] = [assignability.outsideName(ours), assignability.outsideName(theirs)];
    if (isInvariant && (a || ours.kind === 'instance') && (b || theirs.kind === 'instance') && a !== b)
      return a !== '' && b !== '';
    if (ours.kind !== 'instance' || theirs.kind !== 'instance') return false;
    if ((ours.shape.flags | theirs.shape.flags) & Flag.Structural) return false;
    if (isValueType(ours) || isValueType(theirs)) return ours.shape !== theirs.shape;
    return inference.nested(
      false,
      () => assignability.of(ours, theirs) === Fit.No && assignability.of(theirs, ours) === Fit.No,
    );
  });
}

function convertsToSpan(given: InstanceType, wanted: InstanceType, { assignability, values }: Inference): boolean {
  const [from, to] = [standardName(given), standardName(wanted)];
  const converts =
    to === READ_ONLY_SPAN ? from === 'String' || from === SPAN || from === ARRAY : to === SPAN && from === ARRAY;
  return converts && assignability.of(values.elementOf(given), firstArgument(wanted)) !== Fit.No;
}

/** Either type may declare the `implicit operator`. */
function convertsByOperator(given: InstanceType, wanted: InstanceType, inference: Inference): boolean {
  const { members, written, hierarchy } = inference;
  const reaches = (from: Type, to: Type): boolean => {
    const [a, b] = [PRIMITIVES.nameOf(from), PRIMITIVES.nameOf(to)];
    if (a && b) return PRIMITIVES.fit(a, b) !== Fit.No;
    return (
      from.kind === 'variable' ||
      to.kind === 'variable' ||
      (to.kind === 'instance' && !!hierarchy.viewAs(from, to.shape))
    );
  };
  return [given, wanted]
    .flatMap(({ shape }) => (isBuiltin(shape) ? [] : members.own(shape, IMPLICIT_CONVERSION, Flag.Method, 'both')))
    .some(({ type, signature }) => {
      const from = signature?.parameters[0]?.type;
      return type && from && reaches(given, written.of(from)) && reaches(written.of(type), wanted);
    });
}

function standardName(type: Type): string | undefined {
  return type.kind === 'instance' && isBuiltin(type.shape) ? type.shape.name : undefined;
}

function firstArgument(type: Type): Type {
  return (type.kind === 'instance' ? type.args.values().next().value : undefined) ?? UNKNOWN;
}
