import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import type { DocumentSyntax, Token, Tokens } from '../../format';
import { TAG_MARK, withoutHtmlLayout } from '../../html-layout';
import { looksLikeTemplate, Provided } from '../names';
import { actionsIn } from './actions';
import { ActionReader } from './reader';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost };

/** The last names of the calls that may execute a template, and of the workspace's usual wrappers around those. */
const EXECUTES = /^(?:Execute|HTML$|[rR]ender)/;

function extract(path: string, text: string): FileFacts {
  const { actions, unclosed } = actionsIn(text);
  const facts = new FactsBuilder(path, 'go', false, { text, errors: unclosed === undefined ? [] : [unclosed] });
  const reader = new ActionReader(facts);
  for (const { words } of actions) if (words) reader.read(words);
  return facts.finish();
}

/** Comments and the layout inside an action do not count. In HTML, one run of white space is as good as another. */
function tokenize(path: string, text: string): Tokens {
  const tokens: Token[] = [];
  const comments: Range[] = [];
  let [output, end] = ['', 0];
  for (const { range, words, trims } of actionsIn(text).actions) {
    output += text.slice(end, range[0]) + (words || trims ? TAG_MARK + trims : '');
    end = range[1];
    const spelled = words?.map((word) => (word.isAttached && /^\./.test(word.text) ? '' : ' ') + word.text);
    if (spelled) tokens.push({ start: range[0], text: spelled.join('').trim() });
    else comments.push(range);
  }
  output += text.slice(end);
  const compared = /\.(?:go)?html(?:\.\w+)?$/.test(path) ? withoutHtmlLayout(output) : output;
  return { tokens: compared ? [{ start: 0, text: compared }, ...tokens] : tokens, comments, errors: [] };
}

/** Lets a template find the programs that may execute it (../resolve/data.ts). */
function extendHost({ file: { mentions, references, provides } }: FactsBuilder): void {
  for (const { text } of mentions) if (looksLikeTemplate(text)) provides.push(Provided.name(text));
  for (const { expression: call } of references) {
    if (call.kind !== 'call' || call.args.length < 2 || !('name' in call.callee) || !EXECUTES.test(call.callee.name))
      continue;
    const names = call.args.filter(isPlainString).map(({ text }) => Provided.name(text));
    provides.push(...(names.length ? names : [Provided.any]));
  }
}
