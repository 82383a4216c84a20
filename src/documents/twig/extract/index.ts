import { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { DocumentSyntax } from '../../format';
import { piecesOf } from '../../templating/extract/pieces';
import { tokenize } from '../../templating/extract/tokens';
import { namingKey } from '../../templating/names';
import { looksLikeTemplate, OVERRIDE } from '../names';
import { TwigTags } from './tags';

export const syntax: DocumentSyntax = {
  extract,
  tokenize: (path, text) => tokenize(path, text, piecesOf(text, true)),
  extendHost,
};

function extract(path: string, text: string): FileFacts {
  const facts = new FactsBuilder(path, 'php', false, { text, errors: [] });
  new TwigTags(facts).readAll(piecesOf(text, true));
  if (OVERRIDE.test(path)) facts.owner.flags |= SymbolFlag.ForLibrary;
  return facts.finish();
}

/** Lets a template find the programs that may render it (../../templating/context.ts). */
function extendHost({ file: { mentions, provides } }: FactsBuilder): void {
  for (const { text } of mentions) if (looksLikeTemplate(text)) provides.push(namingKey(text));
}
