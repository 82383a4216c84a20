// Kotlin's conversions, and the values that its extractor leaves to be worked out.
import { Flag, type Call, type Expression } from '../../../facts/facts';
import { Fit } from '../../../linker/inference/assignability';
import type { Inference } from '../../../linker/inference/inference';
import { declarationsOf } from '../../../linker/inference/names';
import { isVague, sameType, UNKNOWN, type Type } from '../../../linker/inference/types';
import { primitive } from '../../jvm/names';
import { serviceHolder } from '../../jvm/resolve/packages';
import { conversion as boxing, PRIMITIVES, unboxed } from '../../jvm/resolve/types';
import { companionOf } from './members';
import { receiverOfLambda } from './receivers';
import { parametersOf, type Candidate } from '../../../linker/inference/overloads';

const WHOLE_NUMBERS = ['byte', 'short', 'long'].map(primitive);

/** The inference whose prelude has the boxes. In Kotlin's own, `Long` is the primitive. */
const ofJvm = (inference: Inference): Inference => inference.inFile(inference.basePrelude!);

export function conversion(argument: Type, parameter: Type, inference: Inference): number | undefined {
  const { assignability, calls } = inference;
  if (argument.kind === 'nothing') return boxing(argument, parameter, ofJvm(inference));
  if (argument.kind === 'intersection')
    return Math.max(...argument.options.map((each) => assignability.of(each, parameter)));
  const companion =
    argument.kind === 'class' && parameter.kind !== 'function' && companionOf(argument.instance, inference);
  if (companion) return assignability.of(companion, parameter);
  if (argument.kind === 'class' && parameter.kind === 'function') return Fit.Subtype;
  const [given, wanted] = [unboxed(argument), unboxed(parameter)];
  // No number is widened, but a literal takes the type that is wanted. A box may be known not to be null.
  if (given && wanted && given !== wanted)
    return given === primitive('int') && WHOLE_NUMBERS.includes(wanted) ? Fit.Converted : Fit.No;
  if (given && wanted)
    return sameType(argument, parameter) ? Fit.Same : PRIMITIVES.nameOf(argument) ? Fit.Subtype : Fit.Converted;
  // A lambda fits a function's type better than an interface that it can be converted to.
  const isConverted =
    argument.kind === 'function' &&
    (parameter.kind === 'outside' ||
      (parameter.kind === 'instance' && calls.candidatesOf(parameter, false).length > 0));
  return isConverted ? Fit.Converted : boxing(argument, parameter, ofJvm(inference));
}

/** Only a `vararg` takes a spread array, and only one of its own type. */
export function applies(
  candidate: Candidate,
  { args, labels }: Call,
  { values, written, generics, assignability }: Inference,
): boolean {
  const spread = args[labels?.indexOf('*') ?? -1];
  if (!spread) return true;
  const rest = parametersOf(candidate).find(({ flags }) => flags & Flag.Rest);
  if (!rest?.type) return false;
  return (
    assignability.of(values.of(spread), generics.substitute(written.in(rest, rest.type), candidate.args)) !== Fit.No
  );
}

export function special(operator: string, operands: readonly Expression[], inference: Inference): Type {
  const { values, names, written } = inference;
  const first = operands[0]!;
  switch (operator) {
    case 'service':
      return serviceHolder(operands, inference);
    case 'class':
      return { kind: 'class', instance: written.of(first) };
    case 'box':
      return first.kind === 'text' ? ofJvm(inference).hierarchy.builtin(first.text) : UNKNOWN;
    case 'result':
      return values.of(first);
    case 'receiver':
      return (first.kind === 'declared' && receiverOfLambda(first.declaration, inference)?.type) || UNKNOWN;
    case 'reference': {
      const [match] = names.resolve(first, Flag.Method | Flag.Value).matches;
      const type = match && values.ofMatch(match);
      return type?.kind === 'function' || type?.kind === 'class' ? type : UNKNOWN;
    }
    case 'delegated': {
      // By convention, a library's `by inject<Cart>()` gives what the call itself is taken to.
      const delegate = operands[1]!;
      const isKnown =
        first.kind === 'call' &&
        declarationsOf(inference.calls.resolveCallee(first).matches).some(
          ({ signature }) => (signature?.parameters.length ?? 0) > 1,
        );
      return isKnown ? values.of(first) : delegate.kind === 'call' && delegate.typeArgs ? values.of(delegate) : UNKNOWN;
    }
    default:
      return first.kind === 'call' && first.callee.kind === 'member'
        ? ofOperator(first, [first.callee.object, ...first.args], first.callee.name, inference)
        : UNKNOWN;
  }
}

function ofOperator(call: Expression, operands: readonly Expression[], name: string, inference: Inference): Type {
  const { values, hierarchy } = inference;
  const types = operands.map((operand) => values.of(operand));
  const numbers = types.map(unboxed);
  if (numbers[0] && name.startsWith('range')) return hierarchy.builtin('Progression', [types[0]!]);
  if (numbers[0] === primitive('char') || (numbers[0] && operands.length === 1)) return types[0]!;
  if (numbers.every(Boolean)) return PRIMITIVES.promote(numbers, inference);
  // A sum with a number of an unknown kind is at least as wide as the other operand.
  const isOpen = types.some((type) => isVague(type) || type.kind === 'outside');
  if (isOpen && numbers.includes(primitive('double'))) return hierarchy.builtin(primitive('double'));
  return values.of(call);
}
