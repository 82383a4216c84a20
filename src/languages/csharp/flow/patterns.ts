// Local variables, deconstruction and patterns.
import { ANY, INERT, type Value } from '../../../facts/flow/ir';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule, TargetRule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { afterEquals, objectTypeOf } from './calls';

export const variablesOf: Rule = (x, node) => {
  const type = objectTypeOf(node);
  for (const declarator of node.children.filter((each) => each.type === 'variable_declarator')) {
    const [target, written] = [declarator.children[0], afterEquals(declarator)];
    const value = x.of(written);
    x.assign(target, type ? x.typed(type, value) : value, { scope: x.out.scope });
    if (target && written?.type === 'ref_expression') x.makeReference(target, value);
  }
};

/** Each part may be any member. In a loop it may be the whole, as the entries of a dictionary are kept as its elements. */
export const toTuple: TargetRule = (x, node, value, binding) => {
  const part = x.out.anyOf(x.out.load(value, ANY, node.end), node.parent?.type === 'foreach_statement' ? value : INERT);
  for (const each of node.children) x.assign(each, part, binding);
};

/** What a pattern binds may be in scope after the statement that has it, so it is declared for the whole function. */
export function match(x: Lowering, pattern: SyntaxNode | undefined, subject: Value): void {
  if (!pattern) return;
  const { out } = x;
  const { type, children } = pattern;
  if (type === 'when_clause' || type === 'relational_pattern') return void x.each(children);
  if (pattern.field === 'name' || type === 'parenthesized_variable_designation')
    return x.assign(pattern, subject, { scope: out.functionScope });
  if (type === 'subpattern' && children.length > 1) {
    const name = children[0]!;
    return match(x, children[1], out.load(subject, name.type === 'identifier' ? name.text : ANY, name.start));
  }
  const isList = type === 'list_pattern' || type === 'positional_pattern_clause' || type === 'argument_list';
  const part = isList ? out.anyOf(subject, out.load(subject, ANY, pattern.end)) : subject;
  for (const child of children) if (child.field !== 'type') match(x, child, part);
}
