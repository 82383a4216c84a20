// What Laravel's container gives, and the classes whose static methods construct them. ../hooks/laravel.ts follows facades.
import { EVENTS, JOBS, RESOLVES } from '../../models/php/laravel-services';
import type { Library } from '../schema';

export const laravel: Library = {
  name: 'laravel',
  types: {
    facade: { classesOf: 'Illuminate.Support.Facades.Facade' },
    dispatchable: {
      classesOf: `{${EVENTS},${JOBS}}`,
      methods: { 'dispatch dispatchIf dispatchUnless dispatchSync dispatchAfterResponse broadcast': { runs: ['new'] } },
    },
    resource: {
      classesOf: 'Illuminate.Http.Resources.Json.{JsonResource,ResourceCollection}',
      methods: { make: { gives: 'subject', runs: ['new', 'toArray'] }, collection: { runs: ['new', 'toArray'] } },
    },
  },
  rules: [{ call: RESOLVES, gives: '$resolved' }],
};
