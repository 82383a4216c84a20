import { isComponent } from '../files';
import type { FlowLanguage } from '../../../facts/flow/language';
import { Lowering } from './lowering';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'typescript',
  lower: (tree) => new Lowering(tree).lower(),
  table,
  importedBy: ['coffee', 'res', 'astro'],
  isPartial: isComponent,
};
