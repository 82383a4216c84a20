import type { DocumentRules } from '../format';
import { rowsOfStrings } from '../twig/resolve';

/** A route may give the name of a template to a controller of the framework. */
export const rules: DocumentRules = { rows: rowsOfStrings };
