// The files that `include!`, `include_str!` and `include_bytes!` read when the crate is compiled.
import type { FactsBuilder } from '../../../facts/builder';
import { special } from '../../../facts/expressions';
import { Flag } from '../../../facts/facts';
import { folderOf, joinPath } from '../../../linker/tracking/project';
import { tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { Key } from '../keys';

const INCLUDES = /^include(_str|_bytes)?$/;
/** The part of a path that lies inside its package, if the package is laid out as usual. */
const IN_PACKAGE = /(?:^|\/)((?:src|tests|examples|benches)\/(?!(?:.*\/)?src\/).*)$/;

const isString = ({ type }: SyntaxNode): boolean => type.endsWith('string_literal');
const contentOf = (literal: SyntaxNode): string => literal.find('string_content')?.text ?? '';

/** The path that a macro's arguments spell, relative to the file. Undefined if only the build knows it. */
function pathIn(tree: SyntaxNode, from: string): string | undefined {
  const tokens = tokensOf(tree);
  let path = '';
  for (const [index, token] of tokens.entries()) {
    const macro = tokens[index - 2]?.text;
    if (isString(token)) path += contentOf(token);
    if (token.type !== 'token_tree') continue;
    const inner = pathIn(token, from);
    if (macro === 'concat' && inner !== undefined) path += inner;
    else if (macro === 'env' && inner === 'CARGO_MANIFEST_DIR') path += wayToPackage(from);
    else return undefined;
  }
  return path;
}

function wayToPackage(from: string): string {
  const folders = IN_PACKAGE.exec(from)?.[1]!.split('/').slice(1) ?? [];
  return folders.map(() => '..').join('/') || '.';
}

/** Reports the whole path of each file that is included in this invocation or attribute. */
export function mentionIncludedFiles(facts: FactsBuilder, node: SyntaxNode): void {
  const tokens = tokensOf(node);
  tokens.forEach((token, index) => {
    const macro = tokens[index - 2];
    const isInclude = token.type === 'token_tree' && INCLUDES.test((macro?.child('name') ?? macro)?.text ?? '');
    if (isInclude) facts.mention(pathIn(token, facts.file.path) ?? '', token.start);
    else mentionIncludedFiles(facts, token);
  });
}

/** Code from a file that is not indexed may call whatever the module around `include!` can name. */
export function noteIncludedCode(x: Extractor, invocation: SyntaxNode): void {
  const { facts } = x;
  const { path } = facts.file;
  const tree = invocation.find('token_tree');
  const included = tree && pathIn(tree, path);
  const reach = special('nameable', { kind: 'text', text: included ? joinPath(folderOf(path), included) : '' });
  facts.blindSpot(
    included ? 'reflection' : 'generatedCode',
    invocation,
    '`include!` brings in code that is not read here',
    reach,
  );
  if (facts.owner.parent) return;
  // The file stands in for the items that it includes.
  const items = facts.declare('variable', Key.includer, Flag.Value, facts.file.scope);
  items.symbol = facts.owner;
  x.announce(Key.includer, items);
}
