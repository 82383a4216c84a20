// Which causes of exposure in a file are explained by the rules of frameworks.
//
// `app.get('/orders', list)` passes `list` to outside code, which exposes it. A rule knows what that call does, and its
// route takes the place of the exposure. But `timer.every(list)` on the next line still exposes the same function, so
// the accounting goes cause by cause:
//
// 1. While the file is linked, `Causes` notes each handover with the call, assignment or string that makes it.
// 2. Rules give *claims*: rows with the role `explains`, each of which names a site and a symbol.
// 3. `Causes.confirm` replaces the claims with a row for each exposure all of whose causes were claimed. Analysis reads
//    those rows (analysis/gaps/explanations.ts).
import { append, groupBy } from '../../common/collections';
import type { Expression, SymbolFacts } from '../../facts/facts';
import { siteAt } from '../../facts/positions';
import { annotationsAround } from '../../facts/scopes';
import { ANY_SYMBOL, Explained } from '../../graph/explained';
import { SymbolFlag, type Site } from '../../graph/model';
import type { Row } from '../../graph/rows';
import type { Inference } from '../inference/inference';
import { isDecoratedByOurs } from './flags';

/** A call, an assignment, a string or an annotation that lets outside code run something. */
export interface Cause {
  at: number;
  expression?: Expression;
}

interface Handover {
  what: typeof Explained.Handover | typeof Explained.Declaration | typeof Explained.Instance;
  from: SymbolFacts;
  /** Where `target` is named. */
  at: number;
  target: SymbolFacts;
  causes: readonly Cause[];
}

const keyOf = ({ line, column }: Site): string => `${line} ${column}`;

export class Causes {
  private readonly handovers: Handover[] = [];
  /** In `route(wrap(show))`, the call of `wrap` is a part of what `route` is given. */
  private readonly enclosing = new Map<Expression, Cause[]>();

  constructor(private readonly inference: Inference) {}

  note(handover: Handover): void {
    this.handovers.push(handover);
  }

  noteInside(call: Expression, outer: Cause): void {
    append(this.enclosing, call, outer);
  }

  /** The rows, with what their claims confirm in the place of those claims. */
  confirm(rows: Row[]): Row[] {
    const isClaim = ({ role, key }: Row): boolean => role === 'explains' && key === Explained.AtSite;
    const claims = groupBy(rows.filter(isClaim), keyOf);
    if (!claims.size) return rows;
    const { file } = this.inference;
    const annotated = file.symbols.filter(({ flags }) => flags & SymbolFlag.Annotated);
    // A decorator is also a call, whose site is that of its name.
    for (const { call, at } of annotated.flatMap(annotationsAround)) this.noteInside(call, { at });

    const claimOn = (cause: Cause, { id }: SymbolFacts): Row | undefined => {
      const found = [...this.around(cause)].flatMap(({ at }) => claims.get(keyOf(siteAt(file.lineStarts, at))) ?? []);
      return found.find(({ owner }) => owner === id) ?? found.find(({ owner }) => owner === ANY_SYMBOL);
    };
    return [
      ...rows.filter((row) => !isClaim(row)),
      ...annotated.flatMap((symbol) => this.confirmAnnotations(symbol, claimOn)),
      ...this.confirmHandovers(claimOn),
    ];
  }

  /** A cause, and those that it is a part of. */
  private around(cause: Cause): Set<Cause> {
    const causes = new Set([cause]);
    for (const { expression } of causes)
      for (const outer of (expression && this.enclosing.get(expression)) ?? []) causes.add(outer);
    return causes;
  }

  private confirmAnnotations(symbol: SymbolFacts, claimOn: ClaimFinder): Row[] {
    const annotations = annotationsAround(symbol).filter(({ isForTools }) => !isForTools);
    const claims = annotations.map(({ at }) => claimOn({ at }, symbol));
    const claim = claims.find((each) => each?.targetKey) ?? claims.find(Boolean);
    const rest = annotations.filter((_, index) => !claims[index]);
    if (!claim || (rest.length && !isDecoratedByOurs(rest, this.inference))) return [];
    const key = rest.length ? Explained.OutsideAnnotations : Explained.Annotations;
    return [{ ...claim, from: symbol.index, owner: symbol.id, key }];
  }

  private confirmHandovers(claimOn: ClaimFinder): Row[] {
    const { lineStarts } = this.inference.file;
    const groups = groupBy(this.handovers, ({ what, from, target }) =>
      what === Explained.Declaration ? target.id : `${what} ${from.index} ${target.id}`,
    );
    return [...groups.values()].flatMap((group) => {
      const claims = group.map(({ causes, target }) => {
        const own = causes.map((cause) => claimOn(cause, target));
        // In `mount([route(show)])`, the outer call has `show` only as a part of the route.
        const inside = (outer: Cause): Row | undefined =>
          own.find((claim, index) => claim?.targetKey && this.around(causes[index]!).has(outer));
        return causes.map((cause, index) => own[index] ?? inside(cause));
      });
      if (!claims.flat().every(Boolean)) return [];
      return group.map(({ what, from, at, target }, index) => ({
        // An edge is only a registration if every cause says so.
        ...(claims[index]!.find((claim) => !claim!.targetKey) ?? claims[index]![0]!),
        ...siteAt(lineStarts, at),
        from: from.index,
        owner: target.id,
        key: what,
      }));
    });
  }
}

type ClaimFinder = (cause: Cause, symbol: SymbolFacts) => Row | undefined;
