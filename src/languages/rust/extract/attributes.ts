import { applied, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Declaration } from '../../../facts/facts';
import { tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import { annotate, FOR_TOOLS } from './annotations';
import type { Extractor } from './extractor';
import { mentionIncludedFiles } from './includes';
import { attributeName, nameOf, type Item } from './syntax';

/** Attributes whose arguments are expressions. */
const TAKES_CODE = /^(case|values|test_case|test_matrix|error)$/;
/** Arguments that name a function in a string, as serde's do. */
const NAMED_IN_STRING = /^(default|(de)?serialize_with|skip_serializing_if|getter)$/;

/** What the arguments of attributes name. Only their macros know their grammar, so this goes by convention. */
export class Attributes {
  constructor(private readonly x: Extractor) {}

  /** Puts an item's attributes on its declaration, and refers to what they name. */
  visit(item: Item, declaration: Declaration | undefined): void {
    const { attributes } = item;
    if (declaration) annotate(this.x, declaration, item);
    for (const attribute of attributes) {
      const [name, tree] = [attributeName(attribute), attribute.children[0]?.child('arguments')];
      this.includedFiles(attribute);
      if (FOR_TOOLS.test(name)) continue;
      this.x.macros.mention(attribute.children[0]?.child('value'));
      if (!tree) continue;
      if (TAKES_CODE.test(name)) this.x.macros.tokens(tree);
      else this.settings(tree);
    }
  }

  /** `#[doc = include_str!("…")]`, also inside a `cfg_attr`. */
  includedFiles(attribute: SyntaxNode): void {
    if (attribute.text.includes('include_')) mentionIncludedFiles(this.x.facts, attribute);
  }

  /** `key = value`, at any depth. */
  private settings(tree: SyntaxNode): void {
    const parts = tokensOf(tree);
    parts.forEach((token, index) => {
      this.x.macros.mention(token);
      if (token.type === 'token_tree') this.settings(token);
      else if (parts[index - 1]?.type !== '=') return;
      else if (token.type === 'string_literal') this.inString(parts[index - 2]?.text ?? '', token);
      else if (/^(identifier|crate|self|super)$/.test(token.type)) this.path(parts, index);
    });
  }

  private inString(key: string, { text, start }: SyntaxNode): void {
    const { paths } = this.x;
    const path = text.slice(1, -1);
    if (!/^\w+(::\w+)*$/.test(path)) return;
    if (NAMED_IN_STRING.test(key)) paths.inText(path, start + 1);
    if (key !== 'with') return;
    // serde's `with` names a module that has `serialize`, `deserialize` or both.
    const module = paths.ofText(path);
    for (const name of ['serialize', 'deserialize'])
      this.x.facts.refer('value', applied(paths.step(module, name), [UNKNOWN_VALUE]), start + 1);
  }

  /** Refers to a path among the tokens. It gives an edge if it resolves, and no gap if it does not. */
  private path(tokens: readonly SyntaxNode[], first: number): void {
    const { facts, paths } = this.x;
    let last = first;
    while (tokens[last + 1]?.type === '::' && tokens[last + 2]?.type === 'identifier') last += 2;
    const names = tokens.slice(first, last + 1).filter(({ type }) => type !== '::');
    if (names.length === 1 && (names[0]!.type !== 'identifier' || this.x.local(nameOf(names[0]!)))) return;
    const path = paths.ofText(names.map(nameOf).join('::'));
    facts.refer('value', applied(path, [UNKNOWN_VALUE]), tokens[last]!.start);
  }
}
