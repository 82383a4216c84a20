import type { Expression, FileFacts, RecordEntry, Reference } from '../../../facts/facts';
import { IncludeOption, Operator, operatorOf } from '../names';

/** A tag that includes, extends or imports another template. */
export interface Include {
  site: Reference;
  /** The first that exists is taken. */
  names: readonly Expression[];
  /** The variables that the tag and the tags around it bind. */
  passed: readonly RecordEntry[];
  isOptional: boolean;
  /** The other template sees this one's own variables too. */
  sharesContext: boolean;
}

/** The references of a template that have this operator, each with its operands. */
export function referencesWith(operator: Operator, { references }: FileFacts): [Reference, Expression[]][] {
  const sought = operatorOf(operator);
  return references.flatMap((reference): [Reference, Expression[]][] => {
    const { expression } = reference;
    return expression.kind === 'special' && expression.operator === sought ? [[reference, expression.operands]] : [];
  });
}

export const textOf = (operand: Expression | undefined): string => (operand?.kind === 'text' ? operand.text : '');

export function includesIn(template: FileFacts): Include[] {
  return referencesWith(Operator.include, template).map(([site, [names, passed, ...options]]) => ({
    site,
    names: names?.kind === 'list' ? names.items : [],
    passed: passed?.kind === 'record' ? passed.entries : [],
    isOptional: options.map(textOf).includes(IncludeOption.optional),
    sharesContext: !options.map(textOf).includes(IncludeOption.only),
  }));
}
