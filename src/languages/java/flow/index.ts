import type { FlowLanguage } from '../../../facts/flow/language';
import { syntax } from './syntax';
import { table } from '../../jvm/flow/table';

export const flow: FlowLanguage = { id: 'java', syntax, table, importedBy: ['scala', 'groovy'] };
