import { tableOf, type UntypedRules } from '../../../linker/untyped/rules';
import { Operator } from '../names';
import { GIVE_ELEMENT, GIVE_ELEMENTS } from '../standard-names';

export const untyped: UntypedRules = {
  appliesTo: () => true,
  readers: tableOf({ entry: GIVE_ELEMENT, copy: GIVE_ELEMENTS.replace(/\s+/g, ' '), values: 'values' }),
  writers: tableOf({ element: '<< push append unshift add insert', entry: 'store', all: 'concat merge! update' }),
  // The extractor gives the parameters of a block their values.
  visitors: new Set(),
  functions: tableOf({ same: 'Array' }),
  keepsClassMethodsApart: true,
  classOperator: Operator.classOf,
  prefixOperator: Operator.prefixed,
  mergingOperators: new Set([Operator.merged]),
};
