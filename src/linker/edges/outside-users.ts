// Which outside code may run a file's symbols, by its API path, so that a gap can name it.
import { remember } from '../../common/collections';
import type { Declaration, SymbolFacts } from '../../facts/facts';
import { annotationsAround, declarationsIn } from '../../facts/scopes';
import { SymbolFlag, type OutsideUsers } from '../../graph/model';
import { ApiPaths } from '../api-paths';
import type { Inference } from '../inference/inference';

const MAX_NAMED = 3;

/** @param flags All the flags of each symbol, by the symbol's index. */
export function linkOutsideUsers(inference: Inference, flags: readonly number[]): Map<SymbolFacts, OutsideUsers> {
  const { file } = inference;
  const users = new Map<SymbolFacts, OutsideUsers>();
  // Test code is never exposed.
  if (file.isTest) return users;
  const paths = new ApiPaths(inference);
  const note = (symbol: SymbolFacts, how: keyof OutsideUsers, all: readonly string[]): void => {
    if (all.length) remember(users, symbol, () => ({}) as OutsideUsers)[how] = fewOf(all);
  };
  for (const symbol of file.symbols) {
    if (!(flags[symbol.index]! & SymbolFlag.Annotated)) continue;
    const annotations = annotationsAround(symbol).filter(({ isForTools }) => !isForTools);
    note(
      symbol,
      'annotations',
      annotations.flatMap((annotation) => paths.ofAnnotation(annotation)),
    );
  }
  const isForLibrary = ({ symbol }: Declaration): boolean =>
    !!symbol && !!(flags[symbol.index]! & SymbolFlag.ForLibrary);
  for (const shape of file.classes) {
    if (shape.symbol && shape.bases?.length && [shape, ...declarationsIn(shape.members!)].some(isForLibrary))
      note(shape.symbol, 'bases', paths.ofBases(shape));
  }
  return users;
}

/**
 * Keeps a few paths to show. Paths with the same last name are alternative imports of that name, so only the first is
 * kept, which is the name as it is written.
 */
function fewOf(paths: readonly string[]): string[] {
  const byName = new Map<string, string>();
  for (const path of paths) remember(byName, path.slice(path.lastIndexOf('.') + 1), () => path);
  return [...byName.values()].slice(0, MAX_NAMED);
}
