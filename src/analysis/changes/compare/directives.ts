// Comments that a tool obeys or runs are code.
import type { FileFacts, SymbolFacts } from '../../../facts/facts';
import type { SyntaxNode, SyntaxTree } from '../../../syntax/node';
import { languageOfFile } from '../../../languages/registry';
import { descendantsOf } from '../../../facts/constructs/syntax';

/** Returns each comment that is a directive, with the symbol that it belongs to. */
export function directivesOf({ root }: SyntaxTree, facts: FileFacts): [SyntaxNode, SymbolFacts][] {
  const { symbols } = facts;
  const comments = [...descendantsOf(root)].filter(({ isExtra, parent }) => isExtra && !parent?.isExtra);
  const { ofFile = [], ofSymbol = [] } = languageOfFile(facts).constructs.directives?.(comments) ?? {};
  const shebang = comments.filter(({ start, text }) => !start && text.startsWith('#!'));
  const file = symbols[0]!;
  const ownerOf = ({ start, end }: SyntaxNode): SymbolFacts => {
    const around = symbols.findLast(({ spans }) => spans.some((span) => span.start <= start && start < span.end));
    const outer = around ?? file;
    if (outer.kind === 'function' || outer.kind === 'method' || outer.kind === 'test') return outer;
    return symbols.find(({ parent, at }) => parent === outer && at >= end) ?? outer;
  };
  return [
    ...[...shebang, ...ofFile].map((comment): [SyntaxNode, SymbolFacts] => [comment, file]),
    ...ofSymbol.map((comment): [SyntaxNode, SymbolFacts] => [comment, ownerOf(comment)]),
  ];
}
