import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = { id: 'kotlin', syntax, table, importedBy: ['scala', 'groovy'] };
