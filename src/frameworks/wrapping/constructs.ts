// The action `constructs`. No code calls the constructor of a class that a container makes, and yet whoever uses a member of
// an instance depends on it. So each member gets an edge to it, which holds however the instance is asked for.
import { Flag } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import { declarationsOf } from '../../linker/inference/names';
import { membersOf } from '../classes';
import { idsOf } from '../declarations';
import type { RowWriter } from '../row-writer';
import type { Match, Reader, RowSite } from '../selectors';

export function construct(selector: string, match: Match, site: RowSite, reader: Reader, writer: RowWriter): void {
  const { inference } = reader;
  const classes = reader
    .select(selector, match)
    .flatMap((value) => declarationsOf(inference.names.resolve(value, Flag.Type).matches))
    .filter((each) => nodeOf(each)?.kind === 'class');
  for (const shape of classes) {
    const own = membersOf(shape, inference).filter(({ scope }) => scope.owner === shape);
    // A primary constructor has no symbol of its own.
    const constructors = own
      .filter(({ flags }) => flags & Flag.Constructor)
      .map((each) => (nodeOf(each) ?? shape.symbol!).id);
    const runs = [...new Set(constructors)];
    const users = own.filter(({ kind, flags }) => kind === 'function' && !(flags & (Flag.Constructor | Flag.Static)));
    for (const id of runs.length ? idsOf(users) : [])
      writer.add('wraps', { ...site, channel: 'http' }, id, { ...writer.origin(), runs, isSymbol: true });
  }
}
