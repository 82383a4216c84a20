// Links a template. Names of templates and functions become rows (./rows.ts), and members are bound by the types of the
// template's data (./data.ts).
import { Flag, type Expression } from '../../../facts/facts';
import { contentsOf, isInterface } from '../../../languages/go/resolve/members';
import type { Inference } from '../../../linker/inference/inference';
import { isBuiltin, mapOptions, OUTSIDE_TYPE, union, UNKNOWN, type Type } from '../../../linker/inference/types';
import type { DocumentRules } from '../../format';
import { Operator } from '../names';
import { dataOf } from './data';
import { rowsOfProgram, rowsOfTemplate } from './rows';

export const rules: DocumentRules = {
  special(operator, operands, inference) {
    const [first] = operands;
    if (operator === Operator.data) return asItRuns(dataOf(operands, inference).type);
    if (operator === Operator.value && first?.kind === 'member') return asItRuns(valueOf(first, inference));
    if (operator !== Operator.item) return UNKNOWN;
    return asItRuns(
      mapOptions(inference.values.of(first!), (type) => contentsOf(type, inference)?.args.at(-1) ?? UNKNOWN),
    );
  },
  rows: rowsOfTemplate,
  hostRows: rowsOfProgram,
};

function valueOf({ object, name }: Expression & { kind: 'member' }, inference: Inference): Type {
  const { values, members, calls } = inference;
  const isData = object.kind === 'special' && object.operator.endsWith(`:${Operator.data}`);
  const entry = isData ? dataOf(object.operands, inference).entries.get(name) : undefined;
  const declared = mapOptions(values.of(object), (type) => {
    const contents = contentsOf(type, inference);
    const resolution = members.lookUp(type, name, Flag.Value);
    if (contents?.kind === '_Map' && !resolution.matches.length) return contents.args[1] ?? UNKNOWN;
    return mapOptions(values.ofResolution(resolution), (member) => {
      const result = member.kind === 'function' ? calls.resultWithoutArguments(member) : member;
      // A library's map, or a field of its struct, may hold any value.
      return result.kind === 'tuple'
        ? (result.items[0] ?? UNKNOWN)
        : type.kind === 'outside' && isData
          ? UNKNOWN
          : result;
    });
  });
  return entry ? union([entry, declared]) : declared;
}

/** A template sees the value behind an interface, with all its members. */
function asItRuns(written: Type): Type {
  return mapOptions(written, (type) => {
    if (type.kind === 'nothing') return OUTSIDE_TYPE;
    if (type.kind !== 'instance' || !isInterface(type.shape)) return type;
    return isBuiltin(type.shape) ? UNKNOWN : union([type, UNKNOWN]);
  });
}
