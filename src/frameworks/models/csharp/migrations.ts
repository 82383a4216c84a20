// The migrations of Entity Framework. frameworks/libraries/models/entity-framework.ts has its queries and builders.
import type { Framework } from '../../schema';
import { DOTNET_MANIFESTS, types } from './names';

export const efMigrations: Framework = {
  name: 'ef-migrations',
  channel: 'token',
  packages: ['Microsoft.EntityFrameworkCore'],
  manifests: DOTNET_MANIFESTS,
  syntax: 'plain',
  // Each records the model as it was, with the full names of the entities in strings, and loads none of those classes.
  bases: [{ paths: [types('Migration ModelSnapshot')], findsSubclasses: true, holdsData: true }],
  rules: [],
};
