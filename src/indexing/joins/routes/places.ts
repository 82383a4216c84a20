// Mounts whose child is a *place*: a parameter or a field that holds a router (frameworks/routing/typed-routers.ts).
//
// A place is mounted in each router that it holds, so routes that are registered on it need nothing more. But
// `outer.Mount("/api", s.router)` mounts what the field holds, and here it becomes a mount of each such router.
import { groupBy } from '../../../common/collections';
import type { DetailedRow } from '../../../frameworks/rows';
import { comparePlaces } from '../row-details';

type Mount = DetailedRow<'mounts'>;

export function mountsOfRouters(all: readonly Mount[]): Mount[] {
  const fillers = groupBy(
    all.filter(({ holds }) => holds),
    ({ target }) => target,
  );
  return withTemplatesOnce(all).flatMap((mount) => {
    if (!mount.ofPlace) return mount;
    const mounts: Mount[] = [];
    let isUntraced = false;
    const places = new Set([mount.target]);
    for (const place of places) {
      isUntraced ||= !fillers.has(place);
      for (const filler of fillers.get(place) ?? []) {
        if (filler.holds === 'place') places.add(filler.owner);
        else mounts.push({ ...mount, target: filler.owner });
      }
    }
    const { untracedIn } = mount.ofPlace;
    return isUntraced && untracedIn ? [...mounts, { ...mount, target: '', untracedIn }] : mounts;
  });
}

/** Each file that uses the result of a function says that the function's router is mounted in it. */
function withTemplatesOnce(all: readonly Mount[]): Mount[] {
  const templates = all.filter(({ isTemplate }) => isTemplate).sort((a, b) => comparePlaces(b, a));
  const first = new Map(templates.map((mount) => [`${mount.owner}\n${mount.target}`, mount]));
  return [...all.filter(({ isTemplate }) => !isTemplate), ...first.values()];
}
