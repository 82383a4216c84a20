import { FactsBuilder } from '../../../facts/builder';
import type { FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { DocumentSyntax } from '../../format';
import { RENDERED_BY_NAME } from '../builtins';
import { looksLikeTemplate, Provided, templateNamesOf } from '../names';
import { piecesOf, wordsOf } from './pieces';
import { TagReader } from './tags';
import { tokenize } from './tokens';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost };

function extract(path: string, text: string): FileFacts {
  const facts = new FactsBuilder(path, 'python', false, { text, errors: [] });
  const tags = new TagReader(facts);
  for (const piece of piecesOf(text)) {
    if (piece.kind === 'tag') tags.tag(wordsOf(text, piece));
    else if (piece.kind === 'output') tags.output(wordsOf(text, piece));
  }
  const names = templateNamesOf(path);
  // A template that extends its own name takes the place of another, which may be a library's.
  const overrides = names.some((name) => /\{%-?\s*extends\s+["']([^"']*)/.exec(text)?.[1] === name);
  if (overrides || names.some((name) => RENDERED_BY_NAME.test(name))) facts.owner.flags |= SymbolFlag.ForLibrary;
  return facts.finish();
}

/** Lets a template find the programs that may render it (../resolve/context.ts). */
function extendHost({ file: { mentions, classes, provides } }: FactsBuilder): void {
  const models = classes.flatMap(({ members }) => members?.names.get('model') ?? []).map(({ value }) => value);
  for (const { text } of mentions) if (looksLikeTemplate(text)) provides.push(Provided.name(text));
  for (const value of models)
    if (value?.kind === 'name' || value?.kind === 'member') provides.push(Provided.model(value.name.toLowerCase()));
}
