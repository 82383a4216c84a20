import type { Range } from '../../../common/ranges';
import type { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import { SymbolFlag } from '../../../graph/model';
import type { Parse } from '../../../languages/language';
import { Extractor } from '../../../languages/php/extract/extractor';
import { parse as parsePhp } from '../../../languages/php/extract/parse';
import type { DocumentSyntax, Token, Tokens } from '../../format';
import { TAG_MARK, withoutHtmlLayout } from '../../html-layout';
import { namingKey } from '../../templating/names';
import { RENDERED_BY_NAME } from '../names';
import { Markers } from './markers';
import { programOf } from './program';
import { piecesOf } from './scanner';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost };

/** In code, white space counts only between quotes. */
const TOKEN = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|[\p{L}\p{N}_]+|\S/gsu;
/** The calls whose arguments may be the name of a view. */
const MAY_RENDER = /^(?:view|make|markdown|text|Content)$/;

async function extract(path: string, text: string, parse: Parse): Promise<FileFacts> {
  const tree = await programOf(text, piecesOf(text)).parsed((program) =>
    parsePhp(path, program, (grammar, masked) => parse(grammar, masked ?? program)),
  );
  const extractor = new Extractor(path, tree);
  return extractor.extract((facts) => {
    new Markers(facts, extractor.variables.frame.scope).apply();
    if (RENDERED_BY_NAME.test(path)) facts.owner.flags |= SymbolFlag.ForLibrary;
  });
}

/** A view without tags, or one that is an e-mail in Markdown, is compared exactly, since its layout counts. */
function tokenize(_path: string, text: string): Tokens {
  const tokens: Token[] = [];
  const comments: Range[] = [];
  let [output, done] = ['', 0];
  for (const { kind, start, end } of piecesOf(text)) {
    if (start < done) continue;
    output += text.slice(done, start) + (kind === 'comment' ? '' : TAG_MARK);
    if (kind === 'comment') comments.push([start, end]);
    else tokens.push({ start, text: text.slice(start, end).match(TOKEN)!.join(' ') });
    done = end;
  }
  output += text.slice(done);
  const isHtml = /<\/\w+>/.test(output) && !text.includes('mail::');
  return { tokens: [{ start: 0, text: isHtml ? withoutHtmlLayout(output) : output }, ...tokens], comments, errors: [] };
}

/** Lets a view find the programs that may render it (../../templating/context.ts). */
function extendHost({ file: { references, provides } }: FactsBuilder): void {
  for (const { expression: call } of references) {
    if (call.kind !== 'call' || !('name' in call.callee) || !MAY_RENDER.test(call.callee.name)) continue;
    for (const name of call.args.filter(isPlainString)) provides.push(namingKey(name.text.replaceAll('/', '.')));
  }
}
