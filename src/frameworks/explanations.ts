// What a rule explains without saying so. linker/edges/explained.ts checks these claims.
import { Explained, REGISTRATION } from '../graph/explained';
import type { Channel, Row } from '../graph/rows';
import type { Serve } from './rows';

/** The channels on which each `serves` row is an entry point. */
const ENTRY_CHANNELS: readonly Channel[] = ['http', 'event', 'queue', 'command'];

/** The call or annotation that registers an entry point explains why outside code has what that entry point runs. */
export function claimsOfEntries(rows: readonly Row[]): Row[] {
  return rows.flatMap((row) => {
    if (row.role !== 'serves' || !ENTRY_CHANNELS.includes(row.channel)) return [];
    const { runs = [], handlerClass, isInline, ifBound } = JSON.parse(row.key) as Partial<Serve>;
    // Only the join can tell whether such a row is an entry point.
    if (ifBound) return [];
    const ids = [...(isInline ? [] : [row.target]), ...runs, ...(handlerClass ? [handlerClass] : [])];
    const claim = { role: 'explains', key: Explained.AtSite, target: '', targetKey: REGISTRATION } as const;
    return ids.map((owner) => ({ ...row, ...claim, owner }));
  });
}
