import type { Impact } from '../analysis/impact/model';
import type { Place } from '../graph/model';

export type TextPart = string | { text: string; place: Place };

const LOCATION =
  /(?<![\p{L}\p{N}_@$+./[\]()-])([\p{L}\p{N}_@$+./[\]()-]+\.\w+)(?:(?::|#L)(\d+)(?::(\d+)|[-–]L?\d+)?)?/gu;

/** Every file that the answer to a question mentions. */
export function filesOf(impact: Impact): string[] {
  const places = [
    impact.origins,
    impact.pathTree ?? impact.nodes,
    impact.entries,
    impact.gaps,
    impact.importSites,
  ].flat();
  return [...new Set([...places.map((place) => place.file), ...impact.testFiles])];
}

/** Splits a model's text at each location that names one of these files, by its path or by an ending unique to it. */
export function splitLocations(text: string, files: readonly string[]): TextPart[] {
  const parts: TextPart[] = [];
  let done = 0;
  for (const match of text.matchAll(LOCATION)) {
    const [whole, written, line, column] = match;
    // A bracket may be part of a folder's name, as in `(shop)/cart.ts`, or belong to the sentence around the path.
    const bare = written!.replace(/^[([]+/, '');
    const asWritten = fileNamed(written!, files);
    const file = asWritten ?? fileNamed(bare, files);
    if (!file) continue;
    const start = match.index + (asWritten ? 0 : written!.length - bare.length);
    const place = { file, line: Math.max(Number(line ?? 1), 1), column: Number(column) || undefined };
    parts.push(text.slice(done, start), { text: text.slice(start, match.index + whole.length), place });
    done = match.index + whole.length;
  }
  return [...parts, text.slice(done)].filter((part) => part !== '');
}

function fileNamed(written: string, files: readonly string[]): string | undefined {
  const name = written.replace(/^\.\//, '');
  if (files.includes(name)) return name;
  const endings = files.filter((file) => file.endsWith(`/${name}`));
  return endings.length === 1 ? endings[0] : undefined;
}
