// Attributes as calls. The grammar leaves their arguments as bare tokens, which are read by the usual convention:
// `#[get("/a", rank = 2, guard(Admin))]` has a string, a labelled value and a nested call.
import { call, UNKNOWN_VALUE } from '../../../facts/expressions';
import type { Call, Declaration, Expression } from '../../../facts/facts';
import { listLiteral } from '../../../facts/literals';
import { codeOf, tokensOf } from '../../../syntax/code';
import type { SyntaxNode } from '../../../syntax/node';
import type { Extractor } from './extractor';
import { attributeName, type Item } from './syntax';

/** Attributes that only the compiler and its tools read. */
export const FOR_TOOLS =
  /^(doc|cfg|derive|repr|allow|expect|warn|deny|forbid|inline|cold|must_use|deprecated|track_caller|target_feature|link_name|(un)?stable|rustc_\w+|skip|ignore|should_panic)$/;
/** Attributes that wrap a function's body, and leave the calling to its callers. */
const WRAPS = /^(cfg_attr|main|instrument|async_trait|async_recursion|automock|automatically_derived|fixture)$/;
const PATH = /^\w+(::\w+)*$/;

/** `#[doc = "…"]` is a comment, and is left out. */
export function annotate(x: Extractor, declaration: Declaration, { attributes }: Item): void {
  for (const item of attributes) {
    const attribute = item.children[0];
    if (!attribute?.children[0] || attributeName(item) === 'doc') continue;
    const made = callOf(
      x,
      x.paths.ofText(codeOf(attribute.children[0]).replace(/^::/, '')),
      attribute.child('arguments'),
    );
    const value = attribute.child('value');
    if (value) made.args.push(x.macros.literal(value));
    // Any other attribute, such as `#[get("/")]` or `#[no_mangle]`, may let a framework or a program find the item.
    const isForTools = appliedNames(item).every((name) => FOR_TOOLS.test(name) || WRAPS.test(name));
    x.facts.annotate(declaration, [{ call: made, at: item.start, isForTools }]);
  }
}

/** An attribute's name, or the names of those that a `cfg_attr` applies after its condition. */
function appliedNames(attribute: SyntaxNode): string[] {
  const [name, tree] = [attributeName(attribute), attribute.children[0]?.child('arguments')];
  if (name !== 'cfg_attr' || !tree) return [name];
  const tokens = tokensOf(tree);
  const applied = tokens.slice(tokens.findIndex(({ type }) => type === ','));
  return applied.flatMap(({ type, text }, index) =>
    /^(identifier|unsafe)$/.test(type) && applied[index + 1]?.type !== '::' ? text : [],
  );
}

function callOf(x: Extractor, callee: Expression, tree: SyntaxNode | undefined): Call {
  const all = tree ? argumentsIn(tree) : [];
  const labels = all.map(([first, second]) => (second?.type === '=' ? first!.text : ''));
  const args = all.map((tokens, index) => valueOf(x, labels[index] ? tokens.slice(2) : tokens));
  return { ...call(callee, 'implied', args), labels: labels.some(Boolean) ? labels : undefined };
}

/** The tokens between the commas of a pair of brackets. */
function argumentsIn(tree: SyntaxNode): SyntaxNode[][] {
  const all: SyntaxNode[][] = [[]];
  for (const token of tokensOf(tree).slice(1, -1)) {
    if (token.type === ',') all.push([]);
    else all.at(-1)!.push(token);
  }
  return all.filter((tokens) => tokens.length);
}

function valueOf(x: Extractor, tokens: readonly SyntaxNode[]): Expression {
  const last = tokens.at(-1);
  const tree = last?.type === 'token_tree' ? last : undefined;
  if (tokens.length === 1 && !tree && last!.type !== 'identifier') return x.macros.literal(last!);
  if (tokens.length === 1 && tree)
    return listLiteral(
      argumentsIn(tree).map((item) => valueOf(x, item)),
      UNKNOWN_VALUE,
    );
  const path = (tree ? tokens.slice(0, -1) : tokens).map(({ text }) => text).join('');
  if (!PATH.test(path)) return UNKNOWN_VALUE;
  return tree ? callOf(x, x.paths.ofText(path), tree) : x.paths.ofText(path);
}
