import type { Command } from 'commander';
import type { PathVerdict } from '../../analysis/impact/model';
import { counted, stepVerb } from '../../analysis/wording';
import { labelOfId } from '../../view/labels';
import { addCommand, type GlobalOptions } from '../options';
import { plain, print, printJson, style } from '../output';
import { withEngine } from '../session';
import { gapLines, shortLabel } from '../text/impact';
import { blocks, place, table } from '../text/layout';

function pathText({ verdict, steps, gaps, impact }: PathVerdict, from: string, to: string): string {
  if (verdict === 'NO_PATH') return `${style.green(verdict)}: ${from} does not depend on ${to}.`;
  if (verdict === 'UNKNOWN') {
    return blocks(
      [`${style.yellow(verdict)}: no chain from ${from} to ${to} was found, but a gap may hide one.`],
      gapLines(gaps),
    );
  }
  const labels = new Map([...impact.origins, ...steps].map(({ id, label }) => [id, shortLabel(label)]));
  const rows = steps.map(({ id, via, relation, initializes, through, confidence, sites, file, line }) => [
    labels.get(id)!,
    style.dim(stepVerb({ relation, initializes })),
    labels.get(via)!,
    place(sites[0] ?? { file, line }),
    through ? style.dim(`through ${shortLabel(labelOfId(through))}`) : '',
    confidence === 'exact' ? '' : style.yellow(confidence),
  ]);
  return blocks(
    [`${style.bold(verdict)}: ${from} depends on ${to}, in ${counted(steps.length, 'step')}.`],
    table(rows),
  );
}

export function register(program: Command): void {
  addCommand(program, 'path <from> <to>', 'show the chain by which one symbol depends on another', [
    'path checkout roundToCents',
    'path src/ui src/database --json',
  ]).action((from: string, to: string, options: GlobalOptions) =>
    withEngine(options, async (engine) => {
      const answer = await engine.ask('path', { from, to, cwd: process.cwd() });
      if (options.json)
        printJson({
          verdict: answer.verdict,
          path: answer.path,
          gaps: answer.gaps,
          steps: answer.steps,
        });
      else print(pathText(answer, plain(from), plain(to)));
    }),
  );
}
