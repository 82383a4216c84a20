import { tableOf, type UntypedRules } from '../../../linker/untyped/rules';

export const untyped: UntypedRules = {
  appliesTo: (path) => !path.endsWith('.pyi'),
  readers: tableOf({ entry: 'get pop popleft setdefault', copy: 'copy union', values: 'values', pairs: 'items' }),
  writers: tableOf({ element: 'append appendleft add insert', entry: 'setdefault', all: 'extend update' }),
  visitors: new Set(),
  functions: tableOf({
    same: 'copy deepcopy',
    partial: 'partial',
    subclass: 'type new_class',
    element: 'next min max',
    list: 'list tuple set frozenset deque sorted reversed iter filter chain islice',
    dictionary: 'dict OrderedDict',
    numbered: 'enumerate',
    zipped: 'zip',
  }),
  classOperator: 'class',
  prefixOperator: 'prefixed',
  mergingOperators: new Set(['add', 'or']),
};
