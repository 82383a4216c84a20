// A review's findings as they stand in Problems. They are plain data, since they are stored for the next window.
import type { Broken, ChangeReview } from '../../analysis/changes/model';
import type { Place } from '../../graph/model';

export interface KnownBroken extends Broken {
  /** Set if an earlier check found it and the last one could not tell: the file whose syntax error is in the way. */
  hiddenBy?: string;
}

export interface Findings extends Pick<ChangeReview, 'unchecked' | 'files' | 'description' | 'versions'> {
  broken: KnownBroken[];
}

/**
 * The findings of a review, given those of the previous check of the same change. The engine reports only what is certainly
 * broken, and beside a half-typed line little is certain. So a use that was broken stays so while its own file, or that
 * of the symbol which it uses, has a new syntax error.
 */
export function findingsOf(review: ChangeReview, previous: Findings | undefined): Findings {
  const { broken, unchecked, files, description, versions } = review;
  const isReported = (use: Broken): boolean =>
    broken.some(({ id, from, line }) => id === use.id && from === use.from && line === use.line);
  const hidden = (previous?.broken ?? []).flatMap((use) => {
    const hiddenBy = versions?.damagedFiles.find((file) => use.file === file || `${use.id}#`.startsWith(`${file}#`));
    return hiddenBy === undefined || isReported(use) ? [] : { ...use, hiddenBy };
  });
  return {
    broken: [...broken, ...hidden],
    unchecked,
    files,
    description,
    versions: versions && { ...versions, symbols: [] },
  };
}

/** Moves the uses that follow an edit. The replaced text ended at `end`, and `added` is negative if lines were removed. */
export function afterEdit(findings: Findings, end: Required<Place>, added: number): Findings {
  const follows = ({ file, line, column }: Broken): boolean =>
    file === end.file && (line > end.line || (line === end.line && column >= end.column));
  return {
    ...findings,
    broken: findings.broken.map((use) => (follows(use) ? { ...use, line: use.line + added } : use)),
  };
}
