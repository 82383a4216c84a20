import { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { DocumentSyntax } from '../../format';
import { namingKey } from '../../templating/names';
import { RENDERED_BY_NAME } from '../builtins';
import { looksLikeTemplate, modelKey, templateNamesOf } from '../names';
import { piecesOf } from '../../templating/extract/pieces';
import { JinjaTags } from './tags';
import { tokenize } from '../../templating/extract/tokens';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost };

function extract(path: string, text: string): FileFacts {
  const facts = new FactsBuilder(path, 'python', false, { text, errors: [] });
  new JinjaTags(facts).readAll(piecesOf(text));
  const names = templateNamesOf(path);
  // A template that extends its own name takes the place of another, which may be a library's.
  const overrides = names.some((name) => /\{%-?\s*extends\s+["']([^"']*)/.exec(text)?.[1] === name);
  if (overrides || names.some((name) => RENDERED_BY_NAME.test(name))) facts.owner.flags |= SymbolFlag.ForLibrary;
  return facts.finish();
}

/** Lets a template find the programs that may render it (../../templating/context.ts). */
function extendHost({ file: { mentions, classes, provides } }: FactsBuilder): void {
  const models = classes.flatMap(({ members }) => members?.names.get('model') ?? []).map(({ value }) => value);
  for (const { text } of mentions) if (looksLikeTemplate(text)) provides.push(namingKey(text));
  for (const value of models)
    if (value?.kind === 'name' || value?.kind === 'member') provides.push(modelKey(value.name.toLowerCase()));
}
