// Middleware that sends a request on to another route, as `request.url = '/orders'` does: the field `rewrites` of a framework.
import { Flag } from '../../facts/facts';
import { declarationsOf } from '../../linker/inference/names';
import { parametersOf } from '../routing/routers';
import type { RowWriter } from '../row-writer';
import type { Reader } from '../selectors';

/** Middleware often has no written types, so the request is taken to be the first of a function's several parameters. */
export function findRewrites({ inference: { file, names }, model }: Reader, writer: RowWriter): void {
  const { rewrites } = model.framework;
  for (const site of rewrites && !file.isTest ? file.references : []) {
    const { role, expression: target } = site;
    if (role !== 'write' || target.kind !== 'member' || !rewrites!.includes(target.name)) continue;
    const [holder] = declarationsOf(names.resolve(target.object, Flag.Value).matches);
    const parameters = holder?.kind === 'parameter' && holder.scope.owner ? parametersOf(holder.scope.owner) : [];
    if (parameters.length < 2 || parameters[0] !== holder) continue;
    writer.add('requests', site, file.path, {
      kind: 'rewrite',
      keys: [],
      names: [],
      methods: [],
      project: writer.project(),
    });
  }
}
