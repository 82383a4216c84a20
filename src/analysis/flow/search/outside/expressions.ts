// Expressions in strings, as in Spring's `@Value("#{keys.find('a')}")`. A framework runs them, and they are not lowered.
import type { GraphNode } from '../../../../graph/graph';
import { SymbolFlag, toSites, type Gap } from '../../../../graph/model';
import { compareNodes, hasFlag, isTestCode } from '../../../symbols/symbols';
import type { Program } from '../../program/program';

/** A text block, a character or a string. A character is matched so that `'"'` opens no string. */
const STRING = /"""[^]*?"""|'(?:\\.|.)'|"(?:\\.|[^"\\\n])*"/g;

/** The first place where an annotation's expression uses the symbol. A query that only names a field does not count. */
export function useInExpression(program: Program, symbol: GraphNode): Omit<Gap, 'reason'> | undefined {
  if (!program.libraryOf(symbol.file.path)?.table.modelEntries) return undefined;
  const links = symbol.incoming.filter(
    ({ from, kind }) =>
      (kind === 'calls' || kind === 'references') && hasFlag(from, SymbolFlag.Annotated) && !isTestCode(from),
  );
  for (const { from, kind, sites } of links.sort((a, b) => compareNodes(a.from, b.from))) {
    const file = from.file.path;
    for (const site of toSites(sites).filter(({ line }) => line <= from.symbol.line)) {
      const at = program.unit(file)?.offsetOf(site) ?? -1;
      const strings = [...(program.snapshot.text(file) ?? '').matchAll(STRING)];
      const around = strings.find(({ 0: text, index }) => index < at && at < index + text.length)?.[0];
      if (around && (kind === 'calls' || around.includes('#{'))) return { file, line: site.line };
    }
  }
  return undefined;
}

/** Whether a string in the method's language has a call of its name, which the linker may not have bound. */
export function isCalledInString({ snapshot }: Program, { file: { language }, symbol: { name } }: GraphNode): boolean {
  const call = `.${name}(`;
  return snapshot.files().some((file) => {
    const text = (file.language === language && !file.isTest && snapshot.text(file.path)) || '';
    return text.includes(call) && !!text.match(STRING)?.some((each) => each.includes(call));
  });
}

/** Whether a method's annotation passes an argument or the result to a call, as `@PreAuthorize("@rules.allow(#id)")` does. */
export function passesVariableOn({ snapshot }: Program, { symbol: { file, startLine, line } }: GraphNode): boolean {
  const lines = (snapshot.text(file) ?? '').split('\n', line).slice(startLine - 1);
  const strings = lines.join('\n').match(STRING) ?? [];
  return strings.some((each) => /\.\w+\(.*(?:#\w|\b(?:return|filter)Object\b)/.test(each));
}
