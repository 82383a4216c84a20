import type { FlowLanguage } from '../../../facts/flow/language';
import { findCapture } from './captures';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'c',
  syntax,
  table,
  findCapture,
  importedBy: ['inc', 'y', 'l', 'm', 'mm', 'cu', 'ino', 'pyx'],
};
