import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = { id: 'ruby', syntax, table, importedBy: ['thor'] };
