// The routes of handlers that implement an interface which the build generates from an OpenAPI document.
//
// That interface bears the routes, and is not in the workspace. So documents/openapi gives each such handler a row with the
// path of its operation, whose owner is the handler's class and whose holder is the operation.
import { HOLE } from '../../../frameworks/keys';
import { OPERATIONS, type DetailedRow } from '../../../frameworks/rows';
import type { Route } from './route-list';

type Serve = DetailedRow<'serves'>;

export const isImplementation = ({ framework }: Serve): boolean => framework === OPERATIONS;

/**
 * The generator may have put a prefix on the interface. So a path is whole only where the prefixes of the class lead to one
 * that the document gives too. A handler that has a route of its own gets none here.
 */
export function implementedRoutes(
  rows: readonly Serve[],
  operations: readonly DetailedRow<'declares'>[],
  written: readonly Route[],
  routesOf: (row: Serve) => Route[],
): Route[] {
  const handlers = new Set(written.map(({ entry }) => entry.handler));
  const operationsById = new Map(operations.map((operation) => [operation.from, operation]));
  return rows.flatMap((row) => {
    const operation = operationsById.get(row.holders![0]!);
    if (!operation || handlers.has(row.target)) return [];
    const wholes = operation.bases.map((base) => `${base}/${operation.path}`.replace(/\/+/g, '/'));
    const agreed = routesOf(row).filter(({ entry }) => wholes.includes(entry.key));
    return agreed.length ? agreed : routesOf({ ...row, owner: OPERATIONS, keys: [HOLE + operation.path] });
  });
}
