import { FactsBuilder } from '../../../facts/builder';
import { Flag, type FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { isTestFile } from '../../../languages/java/names';
import { maskSource } from '../../../secrets/mask';
import { lineAt } from '../../../facts/positions';
import type { DocumentSyntax } from '../../format';
import { SECTION } from '../names';
import type { Entry, SettingsFile } from '../../../common/settings-files/entries';
import { readJson, readYaml } from '../../../common/settings-files/nested';
import { readProperties } from '../../../common/settings-files/properties';
import { mentionClasses, referToPlaceholders } from './values';

/** The sections that the frameworks read themselves, whatever else reads them too. */
const LIBRARY_KEY = {
  java: /^(?:%[^.]+\.)?(?:spring|server|logging|management|info|debug|trace|mybatis(?:-plus)?|eureka|feign|springdoc|resilience4j|quarkus|mp)(?:\.|$)/,
  csharp:
    /^(?:logging|kestrel|allowedhosts|urls|serilog|authentication|connectionstrings|aspire|reverseproxy)(?:\.|$)/i,
};

function read(path: string, text: string): SettingsFile {
  return path.endsWith('.properties') ? readProperties(text) : path.endsWith('.json') ? readJson(text) : readYaml(text);
}

export const syntax: DocumentSyntax = {
  extract(path: string, text: string): FileFacts {
    const { entries, errors } = read(path, text);
    const host = path.endsWith('.json') ? 'csharp' : 'java';
    const isTest = host === 'java' && isTestFile(path);
    const facts = new FactsBuilder(path, host, isTest, { text, errors: errors.map(([start]) => start) });
    // A line of a pasted credential can look like a key. What the masks hide must not become a symbol's name.
    const shownLines = maskSource(path, text).split('\n');
    for (const entry of entries) {
      const line = shownLines[lineAt(facts.file.lineStarts, entry.start) - 1];
      if (line?.includes(text.slice(entry.start, entry.keyEnd))) declareKey(entry, LIBRARY_KEY[host], facts);
    }
    return facts.finish();
  },

  /** A key is compared by its value alone, so neither quotes nor the layout of a list make a change. */
  tokenize(path, text) {
    const { entries, comments, errors } = read(path, text);
    const tokens = entries.flatMap(({ key, start, keyEnd, value, condition }) => [
      { start, text: key },
      { start: keyEnd, text: JSON.stringify([condition, value]) },
    ]);
    const unread = errors.map(([start, end]) => ({ start, text: text.slice(start, end) }));
    return { tokens: [...tokens, ...unread].sort((a, b) => a.start - b.start), comments, errors };
  },
};

function declareKey({ key, start, keyEnd, end, isSection }: Entry, libraryKey: RegExp, facts: FactsBuilder): void {
  const declaration = facts.declare('variable', key, Flag.Value);
  if (isSection) declaration.type = { kind: 'text', text: SECTION };
  const symbol = facts.define(declaration, {
    kind: 'variable',
    at: start,
    span: { start, end },
    bodyStart: keyEnd,
    flags: SymbolFlag.Setting | (libraryKey.test(key) ? SymbolFlag.ForLibrary : 0),
  });
  symbol.signature = symbol.name;
  if (facts.file.language !== 'java') return;
  facts.within(facts.scope, symbol, () => {
    // A comment inside a list is read with it, which can only add a dependency.
    referToPlaceholders([keyEnd, end], facts);
    mentionClasses([keyEnd, end], facts);
  });
}
