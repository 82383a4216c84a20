import { Flag, type Declaration } from '../../facts/facts';
import type { Inference } from './inference';
import { declarationsOf } from './names';
import { found, matchOf, type Resolution } from './resolution';

const ANY_MEMBER = Flag.Type | Flag.Value | Flag.Method;

/** What a text names by a path of members after a class. Whoever loads a class by name may construct it, so its constructors count. */
export function namedByMemberPath(
  classes: readonly Declaration[],
  path: readonly string[],
  constructorName: string,
  { members, hierarchy }: Inference,
): Resolution | undefined {
  const membersOf = (all: readonly Declaration[], name: string): readonly Declaration[] =>
    all
      .filter(({ kind }) => kind === 'class')
      .flatMap((type) => declarationsOf(members.lookUp(hierarchy.instanceOf(type), name, ANY_MEMBER).matches));
  const named = path.reduce(membersOf, classes);
  return named.length ? found(matchOf([...named, ...membersOf(named, constructorName)])) : undefined;
}
