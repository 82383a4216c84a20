import type { Settings } from '../../common/settings';
import { documentsAmong } from '../../documents/registry';
import { languageOf } from '../../languages/registry';
import { matcherOf, type PathTest } from './globs';
import { parseSettings } from './settings-file';
import type { SkippedFile } from '../snapshot';
import type { Content } from './source-text';

/** What the settings say about a workspace. */
export interface Rules {
  settings: Settings;
  problems: SkippedFile[];
  isExcluded: PathTest;
  isTestFile: PathTest;
  /** The globs that are excluded whatever the settings file says. */
  alsoExcluded: readonly string[];
}

export async function rulesOf(settingsFile: Content | undefined, alsoExcluded: readonly string[]): Promise<Rules> {
  const { settings, problems } = await parseSettings(settingsFile);
  const isExcluded = await matcherOf([...settings.exclude, ...alsoExcluded]);
  return { settings, problems, isExcluded, isTestFile: await matcherOf(settings.testFiles), alsoExcluded };
}

/** The rules, but indexing every file that either set indexes, and with the lower of each tier's thresholds. */
export function stricterRules(rules: Rules, other: Rules): Rules {
  const [own, others] = [rules.settings, other.settings];
  const tiers = {
    moduleLevel: Math.min(own.tiers.moduleLevel, others.tiers.moduleLevel),
    systemic: Math.min(own.tiers.systemic, others.tiers.systemic),
  };
  return {
    ...rules,
    settings: { ...own, tiers, maxFiles: Math.max(own.maxFiles, others.maxFiles) },
    isExcluded: (path) => rules.isExcluded(path) && other.isExcluded(path),
  };
}

/** Each list is sorted. */
export interface Selection {
  /** With the excluded files: the linker must know that an import of one leads somewhere. */
  all: readonly string[];
  included: readonly string[];
  /** The programs and the documents that are indexed. */
  sources: readonly string[];
  /** Source files past the limit on their number. */
  surplus: readonly string[];
}

export function selectFiles(paths: Iterable<string>, { settings, isExcluded }: Rules): Selection {
  const all = [...paths].sort();
  const included = all.filter((path) => !isExcluded(path));
  // Documents come last, so that they never push a program past the limit.
  const sources = [...included.filter((path) => languageOf(path)), ...documentsAmong(included)];
  const surplus = sources.splice(settings.maxFiles);
  return { all, included, sources: sources.sort(), surplus: surplus.sort() };
}
