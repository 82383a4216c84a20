// Symbols that nothing is known to run. Such a symbol is dead, or is found by a computed name, as a plug-in's hook is.
import { remember } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag } from '../../graph/model';
import { kindBits } from '../../graph/packed/bits';
import { perGraph } from '../../graph/per-graph';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf } from '../../languages/registry';
import { namedAs } from '../symbols/possible';
import { isUsed } from '../symbols/product-uses';
import { mayUseByName } from '../symbols/related-folders';
import { hasFlag, isLocal, isTestCode } from '../symbols/symbols';
import { explanationsIn } from './explanations';
import { allExposures } from './exposure';

/** No running program can look these up. */
const TYPE = kindBits('interface', 'type');

export interface ValueCall {
  from: GraphNode;
  line: number;
}

/** Whether code in another file could find the symbol by its name. */
export function isFindable(node: GraphNode): boolean {
  return !isTestCode(node) && !isLocal(node) && !hasFlag(node, SymbolFlag.Private);
}

/** Whether neither product code, a framework nor other outside code is known to run a symbol. A constructor runs with its class. */
export function isUnclaimed(snapshot: Snapshot, node: GraphNode): boolean {
  const named = namedAs(node);
  if (!named || node.symbolBits & TYPE || !isFindable(node)) return false;
  const explained = explanationsIn(node.graph);
  const isClaimed = (each: GraphNode): boolean =>
    isUsed(each) || explained.isHandler(each) || explained.isHandlerClass(each) || !!allExposures(snapshot).of(each);
  return !isClaimed(node) && (named === node || !isClaimed(named));
}

const valueCallsByLanguage = perGraph(() => new Map<string, ValueCall[]>());

/** The calls of a value that may run this function, in a language where the value may be a function's name. */
export function callsByName(snapshot: Snapshot, node: GraphNode): ValueCall[] {
  const { graph, file } = node;
  const isNamed = languageOf(file.path)?.traits.callsFunctionsByName && node.symbol.kind === 'function';
  if (!isNamed || !isUnclaimed(snapshot, node)) return [];
  const calls = remember(valueCallsByLanguage(graph), file.language, () =>
    graph
      .files()
      .filter(({ language }) => language === file.language)
      .flatMap(({ path, mentions }) =>
        mentions.flatMap(({ source, from, line }) =>
          source === 'valueCall' ? { from: graph.nodeIn(path, from), line } : [],
        ),
      ),
  );
  return calls.filter(({ from }) => mayUseByName(from.file.path, node));
}
