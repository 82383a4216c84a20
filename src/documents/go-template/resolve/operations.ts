import { textOf } from '../../../facts/expressions';
import type { Expression, FileFacts, Reference } from '../../../facts/facts';
import { referencesWith } from '../../references';
import { operatorOf, type Operator } from '../names';

/** A template's references that have this operator, each with the name that is its first operand, and its second operand. */
export function operationsIn(
  template: FileFacts,
  operator: Operator,
): { site: Reference; name: string; data: Expression | undefined }[] {
  return referencesWith(operatorOf(operator), template).map(([site, [name, data]]) => ({
    site,
    name: textOf(name),
    data,
  }));
}
