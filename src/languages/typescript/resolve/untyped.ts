import { tableOf, type UntypedRules } from '../../../linker/untyped/rules';

export const untyped: UntypedRules = {
  appliesTo: (path) => /\.[cm]?jsx?$/.test(path),
  readers: tableOf({
    entry: 'get at pop shift find findLast',
    copy: 'slice filter concat sort toSorted reverse toReversed',
    values: 'values',
    pairs: 'entries',
  }),
  writers: tableOf({ element: 'push unshift add', entry: 'set' }),
  visitors: new Set('forEach map flatMap filter find findLast findIndex some every'.split(' ')),
  functions: tableOf({
    same: 'Object.freeze Promise.resolve',
    list: 'Array.from Set',
    dictionary: 'Map Object.fromEntries',
    values: 'Object.values',
    pairs: 'Object.entries',
  }),
  mergingOperators: new Set(),
};
