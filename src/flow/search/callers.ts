import { isMember } from '../../impact/symbols';
import type { Call } from '../form';
import type { Routine, Unit } from '../program/unit';
import { modeOf } from './exits';
import type { Search } from './search';
import { contextIn, type Caller, type Context } from './state';

type CallSite = Omit<Caller, 'state' | 'resume'>;

/** Past this many, what a parameter holds is unknown. */
const MAX_CALLERS = 24;

/** The calls of a function that can be found from where it is named. */
export function knownCallers(
  search: Search,
  routine: Routine,
  context: Context,
): { callers: CallSite[]; isComplete: boolean } {
  const { program, root } = search;
  const callers: CallSite[] = [];
  let isComplete = routine.decorated === undefined;
  const follow = (unit: Unit, start: number, context: Context): void => {
    const values = new Set([start]);
    for (const value of values) {
      for (const user of unit.usersOf(value)) {
        if (user.kind === 'copy') values.add(user.to);
        else if (user.kind === 'call' && user.callee === value)
          callers.push({ unit, call: user, context, mode: modeOf(unit, user, routine) });
        else if (user.kind === 'call' && isOutsideCall(search, unit, user))
          callers.push({ unit, call: user, context, mode: 'callback' });
        else if (user.kind !== 'define') isComplete = false;
      }
    }
  };
  follow(routine.unit, routine.value, contextIn(context, routine.parent));
  if (routine.symbol) {
    const symbols = program.relatives.aliasesOf(routine.symbol);
    if (symbols.flatMap(({ incoming }) => incoming).length > MAX_CALLERS) return { callers, isComplete: false };
    if (program.graph.unresolvedNamed(routine.name).length) isComplete = false;
    for (const [unit, offsets] of program.sitesOf(symbols)) {
      for (const read of offsets.flatMap((at) => unit.operationsAt(at)))
        if (read.kind === 'load' || (read.kind === 'name' && (read.isOuter || isMember(routine.symbol))))
          follow(unit, read.to, root);
    }
  }
  return { callers, isComplete: isComplete && callers.length > 0 };
}

function isOutsideCall({ program }: Search, unit: Unit, { at, name }: Call): boolean {
  return name !== '' && !unit.linksAt(at).length && program.meanings.isOutside(unit.path, at);
}
