// What an UNKNOWN leads with: the place to read first, and what to add to the settings once it has been read.
import { SETTINGS_FILE } from '../../common/settings';
import type { Snapshot } from '../../indexing/snapshot';
import { counted } from '../wording';
import { fingerprintOf } from './checked';
import type { End } from './ends';
import type { KindedGap } from './gaps';
import type { Deciding, Remedy } from './model';

export function decidingPlace(snapshot: Snapshot, gap: KindedGap, others: number, source: End, sink: End): Deciding {
  const { file, line, reason } = gap;
  return { file, line, reason, others, remedies: remediesFor(snapshot, gap, source, sink) };
}

function remediesFor(snapshot: Snapshot, gap: KindedGap, source: End, sink: End): Remedy[] {
  const { file, line, kind, outside, isCallee, isLimit } = gap;
  // Nothing in the settings can stand for code that the search did not reach, or for settings that cannot be read.
  if (isLimit || snapshot.problems.some((problem) => problem.file === file)) return [];
  const remedies: Remedy[] = [];
  if (outside && isCallee && sink.io)
    remedies.push({
      when: `\`${outside}\` passes it to ${sink.io}`,
      add: { flow: { sinks: { [sink.io]: [outside] } } },
    });
  if (outside)
    remedies.push({
      when: `\`${outside}\` never sends, stores or logs what it gets`,
      add: { flow: { selfContained: [outside] } },
    });
  const isWholeFile = kind === 'uncovered';
  const place = (line || isWholeFile) && fingerprintOf(snapshot, isWholeFile ? { file } : gap);
  if (place) {
    const checked = [{ source: source.text, sink: sink.text, ...place }];
    remedies.push({
      when: `it cannot get to ${sink.text} from this ${isWholeFile ? 'file' : 'line'}`,
      add: { flow: { checked } },
    });
  }
  return remedies;
}

/** A remedy in words, up to the text to add. */
export const remedyInWords = ({ when }: Remedy): string => `If ${when}, add to ${SETTINGS_FILE}:`;

export function othersInWords({ others }: Deciding): string {
  return others ? `After this one, ${counted(others, 'more place')} must be checked.` : 'No other gap is known.';
}
