import { append, groupBy } from '../../../../common/collections';
import { INERT, type Call, type Operation, type Value } from '../../../../facts/flow/ir';
import { isClass } from '../../program/relatives';
import type { Unit } from '../../program/unit';
import { outsideCallOf } from '../calls/outside-call';
import type { Search } from '../search';
import { contextIn, type Context, type ValueInContext } from '../state';
import { addCallees, addParameter, addResult } from './of-calls';
import { addLoad, addName, addSymbol } from './of-names';
import { DATA, outside, isSame, namesOf, TOO_MANY, UNKNOWN, type Origin, type OriginOf } from './origins';

/** Past any of these, the origin is unknown. */
const MAX_VALUES = 250;
const MAX_NESTING = 12;
/** Up to this many are simply looked through. */
const FEW_PLACES = 32;

/**
 * Follows values backward, to find what the linker cannot: the function that a parameter or variable holds, the text
 * of a key, the name of something imported. Every name that the linker did bind is taken from the graph.
 * A trace gathers the origins of one value. Where those depend on another's, as a member's do on its object's, an
 * inner trace finds them first.
 */
export class Trace {
  private readonly origins: Origin[] = [];
  /** All that were met, of which the first `done` have been looked at. */
  private readonly places: ValueInContext[] = [];
  /** The same, once there are many. */
  private byValue: Map<number, ValueInContext[]> | undefined;
  private done = 0;
  private readonly budget: { values: number };
  private readonly nesting: number;

  constructor(
    readonly search: Search,
    /** Without it, the trace stays out of callers and callees, and so needs few other files. */
    readonly isDeep: boolean,
    /** Gives the origins of values in the root, which many traces from other contexts come to. */
    private readonly inRoot: ((place: ValueInContext) => readonly Origin[]) | undefined,
    private readonly outer?: Trace,
  ) {
    this.budget = outer?.isDeep === isDeep ? outer.budget : { values: MAX_VALUES };
    this.nesting = outer?.isDeep === isDeep ? outer.nesting + 1 : 0;
  }

  /** How many values it has looked at, with its inner traces. */
  get cost(): number {
    return MAX_VALUES - this.budget.values;
  }

  add(origin: Origin): void {
    for (const known of this.origins) if (isSame(known, origin)) return;
    this.origins.push(origin);
  }

  /** The origins of this value are among those sought. */
  follow(unit: Unit, value: Value, around: Context): void {
    if (value === INERT) return this.add(DATA);
    if (this.places.length - this.done > this.budget.values) return this.add(TOO_MANY);
    const context = contextIn(around, unit.ownerOf(value));
    const { places } = this;
    const key = unit.base + value;
    if (places.length > FEW_PLACES) this.byValue ??= groupBy(places, (place) => place.unit.base + place.value);
    for (const place of this.byValue ? (this.byValue.get(key) ?? []) : places)
      if (place.value === value && place.unit === unit && place.context === context) return;
    const place = { unit, value, context };
    places.push(place);
    if (this.byValue) append(this.byValue, key, place);
  }

  finish(): Origin[] {
    while (this.done < this.places.length) {
      const place = this.places[this.done++]!;
      if (this.isInHand(place)) continue;
      if (this.nesting >= MAX_NESTING || this.budget.values-- <= 0) {
        this.add(TOO_MANY);
        break;
      }
      if (this.inRoot && place.context === this.search.root) for (const origin of this.inRoot(place)) this.add(origin);
      else this.lookAt(place);
    }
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

  /** As against one that a collection or a promise gives to a callback, which may be anything. */
  isFromLibrary({ unit, call, context }: OriginOf<'supplied'>): boolean {
    return !outsideCallOf(unit, call, namesOf(this.calleesOf(unit, call, context))).behaviour;
  }

  /** A value that is made from itself gains nothing by that. */
  private isInHand({ unit, value, context }: ValueInContext): boolean {
    for (let trace = this.outer; trace?.isDeep === this.isDeep; trace = trace.outer) {
      const place = trace.done ? trace.places[trace.done - 1]! : undefined;
      if (place?.value === value && place.unit === unit && place.context === context) return true;
    }
    return false;
  }

  private lookAt(place: ValueInContext): void {
    const { unit, value, context } = place;
    const makers = unit.makersOf(value);
    for (const maker of makers) if (maker.kind === 'name' && addName(this, unit, maker) && maker.isOuter) return;
    for (const maker of makers) this.addMadeBy(maker, place);
    const port = unit.portOf(value);
    if (port?.kind === 'argument') {
      addParameter(this, port, context);
    } else if (port?.kind === 'receiver') {
      const type = port.routine.symbol?.parent;
      this.add(type && isClass(type) ? { kind: 'instance', symbol: type } : UNKNOWN);
    }
  }

  private addMadeBy(maker: Operation, place: ValueInContext): void {
    const { unit, context } = place;
    switch (maker.kind) {
      case 'copy':
      case 'await':
      case 'return':
        return this.follow(unit, maker.from, context);
      case 'name':
      case 'absorb':
        return;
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
        return this.add({ kind: 'literal', place });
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
