// Functions that other languages and other programs call through the machine's own linker or loader, by their plain names.
import { remember } from '../../common/collections';
import type { GraphNode } from '../../graph/graph';
import { SymbolFlag, type LinkedFile } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOfFile } from '../../languages/registry';
import { perSnapshot } from '../memo';
import { prototypesOf } from '../symbols/relations';
import { hasFlag } from '../symbols/symbols';

interface Place {
  file: string;
  line: number;
}

/** A file stays the same object until it is linked again, so few texts are read for a new snapshot. */
const bindsByFile = new WeakMap<LinkedFile, boolean>();

/** For each language, the words in the files that bind its functions from another language, and in their importers. */
const bindingsIn = perSnapshot((snapshot) => {
  const byLanguage = new Map<string, Map<string, Place>>();
  return ({ file: native }: GraphNode): ReadonlyMap<string, Place> =>
    remember(byLanguage, native.language, () => {
      const { nativeBindings } = languageOfFile(native).conventions;
      const binders = snapshot
        .files()
        .filter((file) => file.language !== native.language)
        .filter((file) => remember(bindsByFile, file, () => !!nativeBindings?.test(snapshot.text(file.path) ?? '')));
      const importers = binders.flatMap(({ path }) =>
        snapshot.graph.nodeIn(path, 0).incoming.map(({ from }) => from.file),
      );
      const words = new Map<string, Place>();
      for (const file of new Set([...binders, ...importers].map(({ path }) => path))) {
        snapshot
          .text(file)
          ?.split('\n')
          .forEach((text, index) => {
            for (const word of text.match(/\w+/g) ?? []) remember(words, word, () => ({ file, line: index + 1 }));
          });
      }
      return words;
    });
});

/**
 * Why code that has no edge to a function may call it: a binding in another language names it, or its library exports it.
 * An export that the workspace uses, and that no other language could bind, is assumed to exist for that use.
 */
export function nativeUseOf(snapshot: Snapshot, node: GraphNode, isUsed: () => boolean): Place | undefined {
  if (!hasFlag(node, SymbolFlag.Linkable | SymbolFlag.ForLoader) || hasFlag(node, SymbolFlag.Prototype))
    return undefined;
  const words = bindingsIn(snapshot)(node);
  const named = hasFlag(node, SymbolFlag.Linkable) ? words.get(node.symbol.name) : undefined;
  if (named && node.symbol.name !== 'main') return named;
  const isExported = [node, ...prototypesOf(node)].some((each) => hasFlag(each, SymbolFlag.ForLoader));
  // A binding may compute the name.
  const isReachable = isUsed() ? isExported && words.size > 0 : isExported || words.size > 0;
  return isReachable ? { file: node.file.path, line: node.symbol.line } : undefined;
}
