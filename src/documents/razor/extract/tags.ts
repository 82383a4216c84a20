// The tags in one stretch of markup, and the code that their names and attributes stand for.
import type { Range } from '../../../common/ranges';
import type { Part } from '../../../syntax/generated-code';
import { Marker } from '../names';
import { matchAt } from './csharp-text';
import type { Scanner } from './scanner';

interface Element {
  name: string;
  /** Where its name is, if it is a component. */
  component: Range | undefined;
}

const TAG = /<(\/?)!?([\p{L}][\p{L}\p{N}_.:-]*)/uy;
const ATTRIBUTE = /(@?[^\s=<>/"'@(]+)(?:\s*=\s*(["']?))?/y;
const COMPONENT = /^(?:[\p{L}_][\p{L}\p{N}_]*\.)*\p{Lu}[\p{L}\p{N}_]*$/u;
const PARAMETER = /^(@bind-)?(\p{Lu}[\p{L}\p{N}_]*)$/u;
const VOID = /^(area|base|br|col|embed|hr|img|input|link|meta|param|source|track|wbr)$/;
/** Elements whose content has no tags. */
const RAW = /^(script|style|textarea)$/;
/** Blazor's own attributes that take code. */
const DIRECTIVE_ATTRIBUTE =
  /^@(?:on\w+(?::\w+)?|bind(?:-[\w-]+)?(?::(?:get|set|after|culture))?|ref|key|attributes|rendermode)$/;
/** The attributes of MVC's tag helpers that name a member of the model, and those that take any code. */
const MODEL_ATTRIBUTE = /^asp-(validation-)?for$/;
const CODE_ATTRIBUTE = /^(asp-items|asp-all-route-data|model|view-data)$/;
/** An element that is never closed stays open, so only the innermost are searched for one that an end tag closes. */
const MAX_SEARCHED = 64;

export class Tags {
  private readonly open: Element[] = [];

  constructor(private readonly scanner: Scanner) {}

  get areClosed(): boolean {
    return !this.open.length;
  }

  /** Reads what a `<` starts. */
  read(): void {
    const { scanner } = this;
    const { text, at } = scanner;
    if (text.startsWith('<!--', at)) return this.htmlComment();
    const [whole, slash, name = ''] = matchAt(TAG, text, at) ?? [];
    const inner = this.open.at(-1)?.name ?? '';
    if (!whole || (RAW.test(inner) && !(slash && name === inner))) return void scanner.at++;
    scanner.at += whole.length;
    if (!slash) return this.startTag(name);
    scanner.at += matchAt(/\s*>/y, text, scanner.at)?.[0].length ?? 0;
    const count = this.open
      .slice(-MAX_SEARCHED)
      .reverse()
      .findIndex((each) => each.name.toLowerCase() === name.toLowerCase());
    for (let index = 0; index <= count; index++) this.close();
  }

  closeAll(): void {
    while (this.open.length) this.close();
  }

  private close(): void {
    if (this.open.pop()!.component) this.scanner.write('}\n');
  }

  /** A comment hides its tags, but not its expressions. */
  private htmlComment(): void {
    const { scanner } = this;
    const end = scanner.text.indexOf('-->', scanner.at);
    const last = end < 0 ? scanner.text.length : end + 3;
    while (scanner.at < last) {
      if (scanner.text[scanner.at] === '@') scanner.transition();
      else scanner.at++;
    }
  }

  private startTag(name: string): void {
    const { scanner } = this;
    const { text } = scanner;
    const component: Range | undefined =
      scanner.hasComponents && COMPONENT.test(name) ? [scanner.at - name.length, scanner.at] : undefined;
    const parent = this.open.at(-1)?.component;
    if (component && parent && !name.includes('.')) scanner.write(`${Marker.child}(`, parent, ',', component, ');\n');
    if (component) scanner.write('{');
    const parameters: Part[] = [];
    while (scanner.at < text.length && text[scanner.at] !== '>' && text[scanner.at] !== '<') {
      const { at } = scanner;
      const [whole, attribute = '', quote] = matchAt(ATTRIBUTE, text, at) ?? [];
      // In a view, an `@` among the attributes starts an expression that writes some.
      const isExpression = text[at] === '@' && (!scanner.hasComponents || !/^@[a-z]/.test(attribute));
      if (isExpression) scanner.transition();
      else scanner.at += whole?.length ?? 1;
      if (isExpression || !whole) continue;
      const [, bound, parameter] = (component && PARAMETER.exec(attribute)) || [];
      if (parameter) parameters.push({ code: `,${parameter}`, at: at + (bound?.length ?? 0) });
      if (bound) parameters.push(`,${parameter}Changed`);
      if (quote !== undefined) this.value(name, attribute, quote, parameter !== undefined);
    }
    if (component) scanner.write(`${Marker.tag}(`, component, ...parameters, ');\n');
    this.open.push({ name, component });
    if (text[scanner.at - 1] === '/' || (!component && VOID.test(name.toLowerCase()))) this.close();
    if (text[scanner.at] === '>') scanner.at++;
  }

  private value(tag: string, attribute: string, quote: string, isParameter: boolean): void {
    const { scanner } = this;
    const { text, at: start } = scanner;
    const isCode = DIRECTIVE_ATTRIBUTE.test(attribute);
    // Only between the parentheses of `@(…)` may code have the value's own quote.
    if (isCode ? text.startsWith('@(', start) : this.hasTransition(quote))
      return this.mixedValue(quote, tag === 'partial' && attribute === 'name');
    const end = this.endOfText(quote);
    const written = text.slice(start, end);
    const value: Range = [start, end];
    scanner.at = end + quote.length;
    if (!written.trim()) return;
    if (isCode) scanner.write(`${Marker.use}(`, [start + Number(written.startsWith('@')), end], ');\n');
    else if (isParameter && attribute === 'Context' && /^\w+$/.test(written)) scanner.write('dynamic ', value, ';\n');
    else if (isParameter) scanner.write({ candidate: value });
    else if (!scanner.hasComponents) this.valueInView(tag, attribute, value);
  }

  private valueInView(tag: string, attribute: string, value: Range): void {
    const { scanner } = this;
    const written = scanner.text.slice(...value);
    const at = value[0];
    if (tag === 'partial' && attribute === 'name')
      scanner.write({ code: `${Marker.view}(${JSON.stringify(written)});\n`, at });
    else if (MODEL_ATTRIBUTE.test(attribute) || (tag === 'partial' && attribute === 'for'))
      scanner.write({ code: `${Marker.use}(Model${written.startsWith('[') ? '' : '.'}`, at }, value, ');\n');
    else if (CODE_ATTRIBUTE.test(attribute) || tag.startsWith('vc:') || /^!?Model\.|^typeof\(/.test(written))
      scanner.write({ candidate: value });
  }

  private hasTransition(quote: string): boolean {
    return this.scanner.text.slice(this.scanner.at, this.endOfText(quote)).includes('@');
  }

  /** Text with expressions in it, as in `class="row @kind"`. */
  private mixedValue(quote: string, namesView: boolean): void {
    const { scanner } = this;
    const { text } = scanner;
    if (namesView) scanner.write({ code: `${Marker.view}(null);\n`, at: scanner.at });
    while (scanner.at < text.length && !this.endsValue(scanner.at, quote)) {
      if (text[scanner.at] === '@') scanner.transition();
      else scanner.at++;
    }
    scanner.at += quote.length;
  }

  private endsValue(at: number, quote: string): boolean {
    const { text } = this.scanner;
    return quote ? text[at] === quote : /[\s>]/.test(text[at]!) || text.startsWith('/>', at);
  }

  private endOfText(quote: string): number {
    let { at } = this.scanner;
    while (at < this.scanner.text.length && !this.endsValue(at, quote)) at++;
    return at;
  }
}
