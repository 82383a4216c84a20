import { isComponent } from '../../../languages/typescript/files';
import type { FlowLanguage } from '../language';
import { Lowering } from './lowering';
import { table } from './table';

export const typescript: FlowLanguage = {
  id: 'typescript',
  lower: (tree) => new Lowering(tree).lower(),
  table,
  isPartial: isComponent,
};
