import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { Flag, type FileFacts } from '../../../facts/facts';
import type { DocumentSyntax, Tokens } from '../../format';
import { tokensOutside } from '../../tokens';
import { extractClasses } from './classes';
import { parseTemplate } from './compiler';
import { operation } from './expressions';
import { TemplateReader } from './template';

export const syntax: DocumentSyntax = { extract, tokenize, extendHost: extractClasses };

function extract(path: string, text: string): FileFacts {
  const facts = new FactsBuilder(path, 'typescript', false, { text, errors: [] });
  new TemplateReader(facts, operation('component')).template();
  // A component's `templateUrl` is a use of this export.
  facts.file.exports = facts.newScope('file', undefined, undefined);
  facts.declare('variable', 'default', Flag.Value, facts.file.exports).symbol = facts.owner;
  return facts.finish();
}

/** A quoted value is matched only so that `<!--` inside it starts no comment. */
const COMMENT_OR_VALUE = /<!--[^]*?-->|="[^"]*"/g;

function tokenize(_path: string, text: string): Tokens {
  const comments = Array.from(text.matchAll(COMMENT_OR_VALUE)).flatMap(({ 0: match, index }): Range[] =>
    match.startsWith('<') ? [[index, index + match.length]] : [],
  );
  return { tokens: tokensOutside(text, comments), comments, errors: parseTemplate(text).errors.map((at) => [at, at]) };
}
