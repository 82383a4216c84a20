import type { Expression, FileFacts, Reference } from '../facts/facts';

/** The references of a file that are `special` expressions with this operator, each with its operands. */
export function referencesWith(operator: string, { references }: FileFacts): [Reference, Expression[]][] {
  const found: [Reference, Expression[]][] = [];
  for (const reference of references) {
    const { expression } = reference;
    if (expression.kind === 'special' && expression.operator === operator) found.push([reference, expression.operands]);
  }
  return found;
}
