// The tags that only Django has. ../names.ts shows the facts.
import { posix } from 'node:path';
import { call, member, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import { isPlainString } from '../../../facts/literals';
import type { Word } from '../../templating/extract/pieces';
import { isName, TagReader } from '../../templating/extract/tags';
import { templateNamesOf } from '../names';
import { JinjaExpressions } from './expressions';

export class JinjaTags extends TagReader {
  protected reader(words: readonly Word[], skipsMentions = false): JinjaExpressions {
    return new JinjaExpressions(this.facts, this.bindings, words, skipsMentions);
  }

  protected override tag(words: readonly Word[]): void {
    const [first, ...rest] = words;
    if (isName(first, 'load')) this.load(rest);
    else if (isName(first, 'url')) this.url(first!, rest);
    else super.tag(words);
  }

  /** The tag calls `reverse`, and the import switches Django's rules for that on. */
  private url(tag: Word, words: readonly Word[]): void {
    const { facts } = this;
    const name = this.custom(tag, words);
    if (!name) return;
    const urls = facts.refer('import', facts.module('django.urls'), tag.at);
    facts.refer('call', call(member(urls, 'reverse'), 'implied', [name]), words[0]!.at);
    // With `as`, a name that no route has is no error.
    if (isName(words.at(-2), 'as')) facts.file.tryBlocks.push({ start: tag.at, end: words.at(-1)!.end });
  }

  /** `{% load shop i18n %}` or `{% load money from shop %}`. A library's name may have dots. */
  private load(words: readonly Word[]): void {
    const libraries: Word[] = [];
    for (const word of words.slice(words.findIndex((each) => isName(each, 'from')) + 1)) {
      const last = libraries.at(-1);
      if (last?.end === word.at) Object.assign(last, { text: last.text + word.text, end: word.end });
      else libraries.push({ ...word });
    }
    for (const library of libraries) this.reader([]).use('library', library);
  }

  /** Django takes `./a.html` and `../a.html` from the template's own name. */
  protected override absolute(name: Expression): Expression {
    if (!isPlainString(name) || !/^\.{0,2}\//.test(name.text)) return name;
    const folder = name.text.startsWith('/') ? '.' : posix.dirname(templateNamesOf(this.facts.file.path).at(-1)!);
    return this.facts.string([posix.join(folder, name.text)], name.at, UNKNOWN_VALUE);
  }
}
