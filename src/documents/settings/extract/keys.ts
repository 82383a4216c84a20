// The facts of a settings file, in any format. Each key is a symbol, and the channel `setting` joins it to the code that
// reads it (frameworks/settings). docs/services/settings.md says what users can expect.
//
// A value may be a secret, so none is kept in the facts. Only the keys of its placeholders are, and the names of classes.
import type { Range } from '../../../common/ranges';
import { FactsBuilder } from '../../../facts/builder';
import { asText } from '../../../facts/expressions';
import { Flag, type FileFacts } from '../../../facts/facts';
import { SymbolFlag } from '../../../graph/model';
import { maskSource } from '../../../secrets/mask';
import { lineAt } from '../../../facts/positions';
import type { DocumentSyntax } from '../../format';
import { SECTION } from '../names';
import type { Entry, SettingsFile } from '../../../common/settings-files/entries';

interface Dialect {
  host: string;
  read(path: string, text: string): SettingsFile;
  isTestFile?(path: string): boolean;
  /** Matches the sections that the framework reads itself, whatever else reads them too. */
  libraryKey: RegExp;
  /** Records what a value names, with its key as the owner. */
  readValue?(range: Range, facts: FactsBuilder): void;
}

export const settingsSyntax = (dialect: Dialect): DocumentSyntax => ({
  extract(path: string, text: string): FileFacts {
    const { entries, errors } = dialect.read(path, text);
    const isTest = dialect.isTestFile?.(path) ?? false;
    const facts = new FactsBuilder(path, dialect.host, isTest, { text, errors: errors.map(([start]) => start) });
    // A line of a pasted credential can look like a key. What the masks hide must not become a symbol's name.
    const shownLines = maskSource(path, text).split('\n');
    for (const entry of entries) {
      const line = shownLines[lineAt(facts.file.lineStarts, entry.start) - 1];
      if (line?.includes(text.slice(entry.start, entry.keyEnd))) declareKey(entry, dialect, facts);
    }
    return facts.finish();
  },

  /** A key is compared by its value alone, so neither quotes nor the layout of a list make a change. */
  tokenize(path, text) {
    const { entries, comments, errors } = dialect.read(path, text);
    const tokens = entries.flatMap(({ key, start, keyEnd, value, condition }) => [
      { start, text: key },
      { start: keyEnd, text: JSON.stringify([condition, value]) },
    ]);
    const unread = errors.map(([start, end]) => ({ start, text: text.slice(start, end) }));
    return { tokens: [...tokens, ...unread].sort((a, b) => a.start - b.start), comments, errors };
  },
});

function declareKey({ key, start, keyEnd, end, isSection }: Entry, dialect: Dialect, facts: FactsBuilder): void {
  const declaration = facts.declare('variable', key, Flag.Value);
  if (isSection) declaration.type = asText(SECTION);
  const symbol = facts.define(declaration, {
    kind: 'variable',
    at: start,
    span: { start, end },
    bodyStart: keyEnd,
    flags: SymbolFlag.Setting | (dialect.libraryKey.test(key) ? SymbolFlag.ForLibrary : 0),
  });
  symbol.signature = symbol.name;
  facts.within(facts.scope, symbol, () => dialect.readValue?.([keyEnd, end], facts));
}
