// The gaps that the settings mark as checked. An entry names the code by a hash, so that it lapses when the code is edited.
import { remember } from '../../common/collections';
import type { CheckedPlace, FlowPair } from '../../common/flow-rules';
import { hashOf } from '../../common/hash';
import type { Gap } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { enclosing } from '../symbols/symbols';

const CODE_LENGTH = 10;

type Place = Omit<Gap, 'reason'>;

/** What an entry says of a line or, without one, of a whole file. Undefined if the file cannot be read. */
export function fingerprintOf(
  snapshot: Snapshot,
  { file, line }: Place,
): Pick<CheckedPlace, 'in' | 'code'> | undefined {
  const text = snapshot.text(file);
  const code = line ? text?.split('\n')[line - 1]?.trim() : text;
  if (code === undefined) return undefined;
  const holder = line ? enclosing(snapshot.graph.nodesIn(file), line).at(-1) : undefined;
  return { in: holder?.symbol.id ?? file, code: hashOf(code).slice(0, CODE_LENGTH) };
}

/** The entries for one question. */
export class CheckedPlaces {
  /** Those that the answer rests on. */
  readonly used = new Set<CheckedPlace>();
  private readonly entries: CheckedPlace[];
  private readonly known = new Map<string, boolean>();

  constructor(
    private readonly snapshot: Snapshot,
    { source, sink }: Partial<FlowPair>,
  ) {
    this.entries = snapshot.settings.flow.checked.filter((each) => each.source === source && each.sink === sink);
  }

  has(place: Place | undefined): boolean {
    if (!place || !this.entries.length) return false;
    return remember(this.known, `${place.line} ${place.file}`, () => {
      const found = fingerprintOf(this.snapshot, place);
      const entry = found && this.entries.find((each) => each.in === found.in && each.code === found.code);
      if (entry) this.used.add(entry);
      return entry !== undefined;
    });
  }
}
