import type { Expression, FileFacts, Reference } from '../../../facts/facts';
import { operatorOf, type Operator } from '../names';

/** A template's references that have this operator, each with the name that is its first operand, and its second operand. */
export function operationsIn(
  { references }: FileFacts,
  operator: Operator,
): { site: Reference; name: string; data: Expression | undefined }[] {
  const sought = operatorOf(operator);
  return references.flatMap((site) => {
    const [name, data] =
      site.expression.kind === 'special' && site.expression.operator === sought ? site.expression.operands : [];
    return name?.kind === 'text' ? { site, name: name.text, data } : [];
  });
}
