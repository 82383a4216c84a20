// The fields that rows have where routers have written types.
import type { Origin } from '../rows';

declare module '../rows' {
  interface OwnPrefix {
    /** These two are as in the action `creates`. */
    readsWholePath?: true;
    removesPrefix?: true;
  }
  interface Mount {
    /** The child is a parameter or a field, which holds the owner. The owner is a router, or another such place. */
    holds?: 'router' | 'place';
    /** The child is such a place, and stands for the routers that it holds. */
    ofPlace?: { untracedIn?: Origin };
    /** As in the action `mounts`. */
    passesWholePath?: true;
  }
  interface Wrap {
    /** As in the action `wraps`. */
    isAfterRoutes?: true;
  }
}
