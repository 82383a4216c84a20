// Prisma's schema. Its models, fields and enums are symbols, which the rules for the generated client hand out
// (frameworks/libraries/hooks/prisma.ts).
import type { DocumentFormat } from '../format';
import { syntax } from './extract';
import { rules } from './resolve';

export const prisma: DocumentFormat = {
  id: 'prisma',
  host: 'typescript',
  editorIds: ['prisma'],
  paths: /\.prisma$/,
  syntax,
  rules,
};
