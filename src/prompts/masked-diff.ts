// A change's diffs as they may be shown. The hunks come from the real text and their lines from the masked text, so a
// line whose credential changed is there as removed and added, although both read alike.
import type { Comparison } from '../analysis/changes/compare/comparison';
import type { ChangedFile } from '../analysis/changes/compare/sides';
import { fileHeader, hunksOf, hunkText, isText, type Hunk } from '../analysis/changes/compare/unified-diff';
import { remember } from '../common/collections';
import { holdsSecrets } from '../secrets/files';
import { MASK, maskVersions } from '../secrets/mask';
import { clipped } from './source-lines';

/** Why a file is given by its name alone, if it is. What the user excluded from the index is kept from models too. */
export function whyNotShown(file: ChangedFile, { before, after }: Comparison): string | undefined {
  if (!isText(file)) return '(not text)';
  return [before, after].some((side) => side.paths().includes(file.path)) ? undefined : '(excluded)';
}

/** Cached, because each step of the depth slider packs the same change again. */
const hunksByFile = new WeakMap<ChangedFile, Hunk[]>();

/** A file's hunks with credentials masked. For a file that holds secrets, they show only the keys that changed. */
export function maskedHunks(file: ChangedFile): Hunk[] {
  return remember(hunksByFile, file, () => maskHunks(file));
}

function maskHunks(file: ChangedFile): Hunk[] {
  const masked = maskVersions(file.path, [file.before ?? '', file.after ?? '']);
  const [before, after] = masked.map((text) => text.split('\n')) as [string[], string[]];
  return hunksOf(file, holdsSecrets(file.path) ? 0 : undefined).map((hunk) => {
    let [oldIndex, newIndex] = [hunk.oldStart - 1, hunk.newStart - 1];
    const lines = hunk.lines.map(([mark]) => {
      const [was, is] = [mark === '+' ? '' : before[oldIndex++]!, mark === '-' ? '' : after[newIndex++]!];
      // An unchanged line may be a credential on one side only, when the name above it has changed.
      const line = mark === '-' || (mark === ' ' && was.split(MASK).length > is.split(MASK).length) ? was : is;
      return clipped(mark + line).trimEnd();
    });
    return { ...hunk, lines };
  });
}

export function maskedDiff(file: ChangedFile, comparison: Comparison): string {
  const reason = whyNotShown(file, comparison);
  return [fileHeader(file), ...(reason ? [reason] : maskedHunks(file).map(hunkText))].join('\n');
}
