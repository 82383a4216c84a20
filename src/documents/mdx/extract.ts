// Reads an MDX file as a script with a template. Markdown's own parser says which lines are code samples, which name nothing.
import type MarkdownIt from 'markdown-it';
import type { FileFacts } from '../../facts/facts';
import { lineStartsOf } from '../../facts/positions';
import type { Parse } from '../../languages/language';
import { TemplateCode } from '../../languages/typescript/extract/components/template-code';
import { Extractor } from '../../languages/typescript/extract/extractor';
import type { DocumentSyntax, Tokens } from '../format';
import { tokensIn } from '../tokens';

export const syntax: DocumentSyntax = { extract, tokenize };

const FRONT_MATTER = /^\uFEFF?---\r?\n[^]*?\n---(?=\r?\n|$)/;
/** A block that starts with `import` or `export` at the start of a line, up to a blank line that no indented or closing line follows. */
const MODULE_BLOCK =
  /(?<=^|\n[ \t\r]*\n)(?:import\s+(?:['"{*]|[\w$]+\s*(?:,|from\b))|export\s+(?:const|let|var|function|class|default|async|[{*]))[^]*?(?=\n[ \t\r]*\n(?![ \t})\]])|$)/g;
const NOT_MARKUP = /(`+)(?!`)(?:[^\n]|\n(?![ \t\r]*\n))*?(?<!`)\1(?!`)|<!--[^]*?-->|\\./g;
const TAG_OR_BRACE = /<([A-Z][\w$]*(?:\.[\w$]+)*)|\{/g;
/** Bounds the search for the end of an expression, so that many unclosed braces cannot take quadratic time. */
const MAX_EXPRESSION_LENGTH = 20_000;

const blank = (text: string): string => text.replace(/[^\n]/g, ' ');

let markdown: InstanceType<typeof MarkdownIt> | undefined;

/** The text with white space in the place of its front matter and its fenced code. */
function withoutSamples(text: string): string {
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const library = require('markdown-it') as typeof MarkdownIt & { default?: typeof MarkdownIt };
  // In MDX, indentation never makes a code block.
  markdown ??= new (library.default ?? library)().disable(['code', 'inline']);
  const body = text.replace(FRONT_MATTER, (matter) => `${blank(matter.slice(0, -1))}\n`);
  const lineStarts = lineStartsOf(body);
  let masked = '';
  for (const { type, map } of markdown.parse(body, {})) {
    const [start, end] = type === 'fence' && map ? map.map((line) => lineStarts[line] ?? body.length) : [];
    if (start !== undefined && start >= masked.length)
      masked += body.slice(masked.length, start) + blank(body.slice(start, end));
  }
  return masked + body.slice(masked.length);
}

async function extract(path: string, text: string, parse: Parse): Promise<FileFacts> {
  const content = withoutSamples(text);
  let script = '';
  for (const { 0: block, index } of content.matchAll(MODULE_BLOCK))
    script += blank(content.slice(script.length, index)) + block;
  const markup = content.replace(MODULE_BLOCK, blank);
  const tree = await parse('tsx', script + blank(content.slice(script.length)));
  const template = await codeOf(text, markup).finish((program) => parse('tsx', program));
  // Sites add syntax of their own in braces, such as `{#anchor}`, which names no code.
  const page = { ...tree, template: { ...template, errors: [] } };
  return new Extractor(path, page).extract();
}

function codeOf(text: string, written: string): TemplateCode {
  const code = new TemplateCode(text);
  const markup = written.replace(NOT_MARKUP, blank);
  let end = 0;
  for (const { 1: name, index } of markup.matchAll(TAG_OR_BRACE)) {
    if (index < end) continue;
    if (name) {
      code.tags.push({ name, at: index + 1, props: [], events: [] });
      continue;
    }
    end = closingBraceOf(markup, index) ?? index;
    const inner = written.slice(index + 1, end);
    // Inside a list, an expression can also be empty, a comment or a spread.
    if (end > index && !/^\s*[#.][\w-]/.test(inner) && !inner.includes('\\')) code.write('[', [index + 1, end], '];\n');
    else if (end > index) code.unread.push([index + 1, end]);
  }
  return code;
}

function closingBraceOf(text: string, opening: number): number | undefined {
  for (let at = opening, depth = 0; at < Math.min(text.length, opening + MAX_EXPRESSION_LENGTH); at++) {
    if (text[at] === '{') depth++;
    else if (text[at] === '}' && --depth === 0) return at;
  }
  return undefined;
}

/** Indentation and line breaks have a meaning in Markdown, so whole lines are compared. */
function tokenize(_path: string, text: string): Tokens {
  return { tokens: tokensIn(text, [0, text.length], /^[ \t]*\S.*$/gm), comments: [], errors: [] };
}
