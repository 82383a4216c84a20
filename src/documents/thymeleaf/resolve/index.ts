import type { DocumentRules } from '../../format';
import { rowsOfController, rowsOfTemplate } from './rows';
import { TemplateEvaluator } from './variables';

export const rules: DocumentRules = {
  namedUses: (inference) => new TemplateEvaluator(inference).uses(),
  rows: rowsOfTemplate,
  hostRows: rowsOfController,
};
