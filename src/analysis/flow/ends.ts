import { UserError } from '../../common/errors';
import type { GraphNode } from '../../graph/graph';
import { resolveTarget } from '../targets/targets';
import type { Snapshot } from '../../indexing/snapshot';
import { IO_ENDS } from '../../facts/flow/io';
import { isSymbolId } from './program/library';

/** A source or a sink: some symbols, or a part of the outside world. */
export interface End {
  text: string;
  symbols: GraphNode[];
  io?: string;
  /** The one variable of `io:env` that is meant. */
  variable?: string;
}

export function resolveEnd(snapshot: Snapshot, role: 'source' | 'sink', text: string, cwd: string | undefined): End {
  if (!text.startsWith('io:')) return { text, symbols: resolveTarget(snapshot, text, cwd) };
  const variable = /^io:env:(.+)$/s.exec(text)?.[1];
  if (variable && role === 'sink') throw new UserError(`${text} can only be a source. As a sink, name io:env.`);
  if (variable) return { text, symbols: [], io: 'io:env', variable };
  const added = Object.keys(snapshot.settings.flow[role === 'source' ? 'sources' : 'sinks']);
  const known = new Set([...IO_ENDS.map(({ name }) => name), ...added]);
  if (!known.has(text)) throw new UserError(`There is no ${role} ${text}. Name one of ${[...known].join(', ')}.`);
  return { text, symbols: [], io: text };
}

/** Rejects settings that name a missing symbol. A renamed source or sink would otherwise give a false NO_FLOW. */
export function checkSettings({ settings, graph }: Snapshot): void {
  const { sources, sinks, sanitizers } = settings.flow;
  const entries = [...Object.values(sources), ...Object.values(sinks), sanitizers].flat();
  const missing = entries.find((entry) => isSymbolId(entry) && !graph.node(entry));
  if (missing) throw new UserError(`"flow" in .blast-radius.json names ${missing}, and there is no such symbol.`);
}
