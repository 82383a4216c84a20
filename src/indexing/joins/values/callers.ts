// Which calls may run a function. A call says what it runs, and a parameter needs to know the reverse.
import { append, remember } from '../../../common/collections';
import type { SymbolId } from '../../../graph/model';
import { lastNameOf, type Arguments, type Term } from '../../../graph/value-terms';
import { Cell, Input, type Solver } from './cells';
import type { Undo } from './program';
import { NONE } from './sets';
import type { Value } from './values';

export interface Call {
  callee(): Term;
  args(): Arguments;
}

/** A call that has at some time been found to run a function. After an edit, it may no longer do so. */
export interface Arrival {
  readonly call: Call;
  /** Its kind tells whether the first argument is the receiver. */
  readonly runner: Value;
  /** The functions that the call runs. There is no cell where those depend on no flows. */
  readonly runs: Cell<Value> | undefined;
}

interface Site {
  readonly call: Call;
  arrivals: Arrival[] | undefined;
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

  constructor(
    private readonly solver: Solver,
    private readonly dispatch: Dispatch,
  ) {}

  /** @param name The name of any function that it runs, if that is known. */
  add(call: Call, name: string | undefined): Undo {
    const site: Site = { call, arrivals: undefined, isRemoved: false };
    if (name === undefined || this.wanted.has(name)) this.start(site);
    else append(this.waiting, name, site);
    return () => {
      site.isRemoved = true;
      for (const arrival of site.arrivals ?? NONE) this.solver.remove(this.arrivalsAt(arrival.runner.id), arrival);
    };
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
    return !runs || (this.solver.read(runs).length > 0 && runs.has(runner));
  }

  private start(site: Site): void {
    const { dispatch } = this;
    const callee = site.call.callee();
    if (!dispatch.covers(callee)) return;
    if (dispatch.isFixed(callee)) {
      for (const runner of dispatch.runBy(callee)) this.arrive(site, runner, undefined);
      return;
    }
    let found: Set<Value> | undefined;
    const runs: Cell<Value> = new Cell(() => {
      const runners = site.isRemoved ? NONE : dispatch.runBy(callee);
      for (const runner of runners) {
        if (found?.has(runner)) continue;
        (found ??= new Set()).add(runner);
        this.arrive(site, runner, runs);
      }
      return runners;
    });
    this.solver.refresh(runs);
  }

  private arrive(site: Site, runner: Value, runs: Cell<Value> | undefined): void {
    const arrival = { call: site.call, runner, runs };
    (site.arrivals ??= []).push(arrival);
    this.solver.add(this.arrivalsAt(runner.id), arrival);
  }

  private arrivalsAt(id: SymbolId): Input<Arrival> {
    return remember(this.byFunction, id, () => new Input<Arrival>());
  }
}
