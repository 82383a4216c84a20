// Most channels keep what is particular to a row in its key, as JSON. This reads such rows for a join.
import { compareText } from '../../common/order';
import { withKey } from '../../frameworks/rows';
import type { JoinRow, RowRole } from '../../graph/rows';
import type { RowSet } from './row-set';

/** By file, and then as the file gave them. */
export function comparePlaces(a: JoinRow, b: JoinRow): number {
  return compareText(a.file, b.file) || a.position - b.position;
}

/** Gives the rows of a role, with their details and in the order of their places. */
export type DetailsReader<Details> = <Role extends keyof Details & RowRole>(role: Role) => (JoinRow & Details[Role])[];

/** `Details` says for each role what its keys hold. */
export function detailsReader<Details>(rows: RowSet): DetailsReader<Details> {
  return (role) =>
    rows
      .withRole(role)
      .sort(comparePlaces)
      .map((row) => withKey<Details[typeof role]>(row));
}
