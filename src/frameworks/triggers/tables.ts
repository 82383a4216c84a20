// Calls that are made once for each record of a table:
//
//   for (const route of [{ path: '/a', router: a }, { path: '/b', router: b }]) app.use(route.path, route.router);
//
// Read apart, the two arguments would give every path to every router. So the call is read once for each record.
import { beforeReplacing, declared, KEY_OF, member, UNKNOWN_VALUE } from '../../facts/expressions';
import { Flag, type Call, type Expression, type Name } from '../../facts/facts';
import type { Inference } from '../../linker/inference/inference';
import { optionsOf } from '../../linker/inference/types';
import { Literals } from '../../linker/literals';
import { Entry } from '../../linker/tracking/outline';
import { namedBy } from '../declarations';

/** The call with each record in the place of the variable, or else the call itself. */
export function callsForRecords(call: Call, inference: Inference): Call[] {
  return callsForEntries(call, inference) ?? callsForStructs(call, inference) ?? callsForObjects(call, inference);
}

/** A loop may take each key of a dictionary with its value: `foreach ($pages as $path => $class)`. */
function callsForEntries(call: Call, inference: Inference): Call[] | undefined {
  const heldBy = (value: Expression): Expression => beforeReplacing((value.kind === 'name' && value.narrowed) || value);
  const parts = call.args.flatMap((arg) => (arg.kind === 'string' ? (arg.spans ?? []).map(({ hole }) => hole) : arg));
  const keys = parts.map(heldBy).find((held) => held.kind === 'special' && held.operator === KEY_OF);
  const table = keys?.kind === 'special' ? keys.operands[0] : undefined;
  const entries = table ? new Literals(inference).entriesOf(table) : [];
  if (!entries.length) return undefined;
  return entries.map((entry) => {
    const filled = (value: Expression): Expression => {
      const held = heldBy(value);
      if (held === keys) return entry.key;
      if (held.kind === 'element' && held.of === table) return entry.value;
      if (value.kind === 'list') return { ...value, items: value.items.map(filled) };
      if (value.kind !== 'string') return value;
      return { ...value, spans: value.spans?.map((span) => ({ ...span, hole: filled(span.hole) })) };
    };
    return { ...call, args: call.args.map(filled) };
  });
}

function callsForObjects(call: Call, { values, project }: Inference): Call[] {
  const variableIn = (arg: Expression): Name | undefined =>
    arg.kind === 'member' && arg.object.kind === 'name' ? arg.object : undefined;
  const variable = call.args.map(variableIn).find(Boolean);
  const types = variable ? optionsOf(values.of(variable)) : [];
  const records = types.flatMap((type) =>
    type.kind === 'instance' && type.shape.flags & Flag.Structural ? type.shape : [],
  );
  if (records.length < 2 || records.length < types.length) return [call];
  return records.map((record) => {
    project.read(record.scope.file, Entry.contents);
    const args = call.args.map((arg) =>
      arg.kind === 'member' && variableIn(arg)?.name === variable!.name ? member(declared(record), arg.name) : arg,
    );
    return { ...call, args };
  });
}

/** Where all records have one type, as structs do, they are read from the list that the loop goes through. */
function callsForStructs(call: Call, inference: Inference): Call[] | undefined {
  const { names, values, rules, project } = inference;
  const elementIn = (name: Name): Expression | undefined => {
    const item = namedBy(name, inference)?.value;
    return item?.kind === 'special' ? rules.types.standsFor?.(item.operator, item.operands)[0] : undefined;
  };
  const read = inference.traits.declaresAllTypes ? readVariablesIn(call) : [];
  const variable = read.find((name) => elementIn(name)?.kind === 'element');
  const element = variable && elementIn(variable);
  if (element?.kind !== 'element') return undefined;
  const table = namedBy(element.of, inference);
  if (table) project.read(table.scope.file, Entry.contents);
  const list = table ? (table.initializer ?? table.value) : element.of;
  const type = values.of(variable!);
  if (list?.kind !== 'list' || type.kind !== 'instance' || !type.shape.members) return undefined;
  if (!list.items.some(({ kind }) => kind === 'record' || kind === 'list')) return undefined;
  const fields = names.allNames(type.shape.members);
  const fieldOf = (record: Expression, name: string): Expression | undefined => {
    if (record.kind === 'list') return record.items[fields.indexOf(name)];
    if (record.kind !== 'record') return UNKNOWN_VALUE;
    return record.entries.find(({ key }) => key.kind === 'text' && key.text === name)?.value;
  };
  return list.items.map((record) => {
    const filled = (value: Expression): Expression => {
      if (!readVariablesIn(value).some(({ name }) => name === variable!.name)) return value;
      if (value.kind === 'call') return { ...value, args: value.args.map(filled) };
      if (value.kind === 'string')
        return { ...value, spans: value.spans?.map((span) => ({ ...span, hole: filled(span.hole) })) };
      return (value.kind === 'member' && fieldOf(record, value.name)) || UNKNOWN_VALUE;
    };
    return filled(call) as Call;
  });
}

/** The local variables of which an argument reads a field. */
function readVariablesIn(value: Expression): Name[] {
  if (value.kind === 'call') return value.args.flatMap(readVariablesIn);
  if (value.kind === 'string') return value.spans?.flatMap(({ hole }) => readVariablesIn(hole)) ?? [];
  return value.kind === 'member' && value.object.kind === 'name' ? [value.object] : [];
}
