import type { Ecosystem } from '../../registry';
import { cPrograms } from './programs';

export const ecosystem: Ecosystem = { frameworks: [cPrograms], libraries: [] };
