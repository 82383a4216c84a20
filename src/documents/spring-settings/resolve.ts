import type { DocumentRules } from '../format';
import { moduleOf, placeholderRowsOf, rowsOfKeys } from '../settings/resolve';

export const rules: DocumentRules = {
  rows: (inference) => [...rowsOfKeys(inference.file, moduleOf(inference)), ...placeholderRowsOf(inference)],
};
