// Rewrites source with other comments and white space, and with the same tokens.
import { languageOf } from '../../src/languages/registry';
import type { SyntaxNode } from '../../src/syntax/node';
import { sharedParser, snapshotOf } from '../support/project';

/** Nothing may be put inside these. */
const ATOM =
  /(^|_)(string|char|character|rune)(_|$)|comment|lifetime|^label$|^(variable|qualified|namespace)_name$|regex|template_literal|^jsx_|^preproc/;
/** Words that would mislead code which searches the text of a node. */
const KEYWORDS = `break breakfast continue return yield await async static const final mut self this super new test Test
  override abstract private public export default ClassVar KW_ONLY TypeAlias = => -> :: . , ; ( ) [ ] { } < > " ' ? ! & @`;

function tokensOf(node: SyntaxNode): SyntaxNode[] {
  return !node.parts.length || ATOM.test(node.type) ? [node] : node.parts.flatMap(tokensOf);
}

/** `choices` are whole numbers, used in turn to decide what goes between each two tokens. */
export async function relayout(path: string, text: string, choices: readonly number[]): Promise<string> {
  const language = languageOf(path);
  if (!language) return text;
  const parser = await sharedParser();
  const tree = await language.syntax.parse(path, text, (grammar, masked) => parser.parse(grammar, text, masked));
  const tokens = tokensOf(tree.root).filter((token) => token.text.trim());
  const words = [...KEYWORDS.split(/\s+/), ...new Set(text.match(/[A-Za-z_]\w+/g))];
  let turn = 0;
  const pick = <T>(options: readonly T[]): T => options[choices[turn++ % choices.length] % options.length];

  let result = '';
  let depth = 0;
  tokens.forEach((token, index) => {
    result += text.slice(tokens[index - 1]?.end ?? 0, token.end);
    if (token.isExtra || index === tokens.length - 1) return;
    if (/^[([{]$/.test(token.text)) depth++;
    else if (/^[)\]}]$/.test(token.text)) depth--;
    const remark = `${pick(words)} ${pick(words)} ${pick(words)}`;
    const endsLine = text.slice(token.end, tokens[index + 1].start).includes('\n');
    // A directive of C ends with its line, and a space before a macro's parameters would make them its body.
    if (token.type === 'hidden' && !endsLine) return;
    result += pick(['', ' ', ...fillersAfter(token, language.id, remark, endsLine, depth)]);
  });
  return result + text.slice(tokens.at(-1)?.end ?? 0);
}

function fillersAfter(token: SyntaxNode, language: string, remark: string, endsLine: boolean, depth: number): string[] {
  if (language === 'python') {
    if (depth) return [`  # ${remark}\n${' '.repeat(40)}`, `\n${' '.repeat(40)}`];
    return endsLine ? [`  # ${remark}`, `\n\n# ${remark}`] : [' \\\n '];
  }
  // Go and JavaScript may end a statement at a line break.
  const mayBreak = !/^(go|typescript)$/.test(language) || endsLine || /^[([{,.=]$/.test(token.text);
  return [` /* ${remark} */ `, ...(mayBreak ? [` // ${remark}\n`, '\n'] : [])];
}

/** All that linking says about the files, without positions. */
export async function linksOf(files: Record<string, string>): Promise<string[]> {
  const lines = (await snapshotOf(files))
    .files()
    .flatMap(({ path, isTest, symbols, edges, unresolved, blindSpots }) => [
      `${path} ${isTest ? 'is' : 'is not'} a test file`,
      ...symbols.map(({ id, kind, flags }) => `${kind} ${id} has flags ${flags}`),
      ...edges.map(({ from, kind, to, confidence }) => `${symbols[from].id} ${kind} ${to} (${confidence})`),
      ...unresolved.map(({ from, name }) => `${symbols[from].id} may use ${name}`),
      ...blindSpots.map(({ from, kind }) => `${symbols[from].id} has a blind spot: ${kind}`),
    ]);
  return [...new Set(lines)].sort();
}
