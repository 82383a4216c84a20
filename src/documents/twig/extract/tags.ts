// The tags that Twig has beside Jinja's, or writes in another way.
import type { ExpressionReader, Item } from '../../templating/extract/expressions';
import type { Word } from '../../templating/extract/pieces';
import { TagReader } from '../../templating/extract/tags';
import { isChoice, TwigExpressions } from './expressions';

/** Twig's tags, by those of Jinja that are read alike. */
const AS_IN_JINJA = new Map([
  ['elseif', 'elif'],
  ['apply', 'filter'],
  ['embed', 'include'],
  ['use', 'import'],
]);

export class TwigTags extends TagReader {
  protected override tag([first, ...words]: readonly Word[]): void {
    if (first?.kind !== 'name') return;
    // A block may have its content as an expression after its name. The strings of a form's themes name templates.
    if (first.text === 'block') return this.output(words.slice(1));
    if (first.text === 'form_theme') return this.output(words);
    if (words[0]?.text === '_self' && /^(?:import|from)$/.test(first.text)) return this.bindAll(words.slice(1));
    super.tag([{ ...first, text: AS_IN_JINJA.get(first.text) ?? first.text }, ...words]);
  }

  protected reader(words: readonly Word[], skipsMentions = false): ExpressionReader {
    return new TwigExpressions(this.facts, this.bindings, words, skipsMentions);
  }

  protected override isChoice(items: readonly Item[], index: number): boolean {
    return isChoice(items, index);
  }

  protected override passesValues(): boolean {
    return true;
  }
}
