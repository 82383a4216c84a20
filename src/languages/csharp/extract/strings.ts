// String literals in their four spellings: regular, verbatim (`@"…"`), raw (`"""…"""`) and interpolated (`$"…"`).
import { UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { StringPart } from '../../../facts/literals';
import { dedented, unescaped, withSingleBraces } from '../../../facts/string-syntax';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { stringOf } from './syntax';

export function plainString({ facts, types }: Extractor, node: SyntaxNode): Expression {
  const literal = facts.string([textOf(node)], node.start, types.keyword('string'));
  // A type's name may be followed by its assembly's.
  facts.mention(stringOf(node).replace(/^([\w.+]+\.[\w+]+), ?[A-Z][\w.]*(,.*)?$/, '$1'), node.start, literal);
  return literal;
}

export function interpolatedString({ facts, types, expressions }: Extractor, node: SyntaxNode): Expression {
  const isRaw = node.has('interpolation_quote');
  const isVerbatim = node.children[0]?.text.includes('@');
  const parts = node.children.map((part): StringPart => {
    if (part.type === 'escape_sequence') return unescaped(part.text);
    if (part.type === 'string_content') {
      facts.mention(stringOf(part), part.start);
      if (isRaw) return part.text;
      return withSingleBraces(isVerbatim ? part.text.replaceAll('""', '"') : part.text);
    }
    if (part.type !== 'interpolation') return '';
    const value = expressions.of(part.children.find(({ type }) => !type.startsWith('interpolation')));
    // An alignment or a format changes the text.
    return part.children.some(({ type }) => type.endsWith('_clause')) ? UNKNOWN_VALUE : value;
  });
  // What a raw string of several lines loses as indentation depends on all of its lines.
  const isIndented = isRaw && node.text.includes('\n');
  return facts.string(isIndented ? [UNKNOWN_VALUE] : parts, node.start, types.keyword('string'));
}

function textOf(node: SyntaxNode): string {
  if (node.type === 'raw_string_literal') {
    const content = node.find('raw_string_content')?.text ?? '';
    return content.includes('\n') ? dedented(content).replace(/\n$/, '') : content;
  }
  const { text } = node;
  const written = text.slice(text.indexOf('"') + 1, text.lastIndexOf('"'));
  return node.type === 'verbatim_string_literal' ? written.replaceAll('""', '"') : unescaped(written);
}
