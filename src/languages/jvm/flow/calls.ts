import { allBut, ANY, Bound, type Argument, type Value } from '../../../facts/flow/ir';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { SyntaxNode } from '../../../syntax/node';

/** Lowers what some methods of the standard library do beyond their behaviour in the table, and gives their arguments. */
export function standardArguments({ out }: Lowering, receiver: Value, name: SyntaxNode, given: Argument[]): Argument[] {
  const { text, start, end } = name;
  if (text === 'printStackTrace') return [...given, { value: out.anyOf(receiver) }];
  if (given.length !== 1 || (text !== 'toArray' && text !== 'orElseThrow')) return given;
  const argument = out.ifBound(given[0]!.value, start, Bound.Nothing);
  if (text === 'toArray') out.store(argument, ANY, end, out.load(receiver, ANY, end));
  else out.throw(out.call({ at: end, name: '', callee: argument, args: [] }), start);
  return [{ value: out.ifBound(given[0]!.value, start, allBut(Bound.Nothing)) }];
}
