// A subgraph as a prompt within a budget of tokens.
import { UserError } from '../common/errors';
import { checkWholeNumber } from '../analysis/impact/options';
import type { Snapshot } from '../indexing/snapshot';
import { diffSection, type DiffSection, type FileDiff } from './diff-section';
import type { PackedContext, PackOptions } from './model';
import { Packer } from './packing';
import { brokenSection, gapSection, leftOutSection, radiusSection, taskSection, uncheckedSection } from './prompt';
import { ORIGIN_SHARE, Selection, type Subject, type SymbolPiece } from './selection';
import type { CountTokens } from './tokens';

/** The largest share of the budget that each list (gaps, broken uses) may take. */
const LIST_SHARE = 0.06;
/** Below this budget, the words around the source are kept to a minimum. */
const BRIEF_BUDGET = 1000;

/** The order for diffs that do not all fit: by each file's riskiest change, and then the files with no changed symbol. */
function riskiestFirst(diffs: readonly FileDiff[], impact: Subject['impact']): FileDiff[] {
  const files = new Set('changes' in impact ? impact.changes.map(({ file }) => file) : []);
  const ranks = new Map(Array.from(files, (file, rank) => [file, rank]));
  const rankOf = ({ file }: FileDiff): number => ranks.get(file) ?? ranks.size;
  return diffs.toSorted((a, b) => rankOf(a) - rankOf(b));
}

export function packContext(
  snapshot: Snapshot,
  subject: Subject,
  options: PackOptions & { task?: string },
  count: CountTokens,
): PackedContext {
  const budget = checkWholeNumber('budget', options.budget ?? snapshot.settings.budget, 1);
  const { impact, diffs } = subject;
  const isBrief = budget < BRIEF_BUDGET;
  const packer = new Packer<SymbolPiece>(snapshot, count, budget);
  const selection = new Selection(snapshot, subject, options, packer);

  let diff: DiffSection | undefined;
  const task = taskSection(options.task ?? subject.task);
  const radius = radiusSection(impact, isBrief);
  const broken = brokenSection(subject.broken ?? [], count, budget * LIST_SHARE * 2);
  const unchecked = uncheckedSection('unchecked' in impact ? impact.unchecked : [], count, budget * LIST_SHARE);
  const gaps = gapSection(impact.gaps, count, budget * LIST_SHARE);
  const frame = (source: string): string => {
    const leftOut = leftOutSection(impact, selection.leftOut(), isBrief);
    const sections = [
      task,
      diff?.text,
      radius,
      broken,
      unchecked,
      source && `# Source, with line numbers\n\n${source}`,
      gaps,
      leftOut,
    ];
    return `${sections.filter(Boolean).join('\n\n')}\n`;
  };
  // With nothing packed yet, the list of what is left out is as long as it gets.
  const frameTokens = count(frame(' '));
  packer.room -= frameTokens;

  if (diffs) {
    diff = diffSection(diffs, count, packer.room);
    if (diff.whole.size < diffs.length)
      diff = diffSection(riskiestFirst(diffs, impact), count, packer.room * ORIGIN_SHARE);
    packer.room -= count(diff.text);
  }
  selection.fill();
  const { text, tokens } = packer.finish(budget, frame);
  const included = selection.included(diff?.whole);
  if (!diffs && selection.seeds.length && !packer.pieces.length) {
    throw new UserError(
      `A budget of ${budget} tokens is too small to show any source. Try ${frameTokens + 200} or more.`,
    );
  }
  const shown = new Set(included.map(({ id }) => id));
  const omitted = [...new Set([...impact.seeds, ...impact.nodes.map(({ id }) => id)])].filter((id) => !shown.has(id));
  const { cutPins } = selection.leftOut();
  return {
    text,
    tokens,
    budget,
    included,
    omitted: omitted.length + impact.total - impact.nodes.length,
    ...(cutPins.length > 0 && { cutPins }),
  };
}
