// What a function hands back to a call.
import { INERT, type Call } from '../../../../facts/flow/ir';
import type { Port, Routine, Unit } from '../../program/unit';
import { bindingsOf, intoArgument, receiverOf, type Mode } from './binding';
import type { Path } from '../paths';
import type { Search } from '../search';
import type { State } from '../state';

/** A method that is read from its class takes its receiver as the first argument. */
export function modeOf(unit: Unit, call: Call, routine: Routine): Mode {
  if (passesReceiver(unit, routine)) return 'shifted';
  return routine.hasExplicitSelf && call.name === routine.name && unit.namesClass(call.receiver) ? 'shifted' : 'direct';
}

/** To another language, an extension is a function whose first argument is the receiver. */
export const passesReceiver = (caller: Unit, { hasExplicitSelf, unit }: Routine): boolean =>
  hasExplicitSelf === true && caller.library !== unit.library;

export function constructs(call: Call, { symbol, name }: Routine): boolean {
  return call.form === 'new' || (symbol?.symbol.kind === 'constructor' && call.form !== 'super' && call.name !== name);
}

/** Continues in the caller with what a function handed back through a port. `from` is a state in the caller. */
export function resumeCall(search: Search, from: State, call: Call, mode: Mode, port: Port, path: Path): void {
  const { routine } = port;
  const name = routine.label;
  switch (port.kind) {
    case 'result':
      return void search.go(search.step(from, call.at, `comes back from ${name}`), call.to, path);
    case 'raises':
      return void search.go(
        search.step(from, call.at, `is thrown out of ${name}`),
        routine.isDeferred ? call.to : call.handler,
        path,
      );
    case 'receiver':
      if (
        !call.form &&
        call.name &&
        call.receiver === INERT &&
        mode === 'direct' &&
        routine.symbol?.symbol.kind === 'function'
      )
        search.gapAt(
          from,
          'reflection',
          call.at,
          `${name} is called without an object, so its \`this\` may be the global one`,
        );
      if (constructs(call, routine)) search.go(search.step(from, call.at, 'is in the new object'), call.to, path);
      else
        search.go(search.step(from, call.at, `is left in the object by ${name}`), receiverOf(call, mode), path, true);
      return;
    case 'argument':
      for (const binding of bindingsOf(call, mode, routine)) {
        const inArgument = binding.index === port.index && intoArgument(search.paths, binding, path);
        if (inArgument)
          search.go(
            search.step(from, call.at, `is left in an argument by ${name}`),
            binding.argument.value,
            inArgument,
            true,
          );
      }
  }
}
