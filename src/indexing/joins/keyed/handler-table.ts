// The handlers of one framework on one channel, and which of them a send sets going.
import { append, groupBy } from '../../../common/collections';
import { isUnknown, isWhole, type Key, type Send } from '../../../frameworks/keyed/rows';
import { HOLE } from '../../../frameworks/keys';
import type { DetailedRow } from '../../../frameworks/rows';
import type { SymbolId } from '../../../graph/model';
import { keysFit, scopesFit } from './match';

export type HandlerRow = DetailedRow<'handles'>;

export interface Found {
  /** The key fits, or the scope does and the key is not known. */
  fitting: HandlerRow[];
  /** Neither the key nor the scope says whether these run. */
  undecided: HandlerRow[];
}

export class HandlerTable {
  private readonly byKey = new Map<string, HandlerRow[]>();
  /** Those that take more than fixed keys, and so are tried for every send. */
  private readonly withPatterns: HandlerRow[] = [];
  private readonly byScope = new Map<string, HandlerRow[]>();
  private readonly byHandler: Map<SymbolId, HandlerRow[]>;

  constructor(private readonly all: readonly HandlerRow[]) {
    this.byHandler = groupBy(
      all.filter(({ isInline }) => !isInline),
      ({ handlerClass, target }) => handlerClass ?? target,
    );
    for (const row of all) {
      const isFixed = (key: Key): boolean =>
        isWhole(key) && !(row.wildcards && ['*', row.rest?.[0] ?? '*'].some((mark) => key.name.includes(mark)));
      if (row.keys.length && !row.isFallback && !row.byClass && row.keys.every(isFixed))
        for (const { name } of row.keys) append(this.byKey, name, row);
      else this.withPatterns.push(row);
      for (const { name } of row.scopes) append(this.byScope, name, row);
    }
  }

  /** The rows that register this function or class. */
  registering(id: SymbolId): readonly HandlerRow[] {
    return this.byHandler.get(id) ?? [];
  }

  /** The rows that register something with this scope, such as the commands of a group. */
  within(id: SymbolId): readonly HandlerRow[] {
    return this.byScope.get(id) ?? [];
  }

  find(key: Key, { scopes, words }: Pick<Send, 'scopes' | 'words'>): Found {
    // A handler is also known by its own symbol, as in `water.delay()`.
    const named = key.kind === 'symbol' ? this.registering(key.name) : [];
    if (words && !isUnknown(key))
      return { fitting: [...named, ...this.below(key.name, words, new Set())], undecided: [] };
    const found: Found = { fitting: [...named], undecided: words ? [...this.all] : [] };
    const isFixed = isWhole(key) && !key.name.includes('*');
    const candidates = isFixed ? [...(this.byKey.get(key.name) ?? []), ...this.withPatterns] : this.all;
    for (const row of named.length || words ? [] : candidates) {
      const scope = scopesFit(scopes, row.scopes);
      const keys = row.keys.filter((each) => row.isFallback || keysFit(key, each, row));
      if (!scope || (row.keys.length && !keys.length)) continue;
      // A library's own key is sent for every class, and its handlers stay exposed, so a guess at the scope adds nothing.
      if (key.kind === 'outside' && scope === 'open' && row.scopes.length && scopes.every(isUnknown)) continue;
      const isKnown = scope === 'certain' || (!isUnknown(key) && !keys.every(isUnknown));
      (isKnown ? found.fitting : found.undecided).push(row);
    }
    const isTaken = isFixed && found.fitting.some(({ isFallback, keys }) => !isFallback && keys.every(isWhole));
    return isTaken ? { ...found, fitting: found.fitting.filter(({ isFallback }) => !isFallback) } : found;
  }

  /** The names by which a command is called. One that is added to a group without a name keeps its own. */
  namesOf(row: HandlerRow): readonly Key[] {
    return row.keys.length
      ? row.keys
      : this.registering(row.target).flatMap(({ keys, scopes }) => (scopes.length ? [] : keys));
  }

  /**
   * The commands below a group that a command line may run. An option's value can look like a command, so every word that
   * is a name counts. If a word that is not known comes before the first of those, or there is none, all commands do.
   */
  private below(group: SymbolId, words: readonly string[], seen: Set<SymbolId>): HandlerRow[] {
    if (seen.has(group)) return [];
    seen.add(group);
    const commands = this.within(group);
    const isCalled = (row: HandlerRow, word: string): boolean =>
      this.namesOf(row).some((name) => keysFit({ kind: 'text', name: word }, name, {}));
    const first = words.findIndex((word) => commands.some((row) => isCalled(row, word)));
    const isDecided = first >= 0 && words[first] !== HOLE;
    const known = words.filter((word) => word !== HOLE);
    const chosen = commands.filter(
      (row) => !isDecided || !this.namesOf(row).length || known.some((word) => isCalled(row, word)),
    );
    return chosen.flatMap((row) => [row, ...this.below(row.target, isDecided ? words.slice(first + 1) : words, seen)]);
  }
}
