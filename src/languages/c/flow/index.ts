import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'c',
  syntax,
  table,
  importedBy: ['inc', 'y', 'l', 'm', 'mm', 'cu', 'ino', 'pyx'],
};
