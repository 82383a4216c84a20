import { asText } from '../../../facts/expressions';
import { Flag, type FileFacts } from '../../../facts/facts';
import { parse as parseCSharp } from '../../../languages/csharp/extract/parse';
import { Provided, WRITTEN_NAMESPACE } from '../../../languages/csharp/names';
import type { Parse } from '../../../languages/language';
import type { DocumentSyntax, Tokens } from '../../format';
import { tokensOutside } from '../../tokens';
import { Hidden } from '../names';
import { RazorExtractor } from './extractor';
import { programOf } from './program';
import { Scanner } from './scanner';

export const syntax: DocumentSyntax = { extract, tokenize };

/** White space counts only between quotes. */
const TOKEN = /"(?:[^"\\\n]|\\.){0,400}"|[\p{L}\p{N}_]+|[^\s\p{L}\p{N}_"]+|"/gu;

async function extract(path: string, text: string, parse: Parse): Promise<FileFacts> {
  const scanned = new Scanner(text, path.endsWith('.razor'));
  const code = await programOf(path, scanned, parse);
  const tree = await code.parsed((program) =>
    parseCSharp(path, program, (grammar, masked) => parse(grammar, masked ?? program)),
  );
  const extractor = new RazorExtractor(path, { ...tree, errors: [...scanned.errors, ...tree.errors] });
  const { facts } = extractor;
  const note = (directive: string, name: string): boolean => {
    const value = scanned.directives.find((each) => each.name === directive)?.value;
    if (value) facts.declare('variable', name, Flag.Value, facts.file.exports).value = asText(text.slice(...value));
    return value !== undefined;
  };
  if (note('namespace', WRITTEN_NAMESPACE)) facts.file.provides.push(Provided.writtenNamespace);
  if (path.endsWith('.cshtml')) note('page', Hidden.page);
  return extractor.extract();
}

function tokenize(path: string, text: string): Tokens {
  const { comments, errors } = new Scanner(text, path.endsWith('.razor'));
  return {
    tokens: tokensOutside(text, comments, TOKEN),
    comments,
    errors: errors.map((start) => [start, text.length]),
  };
}
