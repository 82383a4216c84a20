import { rules as ruby } from '../../../languages/ruby/resolve/rules';
import { UNKNOWN } from '../../../linker/inference/types';
import type { DocumentRules } from '../../format';
import { helperNamed, typeOfLocal, usesOfHelpers, variableNamed } from './names';
import { rowsOfCode, rowsOfView } from './rows';

export const rules: DocumentRules = {
  globalName(name, space, file, inference) {
    if (name.startsWith('@')) return variableNamed(name, file, inference);
    return helperNamed(name, inference) ?? ruby.modules.globalName(name, space, file, inference);
  },
  special: (_operator, [local], inference) =>
    local?.kind === 'name' ? typeOfLocal(local.name, local.scope.file, inference) : UNKNOWN,
  hostUses: usesOfHelpers,
  rows: rowsOfView,
  hostRows: rowsOfCode,
};
