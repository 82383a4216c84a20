import type { FlowLanguage } from '../../../facts/flow/language';
import { findCapture } from './captures';
import { findConversion } from './conversions';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = {
  id: 'c',
  syntax,
  table,
  findCapture,
  findConversion,
  importedBy: ['inc', 'y', 'l', 'm', 'mm', 'cu', 'ino', 'pyx'],
};
