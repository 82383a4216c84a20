// Rewrites the template of a Vue file as code, with Vue's own parser.
import type * as Vue from '@vue/compiler-dom';
import { camelCase, pascalCase } from 'scule';
import type { Range } from '../../../../common/ranges';
import { TemplateCode, type Tag } from './template-code';

const STYLE_BINDING = /\bv-bind\(\s*(?:'([^']+)'|"([^"]+)"|([^'"()]+))\s*\)/dg;
const BUILT_IN = /^(bind|on|model|if|else|else-if|for|slot|show|html|text|once|pre|memo|cloak)$/;

const rangeOf = ({ loc }: Vue.Node): Range => [loc.start.offset, loc.end.offset];

export function vueCode(text: string): TemplateCode {
  // Loaded on first use, since most workspaces have no Vue.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  return new VueTemplate(require('@vue/compiler-dom') as typeof Vue, new TemplateCode(text)).read();
}

class VueTemplate {
  constructor(
    private readonly vue: typeof Vue,
    private readonly code: TemplateCode,
  ) {}

  read(): TemplateCode {
    const { vue, code } = this;
    const onError = ({ loc }: Vue.CompilerError): unknown => code.errors.push(loc?.start.offset ?? 0);
    for (const block of vue.parse(code.text, { parseMode: 'sfc', onError }).children) {
      if (block.type !== vue.NodeTypes.ELEMENT) continue;
      const source = this.attribute(block, 'src')?.value;
      if (source) code.sources.push({ name: source.content, at: source.loc.start.offset });
      const language = this.attribute(block, 'lang')?.value?.content ?? 'html';
      if (block.tag === 'style') this.style(block);
      else if (block.tag === 'template' && language === 'html') this.nodes(block.children);
      else if (block.tag === 'template') code.unread.push(rangeOf(block));
    }
    return code;
  }

  private style({ loc }: Vue.ElementNode): void {
    for (const { indices } of loc.source.matchAll(STYLE_BINDING)) {
      const [start, end] = indices!.slice(1).find(Boolean)!;
      this.code.expression([loc.start.offset + start, loc.start.offset + end]);
    }
  }

  private attribute({ props }: Vue.ElementNode, name: string): Vue.AttributeNode | undefined {
    return props.find(
      (each): each is Vue.AttributeNode => each.type === this.vue.NodeTypes.ATTRIBUTE && each.name === name,
    );
  }

  private nodes(nodes: readonly Vue.TemplateChildNode[]): void {
    const { NodeTypes } = this.vue;
    for (const node of nodes) {
      if (node.type === NodeTypes.INTERPOLATION && node.content.loc.source) this.code.expression(rangeOf(node.content));
      else if (node.type === NodeTypes.ELEMENT) this.element(node);
    }
  }

  /** A loop's variables are in scope in the condition, as in Vue 2. A slot's are in scope only in the content. */
  private element(node: Vue.ElementNode): void {
    const { code } = this;
    const directives = node.props.filter((each) => each.type === this.vue.NodeTypes.DIRECTIVE);
    const named = (...names: string[]): Vue.DirectiveNode | undefined =>
      directives.find(({ name }) => names.includes(name));
    const [condition, loop] = [named('if', 'else-if')?.exp, named('for')?.forParseResult];
    const slot =
      named('slot')?.exp ??
      (this.attribute(node, 'slot-scope') ?? (node.tag === 'template' ? this.attribute(node, 'scope') : undefined))
        ?.value;
    const content = (): void => {
      this.tag(node, directives);
      for (const directive of directives) this.directive(directive);
      const reference = this.attribute(node, 'ref')?.value;
      if (reference) code.optionalNames.push({ name: reference.content, at: reference.loc.start.offset + 1 });
      if (slot) code.block(['(', unquoted(slot), ') =>'], () => this.nodes(node.children));
      else this.nodes(node.children);
    };
    const body = condition ? (): void => code.block(['if (', rangeOf(condition), ')'], content) : content;
    if (loop) this.loop(loop, body);
    else body();
  }

  private loop({ source, value, key, index }: Vue.ForParseResult, body: () => void): void {
    const { code } = this;
    code.block(['for (const ', value ? rangeOf(value) : '[]', ' of (', rangeOf(source), '))'], () => {
      for (const each of [key, index]) if (each) code.write('let ', rangeOf(each), ';\n');
      body();
    });
  }

  private directive({ name, arg, exp, loc }: Vue.DirectiveNode): void {
    const { code } = this;
    const argument = arg?.type === this.vue.NodeTypes.SIMPLE_EXPRESSION ? arg : undefined;
    // The range of `:[name]` includes its brackets.
    if (argument && !argument.isStatic) code.expression(rangeOf(argument));
    if (!BUILT_IN.test(name)) code.optionalNames.push({ name: `v${pascalCase(name)}`, at: loc.start.offset });
    if (/^(if|else-if|for|slot)$/.test(name)) return;
    if (!exp) {
      if (name === 'bind' && argument?.isStatic)
        code.name({ name: camelCase(argument.content), at: argument.loc.start.offset });
    } else if (name === 'on' && argument && !/^\s*(async\s+)?function\b/.test(exp.loc.source)) {
      code.block(['() =>'], () => code.write(rangeOf(exp), ';'));
    } else if (exp.loc.source.trim()) {
      code.expression(rangeOf(exp));
    }
  }

  private tag(node: Vue.ElementNode, directives: readonly Vue.DirectiveNode[]): void {
    const { NodeTypes, ElementTypes } = this.vue;
    if (node.tagType !== ElementTypes.COMPONENT || node.tag === 'component') return;
    const tag: Tag = { name: node.tag, at: node.loc.start.offset + 1, props: [], events: [] };
    for (const { type, name, loc } of node.props)
      if (type === NodeTypes.ATTRIBUTE) tag.props.push({ name: camelCase(name), at: loc.start.offset });
    for (const { name, arg, loc } of directives) {
      const written = arg?.type === NodeTypes.SIMPLE_EXPRESSION && arg.isStatic ? arg.content : undefined;
      const key = written ?? (name === 'model' && !arg ? 'modelValue' : undefined);
      const list = name === 'on' ? tag.events : name === 'bind' || name === 'model' ? tag.props : undefined;
      if (key) list?.push({ name: camelCase(key), at: loc.start.offset });
    }
    this.code.tags.push(tag);
  }
}

/** The location of a plain attribute's value includes its quotes. */
function unquoted(node: Vue.Node): Range {
  const [start, end] = rangeOf(node);
  return /^["']/.test(node.loc.source) ? [start + 1, end - 1] : [start, end];
}
