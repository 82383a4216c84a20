// The tool that follows a value.
import { oneLine } from '../prompts/fence';
import { labelOfId } from '../view/labels';
import type { QueryContext } from '../engine/context';
import { flow } from '../engine/queries/flow';
import type { Input } from './input';
import type { Report } from './report';
import { code, gapLine, gapSection, lineReader, listSection, placeText } from './sections';
import type { Deciding } from '../analysis/flow/model';
import { othersInWords, remedyInWords } from '../analysis/flow/remedy';

const checkFirst = (deciding: Deciding): string => `Check first: ${placeText(deciding)}. ${othersInWords(deciding)}`;

export async function flowReport(context: QueryContext, { source, sink }: Input): Promise<Report> {
  const { verdict, summary, deciding, steps, possibleSteps, reached, gaps } = await flow(context, {
    source: source!,
    sink,
  });
  const read = lineReader(context.snapshot);
  const [title, path] = possibleSteps.length
    ? ['Possible steps, if the value passes through the first gap', possibleSteps]
    : ['Steps', steps];
  const brief = path.map((step) => ({ text: `${placeText(step)} ${code(step.label)}: ${code(step.how)}` }));
  const rich = path.map((step, index) => ({ text: `${brief[index]!.text}: ${read(step)}` }));
  const places = reached.map((each) => ({
    text: `${placeText(each)} ${code(labelOfId(each.id))}: ${code(each.how)}`,
  }));
  const remedies = (deciding?.remedies ?? []).map((remedy) => ({
    text: `${oneLine(remedyInWords(remedy))} ${oneLine(JSON.stringify(remedy.add))}`,
  }));
  // Gaps cannot undo a path that was found, so the lead does not mention them.
  const isProven = verdict === 'FOUND' && sink !== undefined;
  return {
    lead: [
      `${verdict}: ${oneLine(summary)}`,
      ...(deciding ? [checkFirst(deciding)] : []),
      ...(isProven ? [] : [gapLine(gaps)]),
    ],
    sections: [
      listSection('To settle it, once that place has been read', remedies, 0.15),
      { heading: `${title} (${path.length})`, forms: [rich, brief], share: 0.35 },
      listSection('Reached, nearest first', places, 0.35),
      gapSection(context.snapshot, gaps, 0.3),
    ],
  };
}
