import type { Graph } from '../../graph/graph';
import { perGraph } from '../../graph/per-graph';
import type { Entry } from '../impact/model';
import { allEntries, describeEntries } from './all';

const described = perGraph((graph) => describeEntries(graph, allEntries(graph)));

/** The entry points whose label has every word of the text, the shortest first. An empty text matches none. */
export function entriesMatching(graph: Graph, text: string, limit: number): Entry[] {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (words.length ? described(graph) : [])
    .filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)))
    .sort((a, b) => a.label.length - b.label.length)
    .slice(0, limit);
}
