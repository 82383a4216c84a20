// Which calls may run a function. A call says what it runs, and a parameter needs to know the reverse.
import { append } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import { lastNameOf, type Term } from '../../../graph/value-terms';
import { Cell, Input, type Solver } from './cells';
import type { ValueRow } from './rows';
import { markAll, NONE, withItem } from './sets';
import type { Value } from './values';

/** A call that has at some time been found to run a function. After an edit, it may no longer do so. */
export interface Arrival {
  readonly call: ValueRow;
  /** Its kind tells whether the first argument is the receiver. */
  readonly runner: Value;
  /** The functions that the call runs. There is no cell where those depend on no flows. */
  readonly runs: Cell<Value> | undefined;
}

/** A call as one set of flows knows it. */
export interface Site {
  readonly call: ValueRow;
  arrivals: readonly Arrival[];
  isRemoved: boolean;
}

export interface Dispatch {
  /** Whether this set of flows decides what the callee runs. */
  covers(callee: Term): boolean;
  /** Whether `runBy` reads no cell for this callee. */
  isFixed(callee: Term): boolean;
  /** Gives the functions that a callee runs. It must not read a cell that has overflowed. */
  runBy(callee: Term): readonly Value[];
}

export class Callers {
  private readonly byFunction = new Map<SymbolId, Input<Arrival>>();
  /** By name, the calls that are not looked at until the callers of a function with that name are asked for. */
  private readonly waiting = new Map<string, Site[]>();
  private readonly wanted = new Set<string>();
  /** By class, the calls that run what it has and depend on no flows. No cell notices when the class changes. */
  private readonly fixedByClass = new Map<SymbolId, Site[]>();

  constructor(
    private readonly solver: Solver,
    private readonly dispatch: Dispatch,
  ) {}

  /** @param name The name of any function that it runs, if that is known. */
  add(call: ValueRow, name: string | undefined): Site {
    const site: Site = { call, arrivals: NONE, isRemoved: false };
    if (name === undefined || this.wanted.has(name)) this.start(site);
    else append(this.waiting, name, site);
    return site;
  }

  remove(site: Site): void {
    site.isRemoved = true;
    for (const arrival of site.arrivals) this.solver.remove(this.arrivalsAt(arrival.runner.id), arrival);
  }

  /** Finds again what the calls run that name this class. Not while solving. */
  noteClassChange(id: SymbolId): void {
    for (const site of this.fixedByClass.get(id) ?? NONE) {
      if (site.isRemoved) continue;
      const runners = new Set(this.dispatch.runBy(site.call.term()));
      const { arrivals } = site;
      site.arrivals = NONE;
      for (const arrival of arrivals) {
        if (runners.delete(arrival.runner)) site.arrivals = withItem(site.arrivals, arrival);
        else this.solver.remove(this.arrivalsAt(arrival.runner.id), arrival);
      }
      for (const runner of runners) this.arrive(site, runner, undefined);
    }
  }

  /** For `Solver.watch`. Each is to be checked with `holds`. */
  of(id: SymbolId): Input<Arrival> {
    const name = lastNameOf(id);
    this.wanted.add(name);
    const sites = this.waiting.get(name) ?? NONE;
    this.waiting.delete(name);
    for (const site of sites) if (!site.isRemoved) this.start(site);
    return this.arrivalsAt(id);
  }

  holds({ runs, runner }: Arrival): boolean {
    return !runs || this.solver.read(runs).includes(runner);
  }

  private start(site: Site): void {
    const { dispatch } = this;
    const callee = site.call.term();
    if (!dispatch.covers(callee)) return;
    if (dispatch.isFixed(callee)) {
      const owner = classNamedBy(callee);
      if (owner !== undefined) append(this.fixedByClass, owner, site);
      for (const runner of dispatch.runBy(callee)) this.arrive(site, runner, undefined);
      return;
    }
    const runs: Cell<Value> = new Cell(() => {
      const runners = site.isRemoved ? NONE : dispatch.runBy(callee);
      const found = markAll(site.arrivals.map(({ runner }) => runner));
      for (const runner of runners) {
        if (runner.mark === found) continue;
        runner.mark = found;
        this.arrive(site, runner, runs);
      }
      return runners;
    });
    this.solver.refresh(runs);
  }

  private arrive(site: Site, runner: Value, runs: Cell<Value> | undefined): void {
    const arrival = { call: site.call, runner, runs };
    site.arrivals = withItem(site.arrivals, arrival);
    this.solver.add(this.arrivalsAt(runner.id), arrival);
  }

  private arrivalsAt(id: SymbolId): Input<Arrival> {
    let arrivals = this.byFunction.get(id);
    if (!arrivals) this.byFunction.set(id, (arrivals = new Input()));
    return arrivals;
  }
}

function classNamedBy(callee: Term): SymbolId | undefined {
  if (callee[0] === 'member') return classNamedBy(callee[1]);
  return callee[0] === 'class' || callee[0] === 'instance' || callee[0] === 'super' ? callee[1] : undefined;
}
