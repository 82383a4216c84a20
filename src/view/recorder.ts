import type { GraphNode } from '../graph/graph';
import { impactOf } from '../analysis/impact/impact';
import type { Impact, WalkOptions } from '../analysis/impact/model';
import { completeOptions, MAX_DEPTH } from '../analysis/impact/options';
import type { Place } from '../graph/model';
import type { Snapshot } from '../indexing/snapshot';
import { maskedLine } from '../prompts/source-lines';
import { maskAnswer } from '../secrets/answers';
import { edgesOf, itemsOf } from './items';
import { pathOf } from './picture';
import { forPage } from './protocol';
import { lineKey, packer, type Packed, type Recording } from './recording';

export interface OriginToRecord {
  title: string;
  seeds: readonly GraphNode[];
}

/** The page is made to be passed on, so its source text is masked as a prompt's is. */
export function record(snapshot: Snapshot, origins: readonly OriginToRecord[], request: WalkOptions): Recording {
  const walk = completeOptions(request, snapshot.settings);
  const recording: Recording = { walk, origins: [], pool: [], lines: {} };
  const pack = packer(recording.pool);
  const keepLine = (place: Place): void => {
    recording.lines[lineKey(place)] ??= maskedLine(snapshot, place.file, place.line).trim();
  };

  for (const { title, seeds } of origins) {
    const answersFor = (direction: WalkOptions['direction']): Packed[] => {
      const answers: Packed[] = [];
      for (let depth = 1; depth <= MAX_DEPTH; depth++) {
        const impact = impactOf(snapshot, seeds, { ...walk, direction, depth, withPathTree: true });
        placesOf(impact).forEach(keepLine);
        answers.push(pack(maskAnswer(forPage(impact))));
      }
      const last = JSON.stringify(answers.at(-1));
      return answers.slice(0, answers.findLastIndex((answer) => JSON.stringify(answer) !== last) + 2);
    };
    const answers = {
      both: answersFor('both'),
      dependents: answersFor('dependents'),
      dependencies: answersFor('dependencies'),
    };
    recording.origins.push({ title, targets: [String(recording.origins.length)], answers });
  }
  return recording;
}

function placesOf(impact: Impact): Place[] {
  const items = [...itemsOf(impact).values()].flatMap((item) => (item.entry ? pathOf(item.entry.cause) : item));
  return [
    ...edgesOf(items).flatMap(({ edge, file }) => edge.sites.map(({ line }) => ({ file, line }))),
    ...impact.gaps.flatMap(({ file, line }) => (line ? [{ file, line }] : [])),
    ...impact.importSites,
  ];
}
