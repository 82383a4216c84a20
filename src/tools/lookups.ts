// The tools that find a symbol, rank some, or look for a chain between two.
import { AT_LEAST_LEGEND, counted, filesReached, shortTier, stepVerb, usagePhrase } from '../analysis/wording';
import { oneLine } from '../prompts/fence';
import type { QueryContext } from '../engine/context';
import { path } from '../engine/queries/impact';
import { outline, rank, search, searchEntries } from '../engine/queries/symbols';
import type { Input } from './input';
import type { Report } from './report';
import {
  gapLine,
  gapSection,
  labelsIn,
  lineReader,
  listSection,
  placeText,
  routeSection,
  symbolSection,
} from './sections';

const DEFAULT_LIMIT = 20;

const VERDICTS = {
  FOUND: 'the first depends on the second.',
  NO_PATH: 'the first does not depend on the second.',
  UNKNOWN: 'no chain was found, but a gap may hide one.',
};

export function pathReport(context: QueryContext, { from, to }: Input): Report {
  const { verdict, gaps, impact } = path(context, { from: from!, to: to! });
  const [labelFor, read] = [labelsIn(impact), lineReader(context.snapshot)];
  const steps = impact.nodes.toReversed().map((node) => {
    const { id, via, through, confidence, sites } = node;
    const place = sites[0] ?? node;
    const marks = [through && ` through ${labelFor(through)}`, confidence !== 'exact' && ` (${confidence})`];
    const step = `${placeText(place)} ${labelFor(id)} ${stepVerb(node)} ${labelFor(via)}`;
    return { brief: step + marks.filter(Boolean).join(''), code: read(place) };
  });
  const forms = [
    steps.map(({ brief, code }) => ({ text: `${brief}: ${code}` })),
    steps.map(({ brief }) => ({ text: brief })),
  ];
  return {
    lead: [`${verdict}: ${VERDICTS[verdict]}`, ...(verdict === 'FOUND' ? [] : [gapLine(gaps)])],
    sections: [{ heading: `Steps (${steps.length})`, forms, share: 0.5 }, gapSection(context.snapshot, gaps, 0.5)],
  };
}

/** Ranking and search are about the whole workspace, so the only gaps that they report are files that were not indexed. */
function indexLines({ snapshot: { skipped } }: QueryContext): string[] {
  return skipped.length ? [`Not indexed, and so not seen: ${counted(skipped.length, 'source file')}.`] : [];
}

export function rankReport(
  context: QueryContext,
  { targets, ascending, allKinds, limit = DEFAULT_LIMIT }: Input,
): Report {
  const { ranked, total } = rank(context, { targets, ascending, allKinds, limit });
  const rows = ranked.map(({ id, line, radius, tier, open, users, percentile }) => ({
    text: `${filesReached({ files: radius, open })}, ${shortTier({ tier, open })}: ${oneLine(id)} (line ${line}), ${usagePhrase({ users, percentile, open })}`,
  }));
  const order = `${ranked.length} of ${counted(total, 'symbol')}, ${ascending ? 'smallest' : 'widest'} radius first.`;
  const caveat = "A radius counts known dependents outside tests. Call blast_radius_impact for a symbol's gaps.";
  const legend = ranked.some(({ open }) => open) ? [AT_LEAST_LEGEND] : [];
  return {
    lead: [...(total ? [order, caveat, ...legend] : ['There are no functions to rank.']), ...indexLines(context)],
    sections: [listSection('Ranking', rows, 1)],
  };
}

export function searchReport(context: QueryContext, { query, limit }: Input): Report {
  const { folders, graph } = context.snapshot;
  const file = folders.pathOf(query!);
  const isFile = file !== undefined && !!graph.file(file);
  const most = limit ?? (isFile ? Infinity : DEFAULT_LIMIT);
  const found = isFile ? outline(context, { file }) : search(context, { text: query!, limit: most + 1 });
  const matching = isFile ? [] : searchEntries(context, { text: query!, limit: most + 1 });
  const entries = { entries: matching.slice(0, most), ...(matching.length > most && { moreEntries: true as const }) };
  const none = isFile ? 'This file declares nothing but tests or top-level code.' : 'No declaration matches.';
  const verdict = found.length > most ? `The first ${most} are listed; there are more.` : found.length ? '' : none;
  return {
    lead: [...(verdict ? [verdict] : []), ...indexLines(context)],
    sections: [
      symbolSection(isFile ? 'Declarations' : 'Matches', found.slice(0, most), 1),
      ...(matching.length ? [routeSection(entries, 1)] : []),
    ],
  };
}
