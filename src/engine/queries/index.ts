import type { Answer, QueryName, Request } from '../api';
import type { QueryContext } from '../context';
import { entries, impact, path, related, tests } from './impact';
import { lines, outline, rank, search, searchEntries, symbolAt, symbols } from './symbols';

type Query<Name extends QueryName> = (
  context: QueryContext,
  request: Request<Name>,
) => Answer<Name> | Promise<Answer<Name>>;

/** Every question but `index`, `partial` and `tool`, which engine.ts answers. Those with heavy libraries load on first use. */
export const queries: { [Name in Exclude<QueryName, 'index' | 'partial' | 'tool'>]: Query<Name> } = {
  settings: ({ snapshot }) => snapshot.settings,
  impact,
  related,
  path,
  entries,
  tests,
  rank,
  outline,
  symbolAt,
  symbols,
  search,
  searchEntries,
  lines,
  diff: async (...args) => (await import('./changes')).diff(...args),
  changeLines: async (...args) => (await import('./changes')).changeLines(...args),
  whereabouts: async (...args) => (await import('./following')).whereabouts(...args),
  remainingUses: async (...args) => (await import('./following')).remainingUses(...args),
  card: async (...args) => (await import('./card')).card(...args),
  cardCheck: async (...args) => (await import('./card')).cardCheck(...args),
  cardReview: async (...args) => (await import('./card')).cardReview(...args),
  testCommands: async (...args) => (await import('./runners')).testCommands(...args),
  testArguments: async (...args) => (await import('./runners')).testArguments(...args),
  flow: async (...args) => (await import('./flow')).flow(...args),
  context: async (...args) => (await import('./context')).context(...args),
  followUp: async (...args) => (await import('./follow-up')).followUp(...args),
  export: async (...args) => (await import('./export')).exportGraph(...args),
};
