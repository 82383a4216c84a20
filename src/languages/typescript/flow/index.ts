import { isComponent } from '../files';
import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'typescript',
  syntax,
  table,
  importedBy: ['coffee', 'res', 'astro'],
  isPartial: isComponent,
};
