// The constructors that the compiler calls to convert a value. The lowering does not see those calls, so they are gaps.
import { lastNameOf } from '../../../facts/expressions';
import type { Expression, FileFacts, SymbolFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';

const STANDARD_TEXT = /^w?string(_view)?$/;
/** An empty body, after initializers that only pass the parameter on. */
const ONLY_FILLS_FIELDS = /^(:(\s*\w+\((std::move\(\w+\)|[^()]*)\),?)+\s*)?\{\s*\}$/;

/** The offset of the first such constructor, or -1. */
export function findConversion({ symbols }: FileFacts, text: string): number {
  const converts = (symbol: SymbolFacts): boolean =>
    symbol.kind === 'constructor' && (symbol.flags & SymbolFlag.Implicit) !== 0 && mayHideValue(symbol, text);
  return symbols.find(converts)?.at ?? -1;
}

/**
 * A copy counts as the same object. A text, number or pointer stands for the whole of the object that it is converted to,
 * so it is still seen if the constructor only stores it.
 */
function mayHideValue({ name, declarations, spans }: SymbolFacts, text: string): boolean {
  const taken = classNameIn(declarations[0]!.signature?.parameters[0]?.type);
  if (taken === name) return false;
  if (taken && !STANDARD_TEXT.test(taken)) return true;
  return !spans.some(({ bodyStart, end }) => ONLY_FILLS_FIELDS.test(text.slice(bodyStart, end)));
}

/** Through `const` and `&&`. It is empty for a number or a pointer. */
function classNameIn(type: Expression | undefined): string {
  return type?.kind === 'special' ? classNameIn(type.operands[0]) : lastNameOf(type);
}
