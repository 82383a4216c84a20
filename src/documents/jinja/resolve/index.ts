// Links a template. Names of templates, tags and filters become rows (./rows.ts), and members are bound by the types of
// the template's variables (../../templating/context.ts).
import { UNRESOLVED } from '../../../linker/inference/resolution';
import { mapOptions, union, UNKNOWN } from '../../../linker/inference/types';
import type { DocumentRules } from '../../format';
import { typeOfVariable } from '../../templating/context';
import { Operator } from '../names';
import { DIALECT, rowsOfStrings, rowsOfTemplate } from './rows';

export const rules: DocumentRules = {
  // A bare name is a tag, a filter or a global function, and only the join can say which code has registered it.
  globalName: () => UNRESOLVED,

  // Code that we do not see may render the template with other values, so each type is one possibility. The edges of
  // members are therefore `likely`, and their uses stay unresolved as well.
  special(operator, [operand], inference) {
    if (operator === Operator.variable && operand?.kind === 'name')
      return typeOfVariable(operand.scope.file, operand.name, DIALECT, inference);
    if (operator !== Operator.called) return UNKNOWN;
    const { values, calls } = inference;
    const value = values.of(operand!);
    return union([
      mapOptions(value, (type) => (type.kind === 'function' ? calls.resultWithoutArguments(type) : type)),
      UNKNOWN,
    ]);
  },

  rows: rowsOfTemplate,
  hostRows: rowsOfStrings,
};
