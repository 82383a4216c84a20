// Routers that a function makes, mounts and returns.
//
//   function make() { const made = Router(); app.use('/api', made); return made; }
//   const users = make();
//
// `users` is a router of its own, in which `made` is mounted as its template (frameworks/routing/routers.ts). What the
// function does to `made` it does to each result, so `users` takes over the mount at `/api`.
import { groupBy } from '../../../common/collections';
import type { DetailedRow } from '../../../frameworks/rows';

type Mount = DetailedRow<'mounts'>;

/** Moves each mount that a function makes of the router that it returns to the variables that hold its results. */
export function withResultsMounted(mounts: readonly Mount[]): Mount[] {
  const byTemplate = groupBy(
    mounts.filter(({ isTemplate }) => isTemplate),
    ({ target }) => target,
  );
  return mounts.flatMap((mount) => {
    if (mount.isTemplate || mount.isOneResult || !byTemplate.has(mount.target)) return mount;
    // A result may be returned in its turn.
    const routers = new Set([mount.target]);
    for (const router of routers) for (const { owner } of byTemplate.get(router) ?? []) routers.add(owner);
    return [...routers].filter((router) => !byTemplate.has(router)).map((target) => ({ ...mount, target }));
  });
}
