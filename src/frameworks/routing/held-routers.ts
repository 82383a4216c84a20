// The routers that one file puts into places: parameters, fields and top-level variables (./typed-routers.ts).
//
// For `users.Register(api)` and for `s.router = api`, the parameter or field is mounted in `api` as another name for it. So what
// any file registers on the place is registered on the router, and neither file has to read the other's code. The parameter of
// an interface's method passes its router on to those of the methods that implement it.
import { Flag, type Call, type Declaration, type Expression, type Reference, type Write } from '../../facts/facts';
import { overriddenMembersOf } from '../../linker/edges/overrides';
import { declarationsOf } from '../../linker/inference/names';
import { isBuiltin, optionsOf } from '../../linker/inference/types';
import { parametersOf } from '../declarations';
import { NO_PREFIX } from '../keys';
import { lastNamesOf } from '../patterns';
import type { Mount } from '../rows';
import type { RowSite } from '../selectors';
import type { Routing } from './context';
import { hasOpenInterface } from './interfaces';
import type { Router } from './routers';
import { argumentsOf, type TypedRouters } from './typed-routers';

export class HeldRouters {
  /** The last names of the types that can hold a router. No other written type is traced. */
  private readonly typeNames: Set<string>;

  constructor(
    private readonly routing: Routing,
    private readonly typed: TypedRouters,
  ) {
    const { routerTypes, handlerTypes } = routing.reader.model.framework;
    const names = [routerTypes!, handlerTypes ?? []].flat().flatMap((pattern) => [...lastNamesOf(pattern)]);
    this.typeNames = new Set(names.map((name) => name.replace(/\W+$/, '')));
  }

  followCall(call: Call, site: Reference): void {
    const { reader, placement } = this.routing;
    if (!call.args.length && call.callee.kind !== 'member') return;
    for (const { declaration: callee } of reader.inference.calls.chosenFor(call)) {
      const takes = (parameter: Declaration): boolean =>
        this.mayHold(parameter) || hasOpenInterface(parameter, reader.inference);
      if (isBuiltin(callee) || !callee.signature?.parameters.some(takes)) continue;
      let isGiven = false;
      for (const [parameter, value] of argumentsOf(call, callee, reader)) {
        const isOutside = (): boolean => reader.inference.values.of(value).kind === 'outside';
        const routers = this.mayHold(parameter) || (takes(parameter) && isOutside()) ? this.typed.of(value) : [];
        if (!routers.length) continue;
        isGiven = true;
        const order = placement.orderAt({ call }, site);
        const isConditional = placement.isConditional({ call: { ...call, callee: value } }, site);
        this.hold(routers, parameter, site, { order, isConditional });
      }
      // The call may be a wrapper, whose result no rule is seen to take.
      for (const router of isGiven ? this.typed.of(call) : []) this.routing.addWrappers(router, site);
    }
  }

  /** Adds the rows that have no place in the order of the calls. */
  finish(): void {
    const { inference } = this.routing.reader;
    for (const write of inference.file.writes)
      for (const holder of this.targetsOf(write))
        if (holder.scope.kind !== 'local' && this.mayHold(holder)) this.hold(this.typed.of(write.value), holder, write);
    for (const symbol of inference.file.symbols) {
      for (const method of symbol.kind === 'method' ? symbol.declarations : []) {
        const parameters = parametersOf(method);
        if (!parameters.some((each) => this.mayHold(each))) continue;
        for (const { signature } of overriddenMembersOf(method, inference)) {
          // Either may declare its receiver, so they are paired from the end.
          parameters.forEach((parameter, index) => {
            const theirs = signature?.parameters.at(index - parameters.length);
            const place = theirs && this.typed.placeOf(theirs);
            if (place) this.hold([place], parameter, { from: symbol, at: symbol.at });
          });
        }
      }
    }
  }

  private targetsOf({ target }: Write): readonly Declaration[] {
    const { names, values } = this.routing.reader.inference;
    if (target.kind === 'name' || target.kind === 'member')
      return declarationsOf(names.resolve(target, Flag.Value).matches);
    if (target.kind !== 'item') return [];
    // A field that is given by its position.
    return optionsOf(values.of(target.of)).flatMap((type) => {
      const members = type.kind === 'instance' && !isBuiltin(type.shape) ? type.shape.members : undefined;
      return members ? names.declared(members, names.allNames(members)[target.position] ?? '') : [];
    });
  }

  private mayHold({ type }: Declaration): boolean {
    const named: Expression | undefined = type?.kind === 'applied' ? type.base : type;
    return !!named && 'name' in named && this.typeNames.has(named.name);
  }

  private hold(routers: readonly Router[], holder: Declaration, site: RowSite, more: Partial<Mount> = {}): void {
    const { routing } = this;
    const place = routers.length ? this.typed.placeOf(holder) : undefined;
    for (const router of place ? routers : []) {
      if (router.id === place!.id) continue;
      routing.describe(router, site);
      const details: Mount = { ...NO_PREFIX, ...more, isAlias: true, holds: router.place ? 'place' : 'router' };
      routing.writer.add('mounts', site, router.id, details, place!.id);
    }
  }
}
