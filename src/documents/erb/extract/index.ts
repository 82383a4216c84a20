import type { FactsBuilder } from '../../../facts/builder';
import { anyOf, special } from '../../../facts/expressions';
import { Flag, type FileFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { declarationsIn } from '../../../facts/scopes';
import { SymbolFlag } from '../../../graph/model';
import type { Parse } from '../../../languages/language';
import { parseRuby } from '../../../languages/ruby/extract';
import { Extractor } from '../../../languages/ruby/extract/extractor';
import type { DocumentSyntax, Token, Tokens } from '../../format';
import { withoutHtmlLayout } from '../../html-layout';
import { tokensIn } from '../../tokens';
import { FORMAT_ID, HELPER_FOLDER, isRender, LOCAL, Provided, RENDERER_FOLDER } from '../names';
import { programOf, tagsIn } from './tags';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost };

/** In code, white space counts only between quotes, and where it ends a line. */
const TOKEN = /"(?:[^"\\]|\\.){0,400}"|'(?:[^'\\]|\\.){0,400}'|[\p{L}\p{N}_]+|\n(?=\s*\S)|\S/gu;

async function extract(path: string, text: string, parse: Parse): Promise<FileFacts> {
  const tree = await parseRuby(programOf(text, tagsIn(path, text)), parse);
  const extractor: Extractor = new Extractor(path, tree, (name, call) =>
    anyOf([call, special(`${FORMAT_ID}:${LOCAL}`, extractor.topLevel(name))]),
  );
  return extractor.extract(extendHost);
}

function extendHost({ file }: FactsBuilder): void {
  const { path, classes, references, provides } = file;
  for (const { expression: call } of references) {
    for (const name of call.kind === 'call' && isRender(call) ? call.args : [])
      if (isPlainString(name)) provides.push(Provided.renders(name.text));
  }
  const isHelper = HELPER_FOLDER.test(path);
  if (!isHelper && !RENDERER_FOLDER.test(path)) return;
  for (const { kind, name, flags, annotations, symbol } of classes.flatMap(({ members }) => declarationsIn(members!))) {
    if (flags & Flag.Static) continue;
    if (!isHelper && name.startsWith('@')) provides.push(Provided.variable(name));
    const offered = name === 'helper_method' ? (annotations?.[0]?.call.args ?? []).filter(isPlainString) : [];
    provides.push(...offered.map(({ text }) => Provided.helper(text)));
    if (!isHelper || kind !== 'function') continue;
    provides.push(Provided.helper(name));
    // A library's views, and those in a format that is not read, may call a helper that nothing else does.
    if (symbol) symbol.flags |= SymbolFlag.FoundByName;
  }
}

function tokenize(path: string, text: string): Tokens {
  const tags = tagsIn(path, text);
  const tokens: Token[] = [];
  let [start, between] = [0, ''];
  const endText = (): void => {
    const kept = path.includes('.html') ? withoutHtmlLayout(between) : between;
    if (kept) tokens.push({ start, text: kept });
    between = '';
  };
  for (const { whole, code } of tags) {
    between += text.slice(start, whole[0]);
    if (code) {
      endText();
      if (code[0] > whole[0]) tokens.push({ start: whole[0], text: text.slice(whole[0], code[0]) });
      for (const token of tokensIn(text, code, TOKEN)) tokens.push(token);
    }
    start = Math.min(whole[1], text.length);
  }
  between += text.slice(start);
  endText();
  return {
    tokens,
    comments: tags.flatMap(({ whole, code }) => (code ? [] : [whole])),
    errors: tags.flatMap(({ whole, isClosed }) => (isClosed ? [] : [whole])),
  };
}
