import { Option, type Command } from 'commander';
import { UserError } from '../../common/errors';
import { IO_ENDS } from '../../facts/flow/io';
import type { FlowAnswer } from '../../analysis/flow/model';
import { addCommand, type GlobalOptions } from '../options';
import { plain, print, printJson, style } from '../output';
import { withEngine } from '../session';
import { gapLines, shortLabel } from '../text/impact';
import { blocks, clipped, place, table } from '../text/layout';
import { decidingLines, stepLines } from '../text/flow';

const GATE_FAILED = 1;
const MAX_REACHED_LINES = 50;

interface FlowOptions extends GlobalOptions {
  expect?: FlowAnswer['verdict'];
  all?: boolean;
}

function flowText(
  { verdict, summary, deciding, steps, possibleSteps, reached, gaps }: FlowAnswer,
  { all }: FlowOptions,
): string {
  const paint = { FOUND: style.bold, NO_FLOW: style.green, UNKNOWN: style.yellow }[verdict];
  const ends = table(
    reached.map((each) => [shortLabel(each.id.replace(/^.*?#/, '')), place(each), style.dim(plain(each.how))]),
  );
  return blocks(
    [`${paint(verdict)}: ${plain(summary)}`],
    decidingLines(deciding),
    stepLines(steps),
    possibleSteps.length ? ['This would be the path, but it rests on a guess:', ...stepLines(possibleSteps)] : [],
    all ? ends : clipped(ends, MAX_REACHED_LINES, '--all lists them'),
    gapLines(gaps, { all }),
  );
}

export function register(program: Command): void {
  const outside = table(IO_ENDS.map(({ name, description }) => [name, description]));
  addCommand(
    program,
    'flow <source> [sink]',
    'say whether data can get from a source to a sink, or all that it reaches',
    ['flow io:env:API_KEY io:log --expect NO_FLOW', 'flow readToken Session.save', 'flow src/config.ts#apiKey'],
  )
    .addHelpText('after', ['', 'A source or sink is a target, or the outside world:', ...outside].join('\n'))
    .addOption(new Option('--expect <verdict>', 'exit 1 on any other verdict').choices(['NO_FLOW', 'FOUND']))
    .option('--all', 'do not shorten long lists')
    .action((source: string, sink: string | undefined, options: FlowOptions) => {
      if (options.expect && sink === undefined) throw new UserError('--expect needs a sink.');
      return withEngine(options, async (engine) => {
        const answer = await engine.ask('flow', { source, sink, cwd: process.cwd() });
        if (options.json) printJson({ ...answer, impact: undefined });
        else print(flowText(answer, options));
        if (options.expect && answer.verdict !== options.expect) process.exitCode = GATE_FAILED;
      });
    });
}
