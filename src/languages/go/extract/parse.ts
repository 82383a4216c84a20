import type { Parse } from '../../language';
import type { SyntaxTree } from '../../../syntax/node';
import { masking, parseWithRepairs, type MaskedSource, type Repair } from '../../../syntax/repairs';

const NON_CODE = /\/\/.*|\/\*[^]*?(?:\*\/|$)|`[^`]*`?|"(?:\\.|[^"\\\n])*"?|'(?:\\.[^'\n]{0,8}|[^'\\\n]{1,2})'/g;
const DIRECTIVE = /^\/\/(?:go:(?:build|embed|linkname|debug)| ?\+build)[ \t]/;
const TYPE_NAME = /^[\s*]*[\p{L}_][\p{L}\p{N}_]*(\s*\.\s*[\p{L}_][\p{L}\p{N}_]*)?\s*$/u;
const TYPE_LITERAL = /^[\s*]*(\[|(<-\s*)?chan\b|(map|func|struct|interface)\b)/;

const REPAIRS: readonly Repair[] = [
  // The grammar takes only a type as the first argument of these names. Under another name it takes a value.
  masking(/\bnew(?=\s*\()/g, '___', takesValue),
  masking(/\bmake(?=\s*\()/g, '____', takesValue),
  // A label on an empty statement.
  masking(/\b(?!default\b)\w+:\s*;/g, '', (source, at) => /[;{}]$/.test(source.before(at))),
];

export async function parse(_path: string, text: string, parseWith: Parse): Promise<SyntaxTree> {
  return (await parseWithRepairs(maskDirectives(text), NON_CODE, REPAIRS, (masked) => parseWith('go', masked))).tree;
}

function takesValue(source: MaskedSource, _start: number, end: number): boolean {
  const { code } = source;
  // The first argument, without what its brackets hold.
  let outline = '';
  for (let at = source.skipSpace(end) + 1; at < code.length && code[at] !== ',' && code[at] !== ')';) {
    const character = code[at]!;
    outline += character;
    // A type's arguments are types, so a number or an operator there makes it an index.
    if (character === '[' && TYPE_NAME.test(outline.slice(0, -1)) && !/\b(map|chan)\s*\[$/.test(outline)) {
      if (source.read(/\[\s*(?:[\d"]|[\w.\s]+[-+/%:(])/y, at) && !source.read(/\[\s*func\b/y, at)) return true;
      outline = outline.slice(0, -1);
    }
    at = '([{'.includes(character) ? source.endOf(at) : at + 1;
  }
  if (!TYPE_LITERAL.test(outline)) return !TYPE_NAME.test(outline);
  // A composite literal, a function literal or a conversion.
  const rest = outline.replace(/\b(struct|interface)\s*\{/g, '');
  return rest.includes('{') || (rest.includes('(') && !/\bfunc\b/.test(rest));
}

/** The comments that instruct the compiler, such as `//go:embed`, each at the start of its line. */
export function directivesIn(text: string): { text: string; start: number }[] {
  if (!/\/\/(go:| ?\+build)/.test(text)) return [];
  return [...text.matchAll(NON_CODE)].flatMap(({ 0: comment, index }) =>
    DIRECTIVE.test(comment) && !text.slice(text.lastIndexOf('\n', index) + 1, index).trim()
      ? { text: comment, start: index }
      : [],
  );
}

/**
 * `//go:build` and `//go:embed` look like comments, and a change to one must count. Text that is hidden from the parser
 * does, if it lies inside the tree: so before the package clause an empty statement stands in for it.
 */
function maskDirectives(text: string): string {
  const directives = directivesIn(text);
  const clause = directives.length ? text.search(/^package\s/m) : 0;
  let masked = '';
  for (const { text: line, start } of directives)
    masked += text.slice(masked.length, start) + (start < clause ? ';' : '').padEnd(line.length);
  return masked + text.slice(masked.length);
}
