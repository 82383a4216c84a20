// Files that the graph does not cover, or covers in part, and that may use a seed.
import { groupBy, isDefined } from '../../common/collections';
import { fileNameOf } from '../../common/strings';
import { IDENTIFIER } from '../../common/words';
import type { GraphNode } from '../../graph/graph';
import type { LinkedFile } from '../../graph/model';
import type { Snapshot } from '../../indexing/snapshot';
import { languageOf, platformOf } from '../../languages/registry';
import { spotsOf, type Spot } from './blind-spots';
import { isCommonName } from './common-names';
import { importingFiles } from '../walk/imports';
import type { ImpactGap } from '../impact/model';
import { namedAs } from '../symbols/possible';
import { mayUseByName } from '../symbols/related-folders';
import { outermostOf } from '../targets/seeds';
import { moduleOf } from '../symbols/symbols';
import { counted } from '../wording';
import { spotGaps } from './computed';
import { gapGroup, type GapSite } from './group';

const MAX_PLACES = 20;

interface Mention {
  line: number;
  name: string;
}

/** Past this many names, splitting a text into words is quicker than looking for each name. */
const FEW_NAMES = 16;

/** The first mention of any of the names as a whole word. Null if the file cannot be read. */
function findMention(snapshot: Snapshot, path: string, names: ReadonlySet<string>): Mention | undefined | null {
  const text = snapshot.text(path);
  if (text === undefined) return null;
  if (names.size <= FEW_NAMES && ![...names].some((name) => text.includes(name))) return undefined;
  for (const { 0: name, index } of text.matchAll(IDENTIFIER)) {
    if (names.has(name)) return { line: text.slice(0, index).split('\n').length, name };
  }
  return undefined;
}

/** What other code would write to use the seeds. A file goes by its stem or, if it is an index, by its folder. */
function namesOf(seeds: readonly GraphNode[]): Set<string> {
  const names = outermostOf(seeds).map((seed) => {
    if (seed.parent) return namedAs(seed)?.symbol.name;
    return fileNameOf(moduleOf(seed.file.path)).match(IDENTIFIER)?.at(-1);
  });
  return new Set(names.filter(isDefined));
}

/** An unchanged file keeps its object, so this cache survives edits to other files. */
const spotWords = new WeakMap<LinkedFile, { hash: string | undefined; byLine: Map<number, string[]> }>();

/** The words on each line that has a blind spot. */
function wordsAtSpots(snapshot: Snapshot, file: LinkedFile): ReadonlyMap<number, string[]> {
  const [known, hash] = [spotWords.get(file), snapshot.hash(file.path)];
  if (known && known.hash === hash) return known.byLine;
  const lines = snapshot.text(file.path)?.split('\n') ?? [];
  // The round trip through JSON copies the words. A slice would keep the whole text of the file in memory.
  const wordsAt = (line: number): string[] =>
    JSON.parse(JSON.stringify(lines[line - 1]?.match(IDENTIFIER) ?? [])) as string[];
  const byLine = new Map(file.blindSpots.map(({ line }) => [line, wordsAt(line)]));
  spotWords.set(file, { hash, byLine });
  return byLine;
}

export function unreadGaps(snapshot: Snapshot, seeds: readonly GraphNode[]): ImpactGap[] {
  const names = namesOf(seeds);
  const ownFiles = new Set(seeds.map((seed) => seed.file));
  const platforms = new Set(seeds.map((seed) => platformOf(seed.file.language)));
  // A common word is evidence only in a file that imports a seed's file, or whose imports are not known.
  const telling = new Set([...names].filter((name) => !isCommonName(name)));
  const importers = new Set(
    importingFiles(
      snapshot.graph,
      Array.from(ownFiles, ({ path }) => path),
      1,
    ),
  );
  const mentionIn = (path: string): Mention | undefined | null => {
    const file = snapshot.graph.file(path);
    return findMention(snapshot, path, !file || importers.has(file) ? names : telling);
  };

  const oneSeedByFile = [...new Map(seeds.map((seed) => [seed.file, seed])).values()];
  const mayUseSeeds = (path: string): boolean => oneSeedByFile.some((seed) => mayUseByName(path, seed));

  const flaws = spotsOf(snapshot.graph).all.filter(({ kind }) => kind === 'syntaxError' || kind === 'unresolvedImport');
  const relevantFlaws = [...groupBy(flaws, (spot) => spot.from.file)].flatMap(([file, spots]) => {
    if (!platforms.has(platformOf(file.language)) || !mayUseSeeds(file.path)) return [];
    const errors = spots.filter((spot) => spot.kind === 'syntaxError');
    if (ownFiles.has(file)) return errors;
    // An unresolved import that does not name a seed is left out. If it matters, it shows up as an unresolved use.
    const namesSeed = ({ kind, line }: Spot): boolean =>
      kind !== 'syntaxError' &&
      wordsAtSpots(snapshot, file)
        .get(line)!
        .some((word) => names.has(word));
    return [...(errors.length && mentionIn(file.path) ? errors : []), ...spots.filter(namesSeed)];
  });

  const skipped = snapshot.skipped.flatMap(({ file, reason }): GapSite[] => {
    const language = languageOf(file);
    if (language && (!platforms.has(platformOf(language.id)) || !mayUseSeeds(file))) return [];
    const mention = mentionIn(file);
    if (mention === undefined) return [];
    if (mention === null) return [{ file, reason: `not indexed: ${reason}` }];
    return [{ file, line: mention.line, reason: `mentions \`${mention.name}\` and is not indexed: ${reason}` }];
  });
  return [
    ...spotGaps(relevantFlaws, 'in its file or in one that mentions it'),
    ...gapGroup(`${counted(skipped.length, 'skipped file')} that may use it`, skipped, MAX_PLACES),
    ...configurationGaps(snapshot),
  ];
}

/** One file may have several problems, as one with several bad rules does. */
export function configurationGaps({ problems }: Snapshot): ImpactGap[] {
  const files = new Set(problems.map(({ file }) => file));
  return gapGroup(`${counted(files.size, 'configuration file')} that could not be read`, problems, MAX_PLACES);
}
