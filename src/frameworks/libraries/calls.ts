// Finds the rules that a call triggers: those of its receiver's type, of the value that is called, or of its API path.
import type { Call, Name, Scope } from '../../facts/facts';
import { isVague, optionsOf, type Type } from '../../linker/inference/types';
import { originalName } from './compiled';
import type { Site } from './results';
import type { Effects } from './schema';
import type { LibraryValues } from './values';

export interface CallMatch {
  effects: Effects;
  site: Site;
}

const NO_MATCHES: readonly CallMatch[] = [];

/** One match for each type that the receiver may have, if that type has the method. */
export function matchMethod(call: Call, values: LibraryValues): readonly CallMatch[] {
  const { callee } = call;
  if (callee.kind === 'name' && values.library.methodNames.has(callee.name))
    return matchOwnMethod(call, callee, values);
  if (callee.kind !== 'member' || !values.library.methodNames.has(callee.name)) return NO_MATCHES;
  const known = values.inference.values.of(callee.object);
  const mayGuess = isVague(known) && values.library.distinctiveNames.has(callee.name);
  return optionsOf((mayGuess && values.hook.guess?.(callee.object)) || known).flatMap((receiver) => {
    const value = values.valueOf(receiver);
    const effects = value?.type.methods.get(callee.name);
    return effects ? { effects, site: { call, receiver, value } } : [];
  });
}

/** Where a class's body calls its members by their bare names, it calls those of its outside base so too. */
function matchOwnMethod(call: Call, { name, scope: innermost }: Name, values: LibraryValues): readonly CallMatch[] {
  const { rules, hierarchy } = values.inference;
  let scope: Scope | undefined = rules.members.hasImplicitReceiver ? innermost : undefined;
  while (scope && scope.kind !== 'members') scope = scope.parent;
  const receiver = scope?.owner && hierarchy.instanceOf(scope.owner);
  const value = receiver && values.valueOf(receiver);
  const effects = value?.type.methods.get(name);
  return effects ? [{ effects, site: { call, receiver, value } }] : NO_MATCHES;
}

export function matchCalledValue(call: Call, callee: Type, values: LibraryValues): readonly CallMatch[] {
  const value = callee.kind === 'class' || callee.kind === 'outside' ? values.valueOf(callee) : undefined;
  const effects = value?.type.rules.called;
  return effects ? [{ effects, site: { call, receiver: callee, value } }] : NO_MATCHES;
}

export function matchFunction(call: Call, values: LibraryValues): readonly CallMatch[] {
  const { callee } = call;
  const candidates = values.library.calls.get(originalName(callee));
  if (!candidates) return NO_MATCHES;
  const traced = values.paths.ofCallee(call);
  const isMember = callee.kind === 'member';
  const isGuess = isMember && !traced.length && !values.inference.calls.resolveCallee(call).matches.length;
  const paths = isGuess ? [`?.${callee.name}`] : traced;
  return candidates
    .filter(({ matches }) => paths.some(matches))
    .map(({ rule }) => {
      const receiver =
        isMember && callee.object.kind !== 'module' ? values.inference.values.of(callee.object) : undefined;
      return { effects: rule, site: { call, receiver, isGuess } };
    });
}
