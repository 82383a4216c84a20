import { counted } from '../wording';
import type { ChangeReview } from './model';
import { findingInWords } from '../flow/forbidden';

export const GATES = ['2', '3', 'broken', 'flow'] as const;
export type Gate = (typeof GATES)[number];

export interface Verdict {
  /** `unchecked`: no gate failed, but a part of the change could not be checked, so none passed either. */
  outcome: 'passed' | 'failed' | 'unchecked';
  /** Whole sentences, to print beside the report. */
  notes: string[];
}

/** Why the change fails these gates. A tier's gate also stops the tiers above it. */
export function gateFailures({ radius, broken, flows }: ChangeReview, gates: readonly Gate[]): string[] {
  return [...new Set(gates)].flatMap((gate) => {
    if (gate === 'broken') return broken.length ? [`--fail-on broken: ${counted(broken.length, 'broken use')}`] : [];
    if (gate === 'flow')
      return (flows?.pairs ?? []).flatMap((each) => (each.fails ? `--fail-on flow: ${findingInWords(each)}` : []));
    const bound = radius.open && radius.tier < 3 ? ' or higher' : '';
    return radius.tier >= Number(gate) ? [`--fail-on ${gate}: the change is tier ${radius.tier}${bound}`] : [];
  });
}

export function judge(review: ChangeReview, gates: readonly Gate[]): Verdict {
  if (!gates.length) return { outcome: 'passed', notes: [] };
  const failures = gateFailures(review, gates).map((failure) => `Failed ${failure}.`);
  const causes = [...review.unchecked, ...(review.flows?.unchecked ?? [])].map(
    ({ file, line, reason }) => `Could not check ${file}${line ? `:${line}` : ''}: ${reason}.`,
  );
  if (failures.length || causes.length)
    return { outcome: failures.length ? 'failed' : 'unchecked', notes: [...failures, ...causes] };
  // Nearly every change to an application is open, so a gate that stopped them all would be switched off.
  const [tierGate] = gates.filter((gate) => gate === '2' || gate === '3').sort();
  const { open, tier } = review.radius;
  const note = `Passed --fail-on ${tierGate} on the known radius, which is a lower bound: the change is tier ${tier} or higher.`;
  const undecided = (review.flows?.pairs ?? []).flatMap((each) =>
    each.verdict === 'UNKNOWN' ? `Passed --fail-on flow, but ${findingInWords(each)}.` : [],
  );
  return { outcome: 'passed', notes: [...(tierGate && open ? [note] : []), ...undecided] };
}
