// An exported page has no engine, so it carries the answers to every question that its controls can ask.
import type { Direction, Impact } from '../analysis/impact/model';
import type { Place } from '../graph/model';
import type { PanelWalk } from './protocol';

export const RECORDING_ELEMENT_ID = 'recording';

export interface RecordedOrigin {
  title: string;
  targets: string[];
  /** By depth, from 1. The last one stands for every greater depth. */
  answers: Record<Direction, Packed[]>;
}

export interface Recording {
  walk: PanelWalk;
  origins: RecordedOrigin[];
  /** The entries of the answers' lists. Most are the same at many depths, and are stored once. */
  pool: unknown[];
  /** The source lines that the page can show, by `lineKey`. */
  lines: Record<string, string>;
}

/** An impact with each list replaced by positions in the pool. */
export type Packed = Record<string, unknown>;

export function lineKey({ file, line }: Place): string {
  return `${file}:${line}`;
}

export function packer(pool: unknown[]): (impact: Impact) => Packed {
  const positions = new Map<string, number>();
  const store = (entry: unknown): number => {
    const text = JSON.stringify(entry);
    if (!positions.has(text)) positions.set(text, pool.push(entry) - 1);
    return positions.get(text)!;
  };
  return (impact) => mapLists({ ...impact }, store);
}

export function unpack(packed: Packed, pool: readonly unknown[]): Impact {
  return mapLists(packed, (position) => pool[position as number]) as unknown as Impact;
}

function mapLists(record: Packed, map: (entry: unknown) => unknown): Packed {
  return Object.fromEntries(
    Object.entries(record).map(([name, value]) => [name, Array.isArray(value) ? value.map(map) : value]),
  );
}
