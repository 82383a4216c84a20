// Judges a change by the pairs of source and sink that the settings forbid. It fails closed: a pair that cannot be asked
// is reported as unchecked, and a change to the settings cannot hide a flow that the same change makes.
import { UserError } from '../../common/errors';
import type { FlowPair } from '../../common/flow-rules';
import { SETTINGS_FILE } from '../../common/settings';
import type { Gap } from '../../graph/model';
import { settingsPathsOf, type SettingsFiles } from '../../indexing/scan/selection';
import type { Snapshot } from '../../indexing/snapshot';
import type { Sides } from '../changes/compare/sides';
import type { FlowAnswer, FlowFinding, FlowReview } from './model';

type Ask = (snapshot: Snapshot, pair: FlowPair) => Promise<FlowAnswer>;

const SEVERITY: Record<FlowAnswer['verdict'], number> = { NO_FLOW: 0, UNKNOWN: 1, FOUND: 2 };

export async function reviewFlows(current: Snapshot, sides: Sides, ask: Ask): Promise<FlowReview> {
  const settingsPaths = settingsPathsOf(current.folders);
  const differ = (a: Snapshot, b: Snapshot): boolean => settingsPaths.some((path) => a.text(path) !== b.text(path));
  // Both sides were indexed under the current settings, which need not be those of either.
  const under = async (code: Snapshot, side: Snapshot): Promise<Snapshot> =>
    differ(side, current) || differ(sides.before, sides.after)
      ? code.withSettings(settingsOf(side, settingsPaths))
      : code;
  const [before, after] = [await under(sides.before, sides.before), await under(sides.after, sides.after)];
  const unchecked: Gap[] = after.problems.filter(({ file }) => settingsPaths.includes(file));
  const note = (reason: string): void => void unchecked.push({ file: SETTINGS_FILE, reason });

  const judge = async (snapshot: Snapshot, pair: FlowPair): Promise<FlowFinding | undefined> => {
    const answer = await orMistake(ask(snapshot, pair));
    if (answer instanceof UserError)
      return void note(`${pair.source} to ${pair.sink}: ${answer.message.replace(/\.$/, '')}`);
    const { verdict, summary, steps, deciding } = answer;
    // An end that the change adds cannot be asked about on the old side, so its verdict is new.
    const old = verdict === 'NO_FLOW' ? undefined : await orMistake(ask(before, pair));
    const was = old instanceof UserError ? undefined : old?.verdict;
    const fails = verdict === 'FOUND' || (verdict === 'UNKNOWN' && was !== 'UNKNOWN');
    return { source: pair.source, sink: pair.sink, verdict, was, fails, summary, steps, deciding };
  };

  const pairs: FlowFinding[] = [];
  for (const pair of after.settings.flow.forbidden) {
    const finding = await judge(after, pair);
    if (finding) pairs.push(finding);
  }

  const oldPairs = differ(sides.before, sides.after) ? before.settings.flow.forbidden : [];
  const underOld = oldPairs.length ? await under(sides.after, sides.before) : after;
  for (const pair of oldPairs) {
    const index = pairs.findIndex(({ source, sink }) => source === pair.source && sink === pair.sink);
    const finding = pairs[index]?.fails ? undefined : await judge(underOld, pair);
    // Only a worse verdict counts here, or no change could ever add the sanitizer that a found flow needs.
    if (finding && SEVERITY[finding.verdict] > SEVERITY[finding.was ?? 'NO_FLOW'])
      pairs[index < 0 ? pairs.length : index] = { ...finding, isUnderOldSettings: true };
  }

  if (!after.settings.flow.forbidden.length && !unchecked.length) note('"flow.forbidden" lists no source and sink');
  return { pairs, unchecked };
}

function settingsOf(side: Snapshot, paths: readonly string[]): SettingsFiles {
  return new Map(
    paths.map((path) => {
      const text = side.text(path);
      return [path, text === undefined ? undefined : { text }];
    }),
  );
}

function orMistake<T>(answer: Promise<T>): Promise<T | UserError> {
  return answer.catch((error: unknown) => {
    if (error instanceof UserError) return error;
    throw error;
  });
}

/** A finding in one line, without a full stop. */
export function findingInWords({ source, sink, verdict, fails, isUnderOldSettings }: FlowFinding): string {
  const state = verdict !== 'UNKNOWN' ? verdict : fails ? 'newly UNKNOWN' : 'UNKNOWN, as it was before the change';
  return `${source} to ${sink} is ${state}${isUnderOldSettings ? ' under the settings from before the change' : ''}`;
}
