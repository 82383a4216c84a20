// Calls that are made once for each record of a table:
//
//   for (const route of [{ path: '/a', router: a }, { path: '/b', router: b }]) app.use(route.path, route.router);
//
// Read apart, the two arguments would give every path to every router. So the call is read once for each record.
import { declared, member } from '../facts/expressions';
import { Flag, type Call, type Expression, type Name } from '../facts/facts';
import type { Inference } from '../linker/inference/inference';
import { optionsOf } from '../linker/inference/types';
import { Entry } from '../linker/tracking/outline';

/** The call with each record in the place of the variable, or else the call itself. */
export function callsForRecords(call: Call, { values, project }: Inference): Call[] {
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
