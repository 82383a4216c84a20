// GraphQL: schemas and operations, in files of their own or in the strings of a program. docs/services/graphql.md says what
// is known, and indexing/joins/graphql.ts joins the fields to their resolvers and to what selects them.
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

export const graphql: DocumentFormat = {
  id: 'graphql',
  // Only this language can import such a file.
  host: 'typescript',
  isContract: true,
  editorIds: ['graphql'],
  paths: /\.(graphqls?|gql)$/,
  syntax,
  rules,
};
