import type { FlowLanguage } from '../../../facts/flow/language';
import { Lowering } from './lowering';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'python',
  lower: (tree) => new Lowering(tree).lower(),
  table,
  importedBy: ['pyx', 'ipynb'],
};
