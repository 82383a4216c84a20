import { findingInWords } from '../../analysis/flow/forbidden';
import type { Deciding, FlowReview, FlowStep } from '../../analysis/flow/model';
import { othersInWords, remedyInWords } from '../../analysis/flow/remedy';
import { plain, style } from '../output';
import { shortLabel } from './impact';
import { place, section, table } from './layout';

export function stepLines(steps: readonly FlowStep[]): string[] {
  return table(steps.map((step) => [place(step), style.dim(shortLabel(step.label)), plain(step.how)]));
}

export function decidingLines(deciding: Deciding | undefined): string[] {
  if (!deciding) return [];
  return [
    `${style.bold('Check first:')} ${place(deciding)} ${plain(deciding.reason)}`,
    ...deciding.remedies.flatMap((remedy) => [
      `  ${plain(remedyInWords(remedy))}`,
      `    ${plain(JSON.stringify(remedy.add))}`,
    ]),
    style.dim(`  ${othersInWords(deciding)}`),
  ];
}

export function forbiddenFlowLines(flows: FlowReview | undefined): string[] {
  const lines = (flows?.pairs ?? []).flatMap((finding) => {
    const paint = finding.fails ? style.red : finding.verdict === 'UNKNOWN' ? style.yellow : style.green;
    const details = [...stepLines(finding.steps), ...decidingLines(finding.deciding).map((line) => `  ${line}`)];
    return [paint(plain(findingInWords(finding))), ...details].map((line) => `  ${line}`);
  });
  const unchecked = (flows?.unchecked ?? []).map((gap) =>
    style.yellow(`  Not checked: ${place(gap)} ${plain(gap.reason)}`),
  );
  return section('Forbidden flows', [...lines, ...unchecked]);
}
