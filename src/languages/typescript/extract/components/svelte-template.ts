// Rewrites the markup of a Svelte file as code, with Svelte's own parser.
import type * as Svelte from 'svelte/compiler';
import type { AST } from 'svelte/compiler';
import type { Range } from '../../../../common/ranges';
import { markupRanges, maskScripts } from './markup';
import { TemplateCode, type Tag } from './template-code';

const STYLE = /(?<=<style[^>]{0,200}>)[^]*?(?=<\/style>)/g;

/** The parser gives every node its offsets, though the types of JavaScript's nodes do not say so. */
function rangeOf(node: object): Range {
  const { start, end } = node as AST.BaseNode;
  return [start, end];
}

export function svelteCode(text: string): TemplateCode {
  // Loaded on first use, since most workspaces have no Svelte.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { parse } = require('svelte/compiler') as typeof Svelte;
  const code = new TemplateCode(text);
  // Scripts and styles may need a preprocessor before this parser can read them.
  const markup = maskScripts(text).replace(STYLE, (style) => ' '.repeat(style.length));
  let root: AST.Root;
  try {
    root = parse(markup, { modern: true });
  } catch {
    code.unread.push(...markupRanges(text));
    return code;
  }
  new SvelteTemplate(code).fragment(root.fragment);
  return code;
}

class SvelteTemplate {
  constructor(private readonly code: TemplateCode) {}

  fragment(fragment: AST.Fragment | null | undefined, head: (string | Range)[] = []): void {
    if (fragment) this.code.block(head, () => fragment.nodes.forEach((node) => this.node(node)));
  }

  private node(node: AST.Fragment['nodes'][number]): void {
    const { code } = this;
    switch (node.type) {
      case 'IfBlock':
        this.fragment(node.consequent, ['if (', rangeOf(node.test), ')']);
        return this.fragment(node.alternate);
      case 'EachBlock':
        code.block(
          ['for (const ', node.context ? rangeOf(node.context) : '[]', ' of (', rangeOf(node.expression), '))'],
          () => {
            if (node.index) code.write(`let ${node.index};\n`);
            if (node.key) code.expression(rangeOf(node.key));
            this.fragment(node.body);
          },
        );
        return this.fragment(node.fallback);
      case 'AwaitBlock':
        code.block([], () => {
          code.write('const ', node.value ? rangeOf(node.value) : '[]', ' = await (', rangeOf(node.expression), ');\n');
          this.fragment(node.then);
        });
        this.fragment(node.catch, node.error ? ['(', rangeOf(node.error), ') =>'] : []);
        return this.fragment(node.pending);
      case 'SnippetBlock': {
        const [first, last] = [node.parameters[0], node.parameters.at(-1)];
        // The range of a parameter does not always include its type, so the list is taken up to its parenthesis.
        const end = code.text.lastIndexOf(')', node.body.nodes[0]?.start ?? node.end);
        const parameters = first && last ? [[rangeOf(first)[0], Math.max(end, rangeOf(last)[1])] as Range] : [];
        code.write('let ', rangeOf(node.expression), ';\n');
        return this.fragment(node.body, ['(', ...parameters, ') =>']);
      }
      case 'DebugTag':
        return node.identifiers.forEach((each) => code.expression(rangeOf(each)));
      default:
        // What stands between the braces of `{@const total = sum()}` is a statement.
        if ('declaration' in node)
          return code.write([node.start + (node.type === 'ConstTag' ? 2 : 1), node.end - 1], ';\n');
        if ('expression' in node) code.expression(rangeOf(node.expression));
        if ('attributes' in node) this.element(node);
        else if ('fragment' in node) this.fragment(node.fragment);
    }
  }

  private element(node: AST.ElementLike): void {
    const { code } = this;
    const tag: Tag = { name: node.name, at: node.start + 1, props: [], events: [] };
    if (node.type === 'Component') code.tags.push(tag);
    if (node.type === 'SvelteElement') code.expression(rangeOf(node.tag));
    const slotted: Range[] = [];
    for (const attribute of node.attributes) {
      const { type, start } = attribute;
      const nameAt = code.text.indexOf(':', start) + 1;
      if (type === 'LetDirective') {
        slotted.push(attribute.expression ? rangeOf(attribute.expression) : [nameAt, nameAt + attribute.name.length]);
        continue;
      }
      if (type === 'Attribute' || type === 'BindDirective') tag.props.push({ name: attribute.name, at: start });
      // These name a function of the script, and `style:color` is short for `style:color={color}`.
      if (/^(Use|Transition|Animate)Directive$/.test(type) || (type === 'StyleDirective' && attribute.value === true))
        code.expression([nameAt, nameAt + (attribute as AST.UseDirective).name.length]);
      if ('expression' in attribute && attribute.expression) code.expression(rangeOf(attribute.expression));
      const parts = 'value' in attribute && attribute.value !== true ? [attribute.value].flat() : [];
      for (const part of parts) this.node(part);
    }
    this.fragment(node.fragment, slotted.length ? ['(', ...slotted.flatMap((range) => [range, ',']), ') =>'] : []);
  }
}
