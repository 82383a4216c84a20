// Names as people write them, in the spelling of any of the languages.
import { isDocument } from '../../documents/registry';
import type { Graph, GraphNode } from '../../graph/graph';
import { LANGUAGES } from '../../languages/registry';
import { folderOf } from '../../linker/tracking/project';
import { isTestOrSuite, labelOf, moduleOf } from '../symbols/symbols';

/** `crate::Cart::total`, `Cart#total`, `(*Cart).total`, `Cart.prototype.total` and `Cart.total()` give `Cart.total`. */
export function dotted(name: string): string {
  return LANGUAGES.reduce((text, { conventions }) => conventions.toDotted?.(text) ?? text, name)
    .replace(/::|(?<=\w)#/g, '.')
    .replace(/\(\)$/, '');
}

/** What a name can mean. Its other spellings count only if it means nothing as it is. */
export function symbolsNamed(graph: Graph, name: string): GraphNode[] {
  // A package is often a folder, whose files' names are no part of a qualified name.
  for (const qualifierOf of [moduleOf, folderOf]) {
    for (const spelling of new Set([name, dotted(name)])) {
      const lastNames = new Set([spelling, spelling.replace(/(<[^(]*>)?\(.*\)$/, '').replace(/.*\./s, '')]);
      const matches = [...lastNames]
        .flatMap((last) => graph.named(last))
        .filter((node) => node.parent && answersTo(node, spelling, qualifierOf));
      if (matches.length) return preferred(matches, spelling.includes('.'));
    }
  }
  return [];
}

/**
 * A suite is often named after what it tests, a field after what it holds, and a constructor after its class. A part of a
 * document, such as a mapper's statement, is often named after the code that uses it.
 */
function preferred(matches: readonly GraphNode[], isQualified: boolean): GraphNode[] {
  const isUsedByNamesake = (node: GraphNode): boolean =>
    isDocument(node.file) && node.incoming.some(({ from }) => !isDocument(from.file) && matches.includes(from));
  const declared = matches.filter((node) => !isTestOrSuite(node) && !isUsedByNamesake(node));
  const notFields = declared.filter((node) => node.symbol.kind !== 'field');
  const candidates = new Set([notFields, declared, matches].find((nodes) => nodes.length));
  return [...candidates].filter(
    (node) => isQualified || node.symbol.kind !== 'constructor' || !candidates.has(node.parent!),
  );
}

/**
 * Whether a name is the end of a symbol's dotted path, which may start with its module: `total`,
 * `shop.cart.Cart.total`.
 */
export function answersTo(node: GraphNode, name: string, qualifierOf = moduleOf): boolean {
  const qualifier = qualifierOf(node.file.path).replaceAll('/', '.');
  const names: string[] = [];
  for (let each = node; each.parent; each = each.parent) names.unshift(each.symbol.name);
  return [labelOf(node), names.join('.')].some((label) => `.${qualifier}.${label}`.endsWith(`.${name}`));
}
