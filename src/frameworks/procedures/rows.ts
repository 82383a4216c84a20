// The rows of the channel `rpc`. The `key` column holds the rest of a row as JSON.
//
//   role      code                           owner       target       key
//   serves    router({ get: getRoute })      the router  getRoute     Procedure
//   mounts    router({ user: userRouter })   the router  userRouter   Member
//   requests  client.user.get.query()        the router               Use
//
// A request whose router could not be traced has no owner, and may be for any router.
import type { SymbolId } from '../../graph/model';

export interface Member {
  /** The names that lead to it from the owner. There are none for a router that is merged. */
  names: string[];
  /** The variables that hold a record on the way. */
  holders: SymbolId[];
}

export interface Procedure extends Member {
  /** What kind of procedure it is, in upper case, or `ANY`. */
  method: string;
  /** As in `Serve`. */
  isInline?: true;
  runs: SymbolId[];
}

export interface Use {
  /** The members that are read of the client, one after the other. `HOLE` is a computed name. */
  names: string[];
  /** How many of the first names may belong to the client itself, as `client` does in `utils.client.user.get`. */
  leading: number;
  /**
   * - `remote`: it goes over the network.
   * - `local`: it runs the procedure in the same process.
   * - `type`: it takes the procedure's type.
   * - `whole`: it is given the router, and may do anything with any procedure.
   */
  how: 'remote' | 'local' | 'type' | 'whole';
}

export interface ProcedureDetails {
  serves: Procedure;
  mounts: Member;
  requests: Use;
}
