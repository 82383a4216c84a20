// Cuts a prompt down to what the user has seen. A prompt that is packed again, after an edit or for a smaller budget,
// can hold lines and files that no preview showed, so it is checked line by line against the previews' own text.

export const NOT_ALL_SHOWN = 'Some lines are left out here, since the user has not seen them or has withdrawn them.';

/** A section, a file's source, a fence, a file's diff or a hunk. It is kept if any line in it is. */
interface Block {
  opening: string[];
  parts: (Block | Line)[];
  closing: string[];
}

interface Line {
  text: string;
  /** Identifies the line across prompts by its file and text. Its number is left out, since an edit above moves it. */
  identity: string;
}

/** How deep each kind of block lies. */
const [SECTION, FILE, FENCE, FILE_DIFF, HUNK] = [1, 2, 3, 4, 5];

function parse(prompt: string): { root: Block; identities: Set<string> } {
  const root: Block = { opening: [], parts: [], closing: [] };
  const identities = new Set<string>();
  let open = [{ depth: 0, block: root }];
  const start = (depth: number, ...opening: string[]): void => {
    open = open.filter((each) => each.depth < depth);
    const block: Block = { opening, parts: [], closing: [] };
    open.at(-1)!.block.parts.push(block);
    open.push({ depth, block });
  };
  const lines = prompt.split('\n');
  for (let index = 0; index < lines.length; index++) {
    const [text, next = ''] = [lines[index]!, lines[index + 1]];
    const fence = open.find(({ depth }) => depth === FENCE)?.block;
    const isDiff = fence && open[1]?.block.opening[0] === '# Diff';
    if (!fence && /^##? /.test(text)) start(text.startsWith('##') ? FILE : SECTION, text);
    else if (!fence && /^`{3,}\w*$/.test(text)) start(FENCE, text);
    else if (fence && text === fence.opening[0]!.replace(/\w+$/, '')) {
      fence.closing.push(text);
      open = open.filter(({ depth }) => depth < FENCE);
    } else if (isDiff && text.startsWith('--- ') && next.startsWith('+++ ')) start(FILE_DIFF, text, lines[++index]!);
    else if (isDiff && text.startsWith('@@')) start(HUNK, text);
    else {
      const headings = open.flatMap(({ depth, block }) => (depth === FENCE || depth === HUNK ? [] : block.opening));
      const identity = [...headings, fence && !isDiff ? text.replace(/^\d+:/, ':') : text].join('\n');
      identities.add(identity);
      open.at(-1)!.block.parts.push({ text, identity });
    }
  }
  return { root, identities };
}

/** The lines of `prompt` that each of `previews` has too, and a sentence to say so if any is missing. */
export function onlyPreviewed(prompt: string, previews: readonly string[]): string {
  const seen = previews.map((preview) => parse(preview).identities);
  const keep = (part: Block | Line): string[] => {
    if ('text' in part)
      return !part.text || seen.every((identities) => identities.has(part.identity)) ? [part.text] : [];
    const inner = part.parts.flatMap(keep);
    return inner.some(Boolean) ? [...part.opening, ...inner, ...part.closing] : [];
  };
  const kept = keep(parse(prompt).root).join('\n');
  return kept.trimEnd() === prompt.trimEnd() ? prompt : `${kept.trimEnd()}\n\n${NOT_ALL_SHOWN}\n`;
}
