import type { GraphNode } from '../../../../graph/graph';
import { INERT, type Call } from '../../../../facts/flow/ir';
import type { Unit } from '../../program/unit';
import type { Search } from '../search';
import type { Context, ValueInContext } from '../state';
import { addCallees } from './of-calls';
import { addSymbol } from './of-names';
import { DATA, only, type Origin } from './origins';
import { Trace } from './trace';

/** The kinds of question about a value, which are part of the cache key. */
const Question = { Origins: 0, NearOrigins: 1, Callees: 2, Count: 3 };

const NO_CONTEXTS: readonly Context[] = [];
const JUST_DATA: readonly Origin[] = [DATA];

/** Whether the graph alone says what is called, so that one answer serves in every context. */
function isBound(unit: Unit, { at, callee }: Call): boolean {
  if (!unit.targetsAt(at).length) return false;
  return unit
    .makersOf(callee)
    .some((maker) => (maker.kind === 'load' || (maker.kind === 'name' && maker.isOuter)) && maker.at === at);
}

function countCallers(contexts: readonly Context[]): number {
  let count = 0;
  for (const { callers } of contexts) count += callers.length;
  return count;
}

/**
 * Answers a search's questions about where values come from. Each question runs one trace, and its result is cached.
 */
export class Tracer {
  /** How many values its traces have looked at. */
  cost = 0;
  private readonly symbols = new Map<GraphNode, readonly Origin[]>();
  private readonly inRoot = (valueRef: ValueInContext): readonly Origin[] => this.origins(valueRef);

  constructor(private readonly search: Search) {}

  origins(valueRef: ValueInContext): readonly Origin[] {
    return this.ofValue(valueRef, true);
  }

  /** The origins that can be found without entering callers and callees. */
  nearOrigins(valueRef: ValueInContext): readonly Origin[] {
    return this.ofValue(valueRef, false);
  }

  /** What a call runs. */
  callees(unit: Unit, call: Call, around: Context): readonly Origin[] {
    const context = isBound(unit, call) ? this.search.root : around;
    const key = (unit.base + call.to) * Question.Count + Question.Callees;
    const known = this.recall(context, key);
    if (known) return known;
    const trace = this.start(true, context);
    addCallees(trace, unit, call, context);
    return this.keep(context, key, this.finish(trace));
  }

  ofSymbol(symbol: GraphNode): readonly Origin[] {
    let origins = this.symbols.get(symbol);
    if (origins) return origins;
    const trace = this.start(true, this.search.root);
    addSymbol(trace, symbol);
    this.symbols.set(symbol, (origins = this.finish(trace)));
    return origins;
  }

  /** The names that a computed key can be. Undefined if that is not known. */
  keys(valueRef: ValueInContext, isDeep = true): string[] | undefined {
    const origins = this.ofValue(valueRef, isDeep).filter(({ kind }) => kind !== 'symbol');
    const texts = only(origins, 'text').map(({ text }) => text);
    return texts.length && texts.length === origins.length && !texts.includes('') ? texts : undefined;
  }

  private ofValue({ unit, value, context }: ValueInContext, isDeep: boolean): readonly Origin[] {
    if (value === INERT) return JUST_DATA;
    const key = (unit.base + value) * Question.Count + (isDeep ? Question.Origins : Question.NearOrigins);
    const known = this.recall(context, key);
    if (known) return known;
    const trace = this.start(isDeep, context);
    trace.follow(unit, value, context);
    return this.keep(context, key, this.finish(trace));
  }

  /** A trace from the root context does not depend on callers that may be added later, so it can run inside another. */
  private start(isDeep: boolean, context: Context): Trace {
    const { search } = this;
    if (context === search.root) return new Trace(search, isDeep, undefined);
    search.summaries.consulted = [];
    return new Trace(search, isDeep, isDeep ? this.inRoot : undefined);
  }

  private finish(trace: Trace): readonly Origin[] {
    const origins = trace.finish();
    this.cost += trace.cost;
    return origins;
  }

  private recall(context: Context, key: number): readonly Origin[] | undefined {
    const known = context.traced?.get(key);
    if (!known || known.callers !== countCallers(known.consulted)) return undefined;
    for (const each of known.consulted) this.search.summaries.dependOn(each);
    return known.origins;
  }

  private keep(context: Context, key: number, origins: readonly Origin[]): readonly Origin[] {
    const consulted = context === this.search.root ? NO_CONTEXTS : this.search.summaries.consulted;
    (context.traced ??= new Map()).set(key, { origins, consulted, callers: countCallers(consulted) });
    return origins;
  }
}
