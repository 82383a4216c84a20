import type { FactsBuilder } from '../../../facts/builder';
import { call, declared } from '../../../facts/expressions';
import { Flag, type Declaration, type Expression } from '../../../facts/facts';

const SCRIPT_OR_COMMENT = /<!--[^]*?(?:-->|$)|(<script(?:\s(?:"[^"]*"|'[^']*'|[^>"'])*)?>)([^]*?)(?:<\/script\s*>|$)/g;

/** The offsets of everything in a Vue or Svelte file that is not script. */
function markupRanges(text: string): [number, number][] {
  const ranges: [number, number][] = [];
  let start = 0;
  for (const { 1: tag, 2: script, index } of text.matchAll(SCRIPT_OR_COMMENT)) {
    if (!tag) continue;
    ranges.push([start, index + tag.length]);
    start = index + tag.length + script!.length;
  }
  return [...ranges, [start, text.length]];
}

/** Markup becomes a string literal and not white space, so that an edit to it is still a change of the file. */
export function maskMarkup(text: string): string {
  let masked = '';
  for (const [start, end] of markupRanges(text)) {
    const length = end - start;
    masked +=
      text.slice(masked.length, start) + (length > 5 ? `\n;\`${'x'.repeat(length - 5)}\`;` : ' '.repeat(length));
  }
  return masked;
}

const VUE_CODE = /\{\{([^]{0,2000}?)\}\}|\s(?:[:@#]|v-)[^\s="'>]*=(?:"([^"]*)"|'([^']*)')/dg;
const SVELTE_CODE = /\{((?:[^{}]|\{[^{}]*\})*)\}|\s(?:use|transition|in|out|animate):([\w$]+)/dg;
const NAME_CHAIN = /'[^'\n]*'|"[^"\n]*"|(?<![\w$.])([A-Za-z_$][\w$]*(?:\??\.[A-Za-z_$][\w$]*)*)(\s*\()?/g;

/** Makes the file depend on the names of its script that its markup uses. */
export function linkMarkup(facts: FactsBuilder, optionObjects: readonly Declaration[]): void {
  const { text, file } = facts;
  const isVue = file.path.endsWith('.vue');
  const rootOf = (name: string): Expression | undefined => {
    // Svelte reads a store as `$name`.
    const own = [name, name.replace(/^\$/, '')].find((each) => file.scope.names.has(each));
    if (own) return facts.plainName(own);
    const holder = optionObjects.find(({ members }) => members?.names.get(name)?.some(({ symbol }) => symbol));
    return holder && facts.member(declared(holder), name);
  };
  const link = (chain: string, start: number, isCall: boolean): void => {
    let expression: Expression | undefined;
    for (const { 0: name, index } of chain.matchAll(/[\w$]+/g)) {
      expression = expression ? facts.member(expression, name) : rootOf(name);
      if (!expression) return;
      if (isCall && index + name.length === chain.length)
        facts.refer('call', call(expression, 'implied'), start + index);
      else facts.refer('value', expression, start + index);
    }
  };

  for (const [start, end] of markupRanges(text)) {
    const markup = text
      .slice(start, end)
      .replace(/<!--[^]*?(-->|$)|<style[^]*?(<\/style>|$)/g, (skipped) => ' '.repeat(skipped.length));
    for (const { 1: tag, index } of markup.matchAll(/<([A-Z][\w.]*|[a-z]\w*(?:-\w+)+)/g)) {
      link(
        tag!.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase()),
        start + index + 1,
        true,
      );
    }
    for (const { indices } of markup.matchAll(isVue ? VUE_CODE : SVELTE_CODE)) {
      const [from, to] = indices!.slice(1).find(Boolean)!;
      for (const { 1: chain, 2: parenthesis, index } of markup.slice(from, to).matchAll(NAME_CHAIN)) {
        if (chain) link(chain, start + from + index, parenthesis !== undefined);
      }
    }
  }
  // The component is the whole file.
  file.exports!.names.delete('default');
  facts.declare('variable', 'default', Flag.Value | Flag.Type, file.exports).symbol = file.symbols[0];
  for (const symbol of file.symbols)
    if (symbol.name === 'default') facts.refer('value', declared(symbol.declarations[0]!), symbol.at);
}
