import { textOf } from '../../facts/expressions';
import type { Expression, FileFacts, RecordEntry, Reference } from '../../facts/facts';
import { referencesWith } from '../references';
import { INCLUDE, IncludeOption } from './names';

/** A tag that includes, extends or imports another template. */
interface Include {
  site: Reference;
  /** The first that exists is taken. */
  names: readonly Expression[];
  /** The variables that the tag and the tags around it bind. */
  passed: readonly RecordEntry[];
  isOptional: boolean;
  /** The other template sees this one's own variables too. */
  sharesContext: boolean;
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
