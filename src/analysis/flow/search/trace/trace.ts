// Tracing follows a value backward to its origins, to find what the linker cannot: the function that a parameter or
// variable holds, the text of a key, or the dotted name of something imported. Every name that the linker did bind is
// taken from the graph.
//
// For example, the search reaches `callback(secret)` inside `run(callback)`. A trace follows `callback` back to the
// parameter, from there to the argument of the call `run(send)`, and ends at the function `send`. The search then
// enters `send`.
//
// A near trace stays out of callers and callees, and a deep trace enters them. Both have a budget, and give an unknown
// origin when it runs out. tracer.ts caches the results.

import { append, groupBy } from '../../../../common/collections';
import { INERT, type Call, type Operation, type Value } from '../../../../facts/flow/ir';
import { isClass } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { outsideCallOf } from '../calls/outside-call';
import type { Search } from '../search';
import { contextIn, type Context, type ValueInContext } from '../state';
import { addCallees, addParameter, addResult } from './of-calls';
import { addLoad, addName, addSymbol, addTyped } from './of-names';
import { DATA, outside, isSame, namesOf, TOO_MANY, UNKNOWN, type Origin, type OriginOf } from './origins';

/** Past any of these, the origin is unknown. */
const MAX_VALUES = 250;
const MAX_NESTING = 12;
/** Up to this many values are searched linearly. More are indexed. */
const FEW_VALUES = 32;

/**
 * Gathers the origins of one value. Where they depend on the origins of another value, as a member's do on its
 * object's, an inner trace finds those first.
 */
export class Trace {
  private readonly origins: Origin[] = [];
  /** The worklist: every value that was met. The first `done` of them have been examined. */
  private readonly worklist: ValueInContext[] = [];
  /** An index of the worklist, built once it is long. */
  private byValue: Map<number, ValueInContext[]> | undefined;
  private done = 0;
  /** A value on the way may be replaced through a pointer. That does not change its type, where that is known. */
  private mayBeReplaced = false;
  private readonly budget: { values: number };
  private readonly nesting: number;

  constructor(
    readonly search: Search,
    /** If false, the trace stays out of callers and callees, and so needs few other files. */
    readonly isDeep: boolean,
    /** Gives the cached origins of a value in the root context, which traces from many other contexts reach. */
    private readonly inRoot: ((valueRef: ValueInContext) => readonly Origin[]) | undefined,
    private readonly outer?: Trace,
  ) {
    this.budget = outer?.isDeep === isDeep ? outer.budget : { values: MAX_VALUES };
    this.nesting = outer?.isDeep === isDeep ? outer.nesting + 1 : 0;
  }

  /** How many values this trace and its inner traces have examined. */
  get cost(): number {
    return MAX_VALUES - this.budget.values;
  }

  add(origin: Origin): void {
    for (const known of this.origins) if (isSame(known, origin)) return;
    this.origins.push(origin);
  }

  /** Adds a value to the worklist, so that its origins become origins of the traced value. */
  follow(unit: Unit, value: Value, around: Context): void {
    if (value === INERT) return this.add(DATA);
    if (this.worklist.length - this.done > this.budget.values) return this.add(TOO_MANY);
    const context = contextIn(around, unit.ownerOf(value));
    const { worklist } = this;
    const key = unit.base + value;
    if (worklist.length > FEW_VALUES)
      this.byValue ??= groupBy(worklist, (valueRef) => valueRef.unit.base + valueRef.value);
    for (const valueRef of this.byValue ? (this.byValue.get(key) ?? []) : worklist)
      if (valueRef.value === value && valueRef.unit === unit && valueRef.context === context) return;
    const valueRef = { unit, value, context };
    worklist.push(valueRef);
    if (this.byValue) append(this.byValue, key, valueRef);
  }

  finish(): Origin[] {
    while (this.done < this.worklist.length) {
      const valueRef = this.worklist[this.done++]!;
      if (this.isInOuterTrace(valueRef)) continue;
      if (this.nesting >= MAX_NESTING || this.budget.values-- <= 0) {
        this.add(TOO_MANY);
        break;
      }
      if (this.inRoot && valueRef.context === this.search.root)
        for (const origin of this.inRoot(valueRef)) this.add(origin);
      else this.examine(valueRef);
    }
    if (this.mayBeReplaced && !this.origins.some(({ kind }) => kind === 'outside' || kind === 'instance'))
      this.add(UNKNOWN);
    return this.origins;
  }

  inner(isDeep = this.isDeep): Trace {
    return new Trace(this.search, isDeep, isDeep ? this.inRoot : undefined, this);
  }

  originsOf(unit: Unit, value: Value, context: Context, isDeep = this.isDeep): Origin[] {
    const inner = this.inner(isDeep);
    inner.follow(unit, value, context);
    return inner.finish();
  }

  calleesOf(unit: Unit, call: Call, context: Context): Origin[] {
    const inner = this.inner();
    addCallees(inner, unit, call, context);
    return inner.finish();
  }

  /** Whether a library supplies this parameter of a callback. A collection or a promise may supply anything. */
  isFromLibrary({ unit, call, context }: OriginOf<'supplied'>): boolean {
    return !outsideCallOf(unit, call, namesOf(this.calleesOf(unit, call, context))).behaviour;
  }

  /**
   * Whether an outer trace is examining this value. A value that is made from itself gains no origins from the cycle.
   */
  private isInOuterTrace({ unit, value, context }: ValueInContext): boolean {
    for (let trace = this.outer; trace?.isDeep === this.isDeep; trace = trace.outer) {
      const valueRef = trace.done ? trace.worklist[trace.done - 1]! : undefined;
      if (valueRef?.value === value && valueRef.unit === unit && valueRef.context === context) return true;
    }
    return false;
  }

  private examine(valueRef: ValueInContext): void {
    const { unit, value, context } = valueRef;
    const makers = unit.makersOf(value);
    for (const maker of makers) if (maker.kind === 'name' && addName(this, unit, maker) && maker.isOuter) return;
    for (const maker of makers) this.addMadeBy(maker, valueRef);
    const port = unit.portOf(value);
    if (port?.kind === 'argument') {
      addParameter(this, port, context);
    } else if (port?.kind === 'receiver') {
      const type = port.routine.symbol?.parent;
      this.add(type && isClass(type) ? { kind: 'instance', symbol: type } : UNKNOWN);
    }
  }

  private addMadeBy(maker: Operation, valueRef: ValueInContext): void {
    const { unit, context } = valueRef;
    switch (maker.kind) {
      case 'copy':
      case 'await':
      case 'return':
        return this.follow(unit, maker.from, context);
      case 'name':
      case 'absorb':
        return;
      case 'overwrite':
        this.mayBeReplaced = true;
        return;
      case 'typed':
        return addTyped(this, unit, maker.at);
      case 'load':
        return addLoad(this, unit, maker, context);
      case 'call':
        return maker.form === 'protocol' ? undefined : addResult(this, unit, maker, context);
      case 'function':
        return this.add({ kind: 'function', routine: unit.routines[maker.index]!, context, mode: 'direct' });
      case 'class': {
        const symbol = unit.declaredAt(maker.at, maker.name);
        return symbol && isClass(symbol) ? addSymbol(this, symbol) : this.add(UNKNOWN);
      }
      case 'import': {
        const line = unit.lineOf(maker.at);
        const isLost = unit.file.blindSpots.some((spot) => spot.kind === 'unresolvedImport' && spot.line === line);
        if (unit.isLinkedAt(maker.at) || (isLost && !/^[\w@]/.test(maker.name))) return this.add(UNKNOWN);
        // An import that no manifest declares may be a package, or a module of the workspace under another name.
        if (isLost && !unit.library.knowsPackage(maker.name)) this.add(UNKNOWN);
        return this.add(outside(maker.name));
      }
      case 'text':
        return this.add({ kind: 'text', text: maker.text });
      case 'literal':
        return this.add({ kind: 'literal', valueRef });
      case 'derive': {
        // The first operand comes first, and a format's fixed start is made of word characters.
        const [first] = unit.makersOf(maker.to);
        const text =
          first?.kind === 'derive' ? unit.makersOf(first.from).find((each) => each.kind === 'text') : undefined;
        return this.add(text ? { kind: 'data', prefix: /^\w*/.exec(text.text)![0] } : DATA);
      }
      default:
        this.add(UNKNOWN);
    }
  }
}
