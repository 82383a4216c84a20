// A change for a pull request or a job summary: the verdict and what is broken in plain sight, the rest folded away.
import { code, prose, table } from '../../changes/markdown-text';
import type { Change, ChangeReview } from '../../changes/model';
import { kindInWords, mainChanges, nothingChanged, outsideInWords, tierInWords } from '../../changes/wording';
import { groupBy } from '../../common/collections';
import { counted } from '../../impact/wording';
import { diagramOf } from '../../view/formats/diagram';
import { toMermaid } from '../../view/formats/mermaid';

/** Together these keep the report within the 65,536 characters of a comment on GitHub. */
const MAX_ROWS = 20;
const MAX_TEXT = 200;
const MAX_GRAPH_NODES = 15;

export function reviewMarkdown(review: ChangeReview): string {
  const { broken, unanalysed, untested, testFiles } = review;
  const changes = mainChanges(review);
  const gaps = [...groupBy(review.gaps.slice(unanalysed.length), ({ summary }) => summary)];
  const blocks = [
    ...headline(review),
    broken.length > 0 &&
      `**${counted(broken.length, 'broken use')}**\n\n${list(broken, (use) => `${place(use)} ${prose(clip(use.reason))}`)}`,
    folded(counted(changes.length, 'change'), changes.length > 0 && changeTable(changes)),
    folded('Graph', review.nodes.length > 0 && `\`\`\`mermaid\n${toMermaid(diagramOf(review, MAX_GRAPH_NODES))}\`\`\``),
    folded(
      `${counted(untested.length, 'direct caller')} that no test reaches`,
      list(untested, (caller) => `${name(caller.label)} in ${place(caller)}`),
    ),
    folded(`${counted(testFiles.length, 'test file')} to run`, list(testFiles, name)),
    folded(
      `${counted(unanalysed.length, 'changed file')} not analysed`,
      list(unanalysed, ({ file, reason }) => `${name(file)}: ${prose(clip(reason))}`),
    ),
    folded(
      `${counted(gaps.length, 'gap')}: where the answer may be incomplete`,
      list(gaps, ([summary, [first]]) => `${prose(clip(summary))}: ${place(first!)}`),
    ),
    review.outsideRoot > 0 && outsideInWords(review),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function headline(review: ChangeReview): string[] {
  if (!review.changes.length) return ['### Blast radius', prose(nothingChanged(review))];
  return [
    `### Blast radius: ${tierInWords(review.radius)}`,
    `${review.advice} <sub>${prose(clip(review.description))}</sub>`,
  ];
}

function changeTable(changes: readonly Change[]): string {
  const rows = changes.slice(0, MAX_ROWS).map((change) => {
    const { id, before, after, radius } = change;
    const detail = !before
      ? ''
      : change.change === 'moved'
        ? ` from ${name(before)}`
        : `<br>${name(before)} →<br>${name(after!)}`;
    return [name(id), kindInWords(change) + detail, String(radius.files), String(radius.tier)];
  });
  return table(['Symbol', 'Change', 'Files reached', 'Tier'], rows) + more(changes, '\n\n');
}

function folded(summary: string, body: string | false): string | false {
  return body && `<details>\n<summary>${summary}</summary>\n\n${body}\n\n</details>`;
}

function list<T>(items: readonly T[], render: (item: T) => string): string {
  return (
    items
      .slice(0, MAX_ROWS)
      .map((item) => `- ${render(item)}`)
      .join('\n') + more(items, '\n- ')
  );
}

function more({ length }: readonly unknown[], lead: string): string {
  return length > MAX_ROWS ? `${lead}and ${length - MAX_ROWS} more` : '';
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
