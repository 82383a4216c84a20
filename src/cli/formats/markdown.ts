// A review in Markdown, for a pull request or a job summary. The verdict and the broken uses are visible, and the rest
// is folded away.
import { code, prose, table } from '../../analysis/changes/markdown-text';
import type { Change, ChangeReview } from '../../analysis/changes/model';
import {
  furtherReasons,
  kindInWords,
  mainChanges,
  nothingChanged,
  scopeNotes,
  ownedFiles,
  riskLabel,
} from '../../analysis/changes/wording';
import { groupBy } from '../../common/collections';
import type { Widening } from '../../analysis/impact/model';
import {
  capitalized,
  counted,
  filesReached,
  pathCaveat,
  entryCount,
  shortTier,
  tierPhrase,
  WIDENED,
} from '../../analysis/wording';
import { gapsInCode, hasRadius, leadingGap, uncheckedCount, untestedCount } from '../../prompts/caveats';
import { diagramOf } from '../../view/formats/diagram';
import { toMermaid } from '../../view/formats/mermaid';
import { findingInWords } from '../../analysis/flow/forbidden';
import type { FlowFinding, FlowReview } from '../../analysis/flow/model';
import { remedyInWords } from '../../analysis/flow/remedy';

/** Together these keep the report within the 65,536 characters of a comment on GitHub. */
const MAX_ROWS = 20;
const MAX_REASONS = 5;
const MAX_FLOWS = 3;
const MAX_TEXT = 200;
const MAX_GRAPH_NODES = 15;

export function reviewMarkdown(review: ChangeReview): string {
  const { broken, unchecked, unanalysed, untested } = review;
  const changes = mainChanges(review);
  const gaps = [...groupBy(gapsInCode(review), ({ summary }) => summary)];
  const blocks = [
    ...headline(review),
    broken.length > 0 &&
      `**${counted(broken.length, 'broken use')}**\n\n${list(broken, (use) => `${place(use)} ${prose(clip(use.reason))}`)}`,
    unchecked.length > 0 && `**${uncheckedCount(review)}**\n\n${list(unchecked, reasonAt, MAX_REASONS)}`,
    ...(review.flows ? flowBlocks(review.flows) : []),
    folded(
      counted(changes.length, 'change') + (changes.length > 1 ? ', riskiest first' : ''),
      changes.length > 0 && changeTable(changes),
    ),
    folded(
      `Reaches ${entryCount(review)}`,
      list(review.entries, (entry) => `${name(entry.label)}${pathCaveat(entry)} in ${place(entry)}`),
    ),
    folded('Graph', review.nodes.length > 0 && `\`\`\`mermaid\n${toMermaid(diagramOf(review, MAX_GRAPH_NODES))}\`\`\``),
    folded(
      untestedCount(review),
      list(untested, (caller) => `${name(caller.label)} in ${place(caller)}`),
    ),
    testBlock(review),
    // GitHub does not take a name in a code span for a mention, so no owner is notified.
    folded(
      counted(review.owners.length, 'code owner'),
      list(review.owners, (owner) => `${name(owner.owner)}: ${ownedFiles(owner)}`),
    ),
    review.ownersProblem && prose(clip(review.ownersProblem.reason)),
    folded(
      `${counted(unanalysed.length, 'changed file')} not analysed`,
      list(unanalysed, ({ file, reason }) => `${name(file)}: ${prose(clip(reason))}`),
    ),
    folded(
      `${counted(gaps.length, 'gap')}: where the answer may be incomplete`,
      list(gaps, ([summary, [first]]) => `${prose(clip(summary))}: ${place(first!)}`),
    ),
    ...scopeNotes(review).map(prose),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function headline(review: ChangeReview): string[] {
  if (!hasRadius(review)) return ['### Blast radius', prose(nothingChanged(review))];
  const { radius } = review;
  const gap = leadingGap(review);
  const count = entryCount(review);
  const entries = count && `${count.includes(' and ') ? ',' : ' and'} ${count}`;
  const broken = review.broken.length ? `${riskLabel(review)} · ` : '';
  const subject = review.changes.length ? review.description : nothingChanged(review);
  return [
    `### Blast radius: ${broken}${capitalized(tierPhrase(radius))} · reaches ${filesReached(radius, 'other file')}${entries}`,
    `${review.advice} <sub>${prose(clip(subject))}</sub>`,
    ...(gap ? [`**Check first:** ${reasonAt(gap)}`] : []),
  ];
}

/** The first few failures are shown with their paths. */
function flowBlocks({ pairs, unchecked }: FlowReview): (string | false)[] {
  const failed = pairs.filter(({ fails }) => fails);
  const rest = [...failed.slice(MAX_FLOWS), ...pairs.filter(({ fails }) => !fails)];
  return [
    ...failed
      .slice(0, MAX_FLOWS)
      .map((each) => `**Forbidden flow:** ${prose(clip(findingInWords(each)))}\n\n${flowDetails(each)}`),
    unchecked.length > 0 &&
      `**Forbidden flows that could not be checked**\n\n${list(unchecked, reasonAt, MAX_REASONS)}`,
    folded(
      counted(rest.length, failed.length ? 'other pair' : 'pair') + ' of source and sink',
      list(rest, (each) => prose(clip(findingInWords(each)))),
    ),
  ];
}

function flowDetails({ steps, deciding }: FlowFinding): string {
  if (deciding) {
    const remedies = list(
      deciding.remedies,
      (remedy) => `${prose(clip(remedyInWords(remedy)))} ${code(JSON.stringify(remedy.add))}`,
    );
    return `Check first: ${reasonAt(deciding)}\n\n${remedies}`.trimEnd();
  }
  // A long path keeps both its ends.
  const lines = steps.map((step) => `- ${place(step)} ${prose(clip(step.how))}`);
  const left = lines.length - MAX_ROWS;
  if (left > 0) lines.splice(MAX_ROWS / 2, left, `- ${counted(left, 'more step')}`);
  return lines.join('\n');
}

function testBlock({ testFiles, widened }: ChangeReview): string | false {
  if (!testFiles.length) return false;
  const [summary, files] = [`${counted(testFiles.length, 'test file')} to run`, list(testFiles, name)];
  if (!widened.length) return folded(summary, files);
  return folded(`${summary} (widened)`, `${files}\n\n${WIDENED}:\n\n${list(widened, reasonAt, MAX_REASONS)}`);
}

function reasonAt({ file, line, reason }: Widening): string {
  return (file ? `${place({ file, line })} ` : '') + prose(clip(reason));
}

function changeTable(changes: readonly Change[]): string {
  const rows = changes.slice(0, MAX_ROWS).map((change) => {
    const { id, before, after, radius } = change;
    const detail = !before
      ? ''
      : change.change === 'moved'
        ? ` from ${name(before)}`
        : `<br>${name(before)} →<br>${name(after!)}`;
    const tier = shortTier(radius).replace('tier ', '');
    return [name(id), kindInWords(change) + detail, tier, furtherReasons(change).join('; ')];
  });
  return table(['Symbol', 'Change', 'Tier', 'Why'], rows) + more(changes, MAX_ROWS, '\n\n');
}

function folded(summary: string, body: string | false): string | false {
  return body && `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function list<T>(items: readonly T[], render: (item: T) => string, limit = MAX_ROWS): string {
  return (
    items
      .slice(0, limit)
      .map((item) => `- ${render(item)}`)
      .join('\n') + more(items, limit, '\n- ')
  );
}

function more({ length }: readonly unknown[], limit: number, lead: string): string {
  return length > limit ? `${lead}and ${length - limit} more` : '';
}

function place({ file, line }: { file: string; line?: number }): string {
  return name(line ? `${file}:${line}` : file);
}

function name(text: string): string {
  return code(clip(text));
}

function clip(text: string): string {
  return text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT - 1)}…` : text;
}
