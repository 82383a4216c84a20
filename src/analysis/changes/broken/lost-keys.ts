// Keys that a change leaves behind: the name of a task that was renamed, or the URL of a route that was removed.
//
// No compiler checks such a key. Each join records which of the keys that code needs have a handler, and which certainly
// have none (indexing/joins/demands.ts). A key that goes from the first group to the second is a broken use.
import type { GraphNode } from '../../../graph/graph';
import type { SymbolId } from '../../../graph/model';
import { CHANNELS } from '../../../graph/rows';
import { languageOf } from '../../../languages/registry';
import { maskMessage } from '../../../secrets/mask';
import { unexplainedExposures } from '../../gaps/exposure';
import { isTestCode, labelOf } from '../../symbols/symbols';
import { successorOf, type Comparison } from '../compare/comparison';
import type { FailingUse } from './uses';

export function lostKeys(comparison: Comparison): FailingUse[] {
  const { before, after, changes } = comparison;
  const edited = new Set(changes.flatMap((change) => change.after ?? []));
  let unreadPaths: string[] | undefined;
  const lost = CHANNELS.flatMap((channel) => {
    const served = new Map(before.graph.joined[channel]?.demands?.served);
    const { unserved = [], withoutAlias = [], handlers = [] } = after.graph.joined[channel]?.demands ?? {};
    return unserved.flatMap(({ name, from, file, row, isAlias, url, isOfContract }): FailingUse[] => {
      const [handler, holder] = [before.graph.node(served.get(name) ?? ''), after.graph.node(from)];
      // A test that was edited with the change may be checking that the key is gone.
      if (!handler || !holder || (isTestCode(holder) && edited.has(holder))) return [];
      if (!isOfContract && newPackageMayServe(comparison, handler)) return [];
      const successor = successorOf(comparison, handler);
      if (successor && mayBeRegisteredUnseen(comparison, successor, handlers)) return [];
      if (successor && url && isTestCode(holder) && runsDirectly(holder, successor)) return [];
      if (successor && isAlias && withoutAlias.includes(successor.symbol.id)) return [];
      if (url && (unreadPaths ??= newUnreadPaths(comparison)).some((path) => `${url}/`.startsWith(`${path}/`)))
        return [];
      const [line, column] = after.graph.file(file)!.rowsIn(channel).sitesAt([row]) as [number, number];
      const at = after.facts(file)!.lineStarts[line - 1]! + column - 1;
      // Code that is ready for a failure may look up the name of a route to learn whether there is one.
      if (isAlias && after.facts(file)!.tryBlocks.some(({ start, end }) => start <= at && at < end)) return [];
      const fate = successor ? 'does not serve it any more' : 'was removed';
      const loss = isOfContract
        ? `which ${handler.symbol.file} does not declare any more`
        : `whose handler \`${labelOf(handler)}\` ${fate}`;
      const reason = maskMessage(`names ${name}, ${loss}`);
      return [{ holder, at, target: successor ?? handler, reason }];
    });
  });
  // One call has a row for each copy of a contract that it may be made from.
  return [...new Map(lost.map((each) => [`${each.holder.symbol.id} ${each.at} ${each.reason}`, each])).values()];
}

/** A test that names a handler may pass it a request without any router, and then the request's URL does not matter. */
export function runsDirectly(test: GraphNode, handler: GraphNode): boolean {
  return test.outgoing.some(({ kind, to }) => to === handler && (kind === 'calls' || kind === 'references'));
}

/** The change may have moved the handler to a decorator, wrapper or framework for which there are no rules. */
function mayBeRegisteredUnseen({ after }: Comparison, handler: GraphNode, handlers: readonly SymbolId[]): boolean {
  const kind = unexplainedExposures(after).of(handler)?.kind;
  if (kind === 'handed') return !handlers.includes(handler.symbol.id);
  return kind === 'annotated' || kind === 'registered';
}

/** The change may have replaced the handler with a package that registers its own, which no code here need name. */
function newPackageMayServe({ files }: Comparison, handler: GraphNode): boolean {
  const conventions = languageOf(handler.file.path)?.conventions;
  return files.some(({ path, before = '', after = '' }) =>
    conventions
      ?.activePackagesIn?.(path, after)
      .some((name) => !conventions.activePackagesIn!(path, before).includes(name)),
  );
}

/** The fixed start of a path in quotes, as in `'/orders/:rest*'`. */
const QUOTED_PATH = /['"`]((?:\/[\w.-]+)+)(?=['"`/])/g;

/**
 * The paths that the change writes into product code, on lines where no rule finds a route, a mount or a request. Such a
 * line may hand all below that path to outside code, as a proxy or a rewrite does.
 */
export function newUnreadPaths({ before, after, parsed }: Comparison): string[] {
  return [...parsed.keys()].flatMap((path) => {
    const file = after.graph.file(path);
    if (!file || file.isTest) return [];
    const rows = file.rowsIn('http');
    const understood = new Set<number>();
    for (let row = 0; row < rows.count; row++)
      if (['serves', 'mounts', 'prefixes', 'requests'].includes(rows.roleAt(row)))
        understood.add(rows.sitesAt([row])[0]!);
    const old = new Set(
      before
        .text(path)
        ?.split('\n')
        .map((line) => line.trim()),
    );
    return (after.text(path) ?? '')
      .split('\n')
      .filter((line, index) => !old.has(line.trim()) && !understood.has(index + 1))
      .flatMap((line) => [...line.matchAll(QUOTED_PATH)].map(([, start]) => start!));
  });
}
