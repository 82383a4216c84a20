import type { Parse } from '../core/language';
import type { SyntaxTree } from '../syntax/node';

const DIRECTIVE = /^[ \t]*#[ \t]*(if|elif|else|endif)\b.*/;
const blank = (line: string): string => ' '.repeat(line.length);

/** The grammar takes `#if` only around whole declarations and statements. */
export async function parse(_path: string, text: string, parseWith: Parse): Promise<SyntaxTree> {
  const tree = await parseWith('c-sharp');
  if (!tree.errors.length || !text.includes('#if')) return tree;
  const joined = await parseWith('c-sharp', text.replace(new RegExp(DIRECTIVE, 'gm'), blank));
  if (!joined.errors.length) return joined;
  const { masked, firstDropped } = withoutOptions(text);
  const plain = await parseWith('c-sharp', masked);
  // The branches that were left out are unread code, so the file still counts as partly parsed.
  return plain.errors.length ? tree : { ...plain, errors: firstDropped === undefined ? [] : [firstDropped] };
}

/** Keeps the branches that a build with no symbol but `DEBUG` would take. */
function withoutOptions(text: string): { masked: string; firstDropped: number | undefined } {
  const open: { isActive: boolean; wasTaken: boolean }[] = [];
  let firstDropped: number | undefined;
  const masked = text.replace(/^.+/gm, (line, offset: number) => {
    const keyword = DIRECTIVE.exec(line)?.[1];
    if (!keyword && open.every(({ isActive }) => isActive)) return line;
    if (!keyword) firstDropped ??= offset;
    else if (keyword === 'endif') open.pop();
    else {
      const wasTaken = keyword !== 'if' && open.pop()?.wasTaken === true;
      const isActive = !wasTaken && (keyword === 'else' || /if\s+(DEBUG|![\w ]+$)/.test(line));
      open.push({ isActive, wasTaken: wasTaken || isActive });
    }
    return blank(line);
  });
  return { masked, firstDropped };
}
