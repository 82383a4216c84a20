// What the panel and the tree can be about, and how each kind is put to the engine.
import type { Gone } from '../../analysis/changes/following';
import type { ChangeSource } from '../../analysis/changes/model';
import type { PromptOrigin } from '../../engine/api';
import { IO_ENDS } from '../../facts/flow/io';
import type { FlowEnds } from '../../analysis/flow/model';
import type { Impact, PathVerdict, SymbolSummary, WalkRequest } from '../../analysis/impact/model';
import type { PromptLocation } from '../../card/model';
import type { Place } from '../../graph/model';
import type { PackedContext, PackOptions } from '../../prompts/model';
import { labelOfId } from '../../view/labels';
import type { PanelWalk, Result, Verdict } from '../../view/protocol';
import { counted, stepVerb } from '../../analysis/wording';
import { GIT_IS_NOT_RUN, requireTrust } from '../trust';

import { readCard } from '../workspace/card-file';
import type { Root } from '../workspace/root';

/** Stored in the panel's saved state. */
export type Subject =
  | { kind: 'targets'; targets: string[] }
  | { kind: 'change'; change: ChangeSource }
  /** A change whose prompt is the frozen review against its card, and not the usual context. */
  | { kind: 'card'; change: ChangeSource }
  | { kind: 'path'; from: string; to: string }
  | { kind: 'flow'; source: string; sink?: string };

export interface Inquiry {
  /** Stays the same while the question is remembered, also when its origin is renamed. */
  id: string;
  root: Root;
  subject: Subject;
  title: string;
  walk: PanelWalk;
  pack: Required<PackOptions>;
  /** Set while the origin is deleted, or its old name is still used. The answer is then those uses. */
  gone?: Gone;
}

export function keyOf({ root, subject }: Pick<Inquiry, 'root' | 'subject'>): string {
  return JSON.stringify([root.key, subject]);
}

export async function answer({ root, subject, walk, gone }: Inquiry, signal: AbortSignal): Promise<Result> {
  const options: WalkRequest = { ...walk, withPathTree: true };
  if (gone) return { impact: await root.ask('remainingUses', { gone, ...options }, signal) };
  switch (subject.kind) {
    case 'targets':
      return { impact: await root.ask('impact', { targets: subject.targets, ...options }, signal) };
    case 'change':
    case 'card':
      requireTrust(GIT_IS_NOT_RUN);
      return { impact: await root.ask('diff', { change: subject.change, ...options }, signal) };
    case 'path': {
      const found = await root.ask('path', { from: subject.from, to: subject.to }, signal);
      return { impact: found.impact, verdict: pathVerdict(found, subject) };
    }
    case 'flow': {
      const ends = { source: subject.source, sink: subject.sink };
      const { impact, verdict, summary, deciding, steps, possibleSteps, reached } = await root.ask(
        'flow',
        ends,
        signal,
      );
      // Without a sink there is no single path, so the list shows where the value arrives.
      const arrivals = reached.map(({ id, file, line, how }) => ({ id, label: endInWords(id), file, line, how }));
      return {
        impact,
        verdict: {
          verdict,
          summary: withLabels(summary, ends),
          steps: ends.sink === undefined ? arrivals : steps,
          possibleSteps,
          deciding,
          isOfValue: true,
        },
      };
    }
  }
}

/** Replaces the ids of the source and sink in a summary by their labels. An id is too long to read in a sentence. */
function withLabels(summary: string, { source, sink = source }: FlowEnds): string {
  const [longer, shorter] = source.length >= sink.length ? [source, sink] : [sink, source];
  const parts = summary.split(longer).map((part) => part.replaceAll(shorter, () => endInWords(shorter)));
  return parts.join(endInWords(longer));
}

/** A symbol's label, or a part of the outside world with its meaning: `io:log (standard streams and loggers)`. */
function endInWords(end: string): string {
  if (end.startsWith('io:env:')) return `${end} (an environment variable)`;
  const outside = IO_ENDS.find(({ name }) => name === end);
  return outside ? `${end} (${outside.description.replace(/;.*/, '')})` : labelOfId(end);
}

export interface Packed extends PackedContext {
  /** What to pack again for a follow-up question. A frozen review has none. */
  request?: { origin: PromptOrigin; options: PanelWalk & PackOptions };
  /** What the answer to a frozen review may cite. */
  locations?: PromptLocation[];
}

export async function packPrompt(
  { root, subject, walk, pack, gone }: Inquiry,
  impact: Impact,
  signal: AbortSignal,
): Promise<Packed> {
  if (subject.kind !== 'card') {
    const [origin, options] = [gone ? { gone } : originOf(subject), { ...walk, ...pack }];
    return { ...(await root.ask('context', { ...origin, ...options }, signal)), request: { origin, options } };
  }
  const request = { card: await readCard(root), change: subject.change, budget: pack.budget };
  const { text, tokens, budget, omitted, locations } = await root.ask('cardReview', request, signal);
  const isShown = ({ file, line }: Place): boolean =>
    locations.some((each) => each.file === file && each.lines.some(([first, last]) => first <= line && line <= last));
  const shown = [...impact.origins, ...impact.nodes.filter(({ sites }) => sites.some(isShown))];
  return { text, tokens, budget, omitted, locations, included: shown.map(({ id }) => ({ id, detail: 'sites' })) };
}

function originOf(subject: Exclude<Subject, { kind: 'card' }>): PromptOrigin {
  switch (subject.kind) {
    case 'targets':
      return { targets: subject.targets };
    case 'change':
      return { change: subject.change };
    case 'path':
      return { path: { from: subject.from, to: subject.to } };
    case 'flow':
      return { flow: { source: subject.source, sink: subject.sink } };
  }
}

export function titleOf(subject: Subject, root: Root): string {
  switch (subject.kind) {
    case 'targets': {
      const [first = '.', ...others] = subject.targets;
      const name = first === '.' ? root.folder.name : labelOfId(first);
      return others.length > 0 ? `${name} and ${others.length} more` : name;
    }
    case 'change':
      return changeTitle(subject.change);
    case 'card':
      return `${changeTitle(subject.change)} against the card`;
    case 'path':
      return `${labelOfId(subject.from)} → ${labelOfId(subject.to)}`;
    case 'flow':
      return `Data from ${labelOfId(subject.source)}${subject.sink ? ` to ${labelOfId(subject.sink)}` : ''}`;
  }
}

function changeTitle(change: ChangeSource): string {
  switch (change.kind) {
    case 'workTree':
      return 'Uncommitted changes';
    case 'staged':
      return 'Staged changes';
    case 'base':
      return `Changes since ${change.ref}`;
    case 'commit':
      return change.subject || `Commit ${change.rev.replace(/^([0-9a-f]{8})[0-9a-f]{32,}$/, '$1')}`;
  }
}

function pathVerdict({ verdict, path, impact }: PathVerdict, ends: { from: string; to: string }): Verdict {
  const [from, to] = [labelOfId(ends.from), labelOfId(ends.to)];
  const summary = {
    FOUND: `${from} depends on ${to} in ${counted(path.length - 1, 'step')}.`,
    NO_PATH: `${from} does not depend on ${to}.`,
    UNKNOWN: `No path from ${from} to ${to} was found, but the gaps may hide one.`,
  }[verdict];
  const symbols = new Map<string, SymbolSummary>([...impact.origins, ...impact.nodes].map((each) => [each.id, each]));
  const steps = path.flatMap((id, index) => {
    const symbol = symbols.get(id);
    if (!symbol) return [];
    const next = path[index + 1];
    const node = next === undefined ? undefined : impact.nodes.find((each) => each.id === id);
    const { file, line, column } = node?.sites[0] ?? symbol;
    const how = node && next ? `${stepVerb(node)} ${labelOfId(next)}` : 'is declared here';
    return [{ id, label: symbol.label, how, file, line, column }];
  });
  return { verdict, summary, steps };
}
