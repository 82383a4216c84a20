import type { SymbolKind } from '../graph/model';
import type { SymbolFacts } from './facts';

/**
 * Gives each symbol of a file a unique id. Once a name is overloaded, every overload's id ends in its suffix, the first
 * one's too. Otherwise, removing or moving the first overload would pass its id to another. Ids here lack the path.
 */
export class SymbolIds {
  private readonly holders = new Map<string, SymbolFacts>();
  /** For each plain id, the suffix that its symbol gets if another symbol of that name appears. */
  private readonly suffixes = new Map<string, string>();
  private readonly overloaded = new Set<string>();
  /** The highest number that an id has been given as a suffix. */
  private readonly repeats = new Map<string, number>();

  constructor(
    private readonly path: string,
    private readonly symbols: readonly SymbolFacts[],
  ) {}

  /** Returns a free id. The caller must then register the symbol under it with `hold`. */
  claim(plain: string, kind: SymbolKind, suffix: string | undefined): string {
    const { holders, repeats } = this;
    const holder = holders.get(plain);
    const isTaken = holder !== undefined && !this.givesWay(holder, plain, kind);
    if (!isTaken && !(suffix && this.overloaded.has(plain))) {
      if (suffix) this.suffixes.set(plain, suffix);
      return plain;
    }
    const base = plain + (suffix ?? '');
    let id = base;
    while (holders.has(id)) {
      repeats.set(base, (repeats.get(base) ?? 1) + 1);
      id = `${base}~${repeats.get(base)}`;
    }
    return id;
  }

  hold(id: string, symbol: SymbolFacts): void {
    this.holders.set(id, symbol);
  }

  /**
   * Renames the symbol that has a plain id, if it must give that id up: an overload takes its suffix, and a field
   * yields to a method of the same name, whichever comes first. Returns whether it was renamed.
   */
  private givesWay(holder: SymbolFacts, plain: string, newcomer: SymbolKind): boolean {
    const isField = holder.kind === 'field';
    if (isField ? newcomer !== 'method' : newcomer === 'field') return false;
    const suffix = isField ? '~field' : this.suffixes.get(plain);
    if (!suffix || this.holders.has(plain + suffix)) return false;
    if (!isField) this.overloaded.add(plain);
    this.suffixes.delete(plain);
    this.repeats.delete(plain);
    this.rename(holder, plain + suffix);
    return true;
  }

  /** Changes the id of a symbol, and the ids of all the symbols inside it. */
  private rename(outer: SymbolFacts, id: string): void {
    const { path, symbols, holders } = this;
    const oldLength = outer.id.length;
    const renamed = new Set<SymbolFacts | undefined>();
    for (const symbol of symbols.slice(symbols.lastIndexOf(outer))) {
      if (symbol !== outer && !renamed.has(symbol.parent)) continue;
      renamed.add(symbol);
      holders.delete(symbol.id.slice(path.length));
      const own = id + symbol.id.slice(oldLength);
      holders.set(own, symbol);
      symbol.id = path + own;
    }
  }
}
