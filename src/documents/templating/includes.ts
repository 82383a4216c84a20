import type { Expression, FileFacts, RecordEntry, Reference } from '../../facts/facts';
import { INCLUDE, IncludeOption, textOf } from './names';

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
export function referencesWith(operator: string, { references }: FileFacts): [Reference, Expression[]][] {
  return references.flatMap((reference): [Reference, Expression[]][] => {
    const { expression } = reference;
    return expression.kind === 'special' && expression.operator === operator ? [[reference, expression.operands]] : [];
  });
}

export function includesIn(template: FileFacts): Include[] {
  return referencesWith(INCLUDE, template).map(([site, [names, passed, ...options]]) => ({
    site,
    names: names?.kind === 'list' ? names.items : [],
    passed: passed?.kind === 'record' ? passed.entries : [],
    isOptional: options.map(textOf).includes(IncludeOption.optional),
    sharesContext: !options.map(textOf).includes(IncludeOption.only),
  }));
}
