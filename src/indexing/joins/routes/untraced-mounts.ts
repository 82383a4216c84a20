// What follows from a mount whose child could not be traced, as in `app.use(prefix, routers[name])`.
//
// The child may be any router of that framework. So each of the framework's routes may have one more path, and an
// application that nothing is seen to mount may not be at the root.
import { groupBy } from '../../../common/collections';
import type { DetailedRow } from '../../../frameworks/rows';
import { comparePlaces } from '../row-details';

type Mount = DetailedRow<'mounts'>;
type Root = DetailedRow<'roots'>;

/** The roots, without the applications that an untraced mount of their project may put below a prefix. */
export function certainRoots(roots: readonly Root[], mounts: readonly Mount[]): Root[] {
  const byChild = groupBy(mounts, ({ target }) => target);
  const doubted = new Set<string>();
  for (const mount of mounts) {
    const { untracedIn, owner, keys } = mount;
    if (!untracedIn) continue;
    const near = roots.filter(
      ({ assumedIn }) => assumedIn?.framework === untracedIn.framework && assumedIn.project === untracedIn.project,
    );
    const applications = new Set(near.map((root) => root.owner));
    // A project's only application is the one that its mounts lead up to.
    if (applications.size < 2) continue;
    const addsNoPrefix = applications.has(owner) && !byChild.has(owner) && keys.every((key) => key === '');
    if (addsNoPrefix) continue;
    const above = new Set([owner]);
    for (const each of above) for (const parent of byChild.get(each) ?? []) above.add(parent.owner);
    for (const application of applications) if (!above.has(application)) doubted.add(application);
  }
  return roots.filter(({ owner }) => !doubted.has(owner));
}

/** By framework, the first of its untraced mounts. */
export function firstUntraced(mounts: readonly Mount[]): Map<string, Mount> {
  const sorted = [...mounts].sort((a, b) => comparePlaces(b, a));
  return new Map(sorted.flatMap((mount) => (mount.untracedIn ? [[mount.untracedIn.framework, mount]] : [])));
}
