import { append, remember } from '../common/collections';
import type { Call, Declaration, FileFacts, Reference, Scope } from './facts';

/** It is kept while the references stay decoded. */
const known = new WeakMap<Reference[], Map<Declaration, Call[]>>();

/** The calls with arguments in each function of a file, with those of the functions in it. */
export function callsByFunction({ references }: FileFacts): ReadonlyMap<Declaration, Call[]> {
  return remember(known, references, () => {
    const calls = new Map<Declaration, Call[]>();
    for (const { role, expression, callback, from } of references) {
      if (role !== 'call' || expression.kind !== 'call' || !expression.args.length) continue;
      const around = new Set(callback ? [callback] : from.declarations);
      for (let scope: Scope | undefined = (callback ?? from.declarations[0])?.scope; scope; scope = scope.parent)
        if (scope.owner?.kind === 'function') around.add(scope.owner);
      for (const each of around) append(calls, each, expression);
    }
    return calls;
  });
}
