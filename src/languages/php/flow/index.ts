import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from './table';

export const flow: FlowLanguage = { id: 'php', syntax, table, importedBy: ['inc', 'module', 'install', 'theme'] };
