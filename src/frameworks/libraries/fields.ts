// What a name in a query means: a field of the class that is queried, or a symbol by its dotted path.
import { Flag, type Declaration } from '../../facts/facts';
import { nodeOf } from '../../linker/edges/edge-list';
import type { Inference } from '../../linker/inference/inference';
import { declarationsOf } from '../../linker/inference/names';
import { matchOf, type Match } from '../../linker/inference/resolution';
import { isBuiltin, optionsOf, union, type InstanceType, type Type } from '../../linker/inference/types';
import type { NamedUse } from '../../linker/libraries';
import type { LibraryValues } from './values';

export interface Meaning extends Pick<NamedUse, 'holder' | 'declarations' | 'module' | 'outcome'> {
  /** The class that the field holds, or holds many of. */
  related?: Type;
}

/** Undefined if `holder` is no class or module of the workspace. */
export function fieldOf(holder: Type, name: string, anyMember: boolean, values: LibraryValues): Meaning | undefined {
  const { inference } = values;
  const matches: Match[] = [];
  const ids: string[] = [];
  let [isKnown, isMissing] = [true, true];
  for (const option of optionsOf(holder)) {
    const instance = values.classIn(option);
    const id = instance ? nodeOf(instance.shape)?.id : option.kind === 'module' ? option.file?.path : undefined;
    if (id === undefined) {
      isKnown = false;
      continue;
    }
    ids.push(id);
    if (instance) matches.push(...inClass(instance, name, anyMember, values));
    else matches.push(...inference.members.lookUp(option, name, Flag.Value).matches);
    isMissing &&= instance !== undefined && values.addsNoField(instance, name);
  }
  if (!ids.length) return undefined;
  const declarations = declarationsOf(matches);
  const outcome = declarations.length ? (isKnown ? 'exact' : 'likely') : isKnown && isMissing ? 'missing' : 'unknown';
  const related = matches.flatMap((match) => classesHeldBy(inference.values.ofMatch(match), values));
  return { holder: ids[0]!, declarations, outcome, related: related.length ? union(related) : undefined };
}

/** A variable that a method assigns is no field of a table, and it does not hide the one that a base declares. */
function inClass(instance: InstanceType, name: string, anyMember: boolean, values: LibraryValues): readonly Match[] {
  const { hierarchy, members } = values.inference;
  const counts = ({ kind, flags }: Declaration): boolean =>
    !(flags & Flag.Assigned) && (kind === 'variable' || (anyMember && kind === 'function'));
  for (const ancestor of hierarchy.ancestorsOf(instance)) {
    if (ancestor.kind !== 'instance' || isBuiltin(ancestor.shape)) continue;
    const own = members.own(ancestor.shape, name, Flag.Value, 'both').filter(counts);
    if (own.length) return [matchOf(own, ancestor.args, instance)];
  }
  const added = values.hook.field?.(instance, name);
  return (added ?? (anyMember ? members.lookUp(instance, name, Flag.Value) : undefined))?.matches ?? [];
}

function classesHeldBy(type: Type, values: LibraryValues, depth = 0): Type[] {
  return optionsOf(type).flatMap((option) => {
    const value = values.valueOf(option);
    if (value) return values.subjectOf(value) ?? [];
    if (values.classIn(option)) return option;
    // A list or a promise of the prelude.
    const isContainer = option.kind === 'instance' && option.args.size === 1 && depth < 2;
    return isContainer ? classesHeldBy([...option.args.values()][0]!, values, depth + 1) : [];
  });
}

/** What the last name of a dotted path means. Undefined unless the path starts with a module of the workspace. */
export function dottedPathOf(text: string, inference: Inference): Meaning | undefined {
  const { names, members, values, file } = inference;
  const [first, ...rest] = text.split('.');
  if (!first || !rest.length || !/^[\p{L}\p{N}_.]+$/u.test(text)) return undefined;
  let holder = names.module(first, file);
  if (holder.kind !== 'module' || holder.key.startsWith('<')) return undefined;
  let declarations: readonly Declaration[] = [];
  for (const name of rest) {
    const found = members.lookUp(holder, name, Flag.Value | Flag.Type);
    if (!found.matches.length) {
      const isMissing = found.rest === 'absent' && holder.kind === 'module';
      return { holder: first, declarations: [], outcome: isMissing ? 'missing' : 'unknown' };
    }
    holder = values.ofResolution(found);
    declarations = declarationsOf(found.matches);
  }
  return {
    holder: first,
    declarations,
    outcome: 'exact',
    module: holder.kind === 'module' ? (holder.file?.path ?? holder.key) : undefined,
  };
}
