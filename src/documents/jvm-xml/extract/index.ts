import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { lastNameOf } from '../../../facts/expressions';
import { Flag, type FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import type { DocumentSyntax, Token } from '../../format';
import { annotationOf, namesGivenBy } from '../../jvm/annotations';
import { describeBeans } from '../../jvm/extract/host';
import { OWN_FILE, term } from '../../jvm/terms';
import { attributeOf, descendantsOf, readMarkup, tokensOf, type Element } from '../../markup';
import { mentionClasses, referToKey, referToPlaceholders } from '../../settings/extract/values';
import { tokensIn } from '../../tokens';
import { Provided } from '../names';
import { readAnnotatedStatements } from './annotated';
import { BeansReader } from './beans';
import { MapperReader } from './mapper';

/** White space counts inside a string, and the end of a line does after `--`. */
const SQL_TOKEN = /--.*|'[^']*'|"[^"\n]*"|[\p{L}\p{N}_.]+|[<>=!|:#${]+|\S/gu;

export const syntax: DocumentSyntax = {
  extract(path: string, text: string): FileFacts {
    const { root, errors } = readMarkup(text, 'xml');
    const facts = new FactsBuilder(path, 'java', false, { text, errors: errors.map(([start]) => start) });
    facts.declare('variable', OWN_FILE, Flag.Value).symbol = facts.owner;
    const [top = root] = root.children;
    const namespace = top.name === 'mapper' ? attributeOf(top, 'namespace') : undefined;
    if (namespace) new MapperReader(facts, namespace).read(top);
    else if (/^(?:\w+:)?beans$/.test(top.name)) new BeansReader(facts).read(top);
    else readOther(root, facts);
    return facts.finish();
  },

  tokenize(_path, text) {
    const markup = readMarkup(text, 'xml');
    const isMapper = markup.root.children[0]?.name === 'mapper';
    return tokensOf(markup, (range) => (isMapper ? wordsOfSql(text, range) : trimmed(text, range)));
  },

  extendHost(facts) {
    const { classes, provides } = facts.file;
    describeBeans(facts);
    for (const shape of classes) {
      if (shape.flags & Flag.Interface) readAnnotatedStatements(shape, facts);
      for (const name of namesGivenBy(annotationOf(shape, /^Alias$/))) provides.push(Provided.alias(name));
      for (const { type } of shape.flags & Flag.Interface ? (shape.bases ?? []) : [])
        provides.push(Provided.subinterface(lastNameOf(type)));
    }
  },
};

function readOther(root: Element, facts: FactsBuilder): void {
  facts.owner.flags |= SymbolFlag.PartlyRead | SymbolFlag.ForLibrary;
  for (const element of descendantsOf(root)) {
    for (const range of [...element.attributes.map((each) => each.range), ...element.texts]) {
      mentionClasses(range, facts);
      referToPlaceholders(range, facts);
    }
    const [alias, type, source] = ['alias', 'type', 'source'].map((name) => attributeOf(element, name));
    // Logback reads a setting of Spring by this element.
    if (element.name === 'springProperty' && source) referToKey(source.value, source.range[0], facts);
    if (element.name !== 'typeAlias' || !alias || !type) continue;
    facts.declare('variable', Provided.alias(alias.value), Flag.Value).value = term('class', type.value);
    facts.file.provides.push(Provided.alias(alias.value));
  }
}

function wordsOfSql(text: string, range: Range): Token[] {
  return tokensIn(text, range, SQL_TOKEN).map((token) => ({ ...token, text: token.text.trimEnd() }));
}

function trimmed(text: string, [start, end]: Range): Token[] {
  const lines = text
    .slice(start, end)
    .trim()
    .replace(/\s*\n\s*/g, '\n');
  return lines ? [{ start, text: lines }] : [];
}
