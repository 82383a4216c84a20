import { remember } from '../../../../common/collections';
import { isMember } from '../../../symbols/symbols';
import type { Call } from '../../../../facts/flow/ir';
import type { Routine, Unit } from '../../program/unit';
import { modeOf } from '../calls/exits';
import type { Search } from '../search';
import { contextIn, type Caller, type Context } from '../state';

type CallSite = Omit<Caller, 'state' | 'resume'>;

/** If a function has more callers than this, the origins of its parameters are unknown. */
export const MAX_CALLERS = 24;

export interface KnownCallers {
  callers: readonly CallSite[];
  isComplete: boolean;
}

/** The calls of a function that can be found from where it is named. */
export function knownCallers(search: Search, routine: Routine, context: Context): KnownCallers {
  const outer = contextIn(context, routine.parent);
  if (outer !== search.root) return findCallers(search, routine, outer);
  return remember(search.knownCallers, routine, () => findCallers(search, routine, outer));
}

/** The same without a limit on their number, for a question that is asked of few functions. */
export function allKnownCallers(search: Search, routine: Routine): KnownCallers {
  return findCallers(search, routine, contextIn(search.root, routine.parent), Infinity);
}

function findCallers(search: Search, routine: Routine, outer: Context, maxCallers = MAX_CALLERS): KnownCallers {
  const { program, root } = search;
  const callers: CallSite[] = [];
  let isComplete = routine.decorated === undefined;
  const follow = (unit: Unit, start: number, context: Context): void => {
    if (search.isInTest(unit.ownerOf(start))) return;
    const values = new Set([start]);
    for (const value of values) {
      for (const user of unit.usersOf(value)) {
        if (user.kind === 'call' && user.form === 'patch') continue;
        if (user.kind === 'copy') values.add(user.to);
        else if (user.kind === 'call' && user.callee === value)
          callers.push({ unit, call: user, context, mode: modeOf(unit, user, routine) });
        else if (user.kind === 'call' && isOutsideCall(search, unit, user))
          callers.push({ unit, call: user, context, mode: 'callback' });
        else if (user.kind !== 'define') isComplete = false;
      }
    }
  };
  follow(routine.unit, routine.value, outer);
  if (routine.symbol) {
    const symbols = program.relatives.aliasesOf(routine.symbol);
    if (symbols.reduce((count, { incomingCount }) => count + incomingCount, 0) > maxCallers)
      return { callers, isComplete: false };
    if (program.graph.unresolvedNamed(routine.name).length) isComplete = false;
    for (const [unit, offsets] of program.sitesOf(routine.symbol)) {
      for (const read of offsets.flatMap((at) => unit.operationsAt(at)))
        if (read.kind === 'load' || (read.kind === 'name' && (read.isOuter || isMember(routine.symbol))))
          follow(unit, read.to, root);
    }
  }
  return { callers, isComplete: isComplete && callers.length > 0 };
}

function isOutsideCall({ program }: Search, unit: Unit, { at, name }: Call): boolean {
  return name !== '' && !unit.isLinkedAt(at) && program.meanings.isOutside(unit.path, at);
}
