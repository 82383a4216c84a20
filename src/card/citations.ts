// Presents a model's review: a notice that its findings are unconfirmed, and a mark on each location that it was not shown.
import type { PromptLocation } from './model';

const UNCONFIRMED_NOTICE =
  '**Unconfirmed.** Each finding below stays unconfirmed until a failing test or a reproducible call shows it.';
const UNCITED_MARK = ' (not in the prompt)';

/** `path.ext:12` or `path.ext:12-20`, with the backticks that may close it. */
const CITATION = /(?<![\p{L}\p{N}_@./:+~-])([\p{L}\p{N}_@./+~-]{1,300}\.\p{L}\w{0,9}):(\d+)(?::\d+)?(?:[-–](\d+))?`*/gu;

/** Marks each cited location that the prompt neither showed nor named. A citation never spans lines. */
export function markCitations(text: string, locations: readonly PromptLocation[]): string {
  return text.replace(
    CITATION,
    (citation: string, path: string, first: string, last: string | undefined, at: number) => {
      const written = text.slice(0, at + path.length);
      const bare = path.replace(/^(\.|a|b)\//, '');
      // A path may hold spaces or brackets, and a model may shorten it to its last parts.
      const isMeant = ({ file }: PromptLocation): boolean =>
        (file.length > path.length && written.endsWith(file)) ||
        [path, bare].some((each) => `/${file}`.endsWith(`/${each}`));
      const ranges = locations.filter(isMeant).flatMap(({ lines }) => lines);
      const wasShown = (line: number): boolean => ranges.some(([from, to]) => from <= line && line <= to);
      return wasShown(Number(first)) && wasShown(Number(last ?? first)) ? citation : citation + UNCITED_MARK;
    },
  );
}

/** The notice, then the answer with its marks, a line at a time. */
export async function* presentReviewStream(
  chunks: AsyncIterable<string>,
  locations: readonly PromptLocation[],
): AsyncIterable<string> {
  let [notice, pending] = [`${UNCONFIRMED_NOTICE}\n\n`, ''];
  for await (const chunk of chunks) {
    pending += chunk;
    const end = pending.lastIndexOf('\n') + 1;
    if (!end) continue;
    yield notice + markCitations(pending.slice(0, end), locations);
    [notice, pending] = ['', pending.slice(end)];
  }
  if (pending) yield notice + markCitations(pending, locations);
}
