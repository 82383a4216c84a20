// `include` and `require`, which run the top level of another file.
import { posix } from 'node:path';
import { call, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Expression } from '../../../facts/facts';
import type { SyntaxNode } from '../../../syntax/node';
import { INCLUDED } from '../names';
import type { Extractor } from './extractor';
import { argumentsOf, functionCalledBy, operandsOfConcatenation, textOf } from './syntax';

/** Stands for a part of a path that is computed. */
const ANY = '*';
const MAX_LEVELS = 32;

export function include({ facts, expressions, namespaces }: Extractor, node: SyntaxNode): Expression {
  const [written] = node.children;
  // As a call, it lets the rules of a framework know where a file is included.
  facts.refer('call', call(namespaces.named('require'), 'implied', [expressions.of(written)]), node.start);
  const path = pathIn(written);
  if (path.lastIndexOf(ANY) <= 0 && /[^*/]$/.test(path) && !path.startsWith(`${ANY}.`)) {
    facts.refer('import', facts.module(INCLUDED + path), node.start);
  } else {
    const prefix = prefixOf(path, facts.file.path);
    facts.blindSpot('dynamicImport', node, 'a file is included by a computed path', undefined, prefix || undefined);
  }
  return UNKNOWN_VALUE;
}

/** What a computed path is known to start with, from the root or from some folder. */
function prefixOf(path: string, from: string): string {
  const known = /^(?:\*\/)?([^*]*)/.exec(path)![1]!;
  return (known.startsWith('.') ? posix.join(posix.dirname(from), known) : known).replace(/^[./]+/, '');
}

/** The path that an expression gives. One that is known to start at the file's own folder starts with a dot. */
function pathIn(node: SyntaxNode | undefined): string {
  if (!node) return ANY;
  if (node.type === 'parenthesized_expression') return pathIn(node.children[0]);
  if (node.type === 'name') return { __DIR__: '.', __FILE__: './_', DIRECTORY_SEPARATOR: '/' }[node.text] ?? ANY;
  if (functionCalledBy(node) === 'dirname') {
    const [inner, count] = argumentsOf(node);
    const [path, levels] = [pathIn(inner), Number(count?.text ?? 1)];
    return path.startsWith('.') && levels > 0 && levels < MAX_LEVELS ? path + '/..'.repeat(levels) : ANY;
  }
  if (node.type === 'string_content') return node.text;
  const operands = node.type === 'encapsed_string' ? node.children : operandsOfConcatenation(node);
  return textOf(node) ?? (operands[0] === node ? ANY : operands.map(pathIn).join('').replace(/\*+/g, ANY));
}
