import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { Flag, type FileFacts } from '../../../facts/facts';
import { wordsIn } from '../../extract';
import type { DocumentSyntax, Tokens } from '../../format';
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
  const ends = [...comments.map(([start]) => start), text.length];
  const tokens = ends.flatMap((end, index) => wordsIn(text, [comments[index - 1]?.[1] ?? 0, end]));
  return { tokens, comments, errors: parseTemplate(text).errors.map((at) => [at, at]) };
}
