// Imports and exports.
import type { Value } from '../../../facts/flow/ir';
import { imported } from '../../../facts/flow/lowering/calls';
import { define } from '../../../facts/flow/lowering/functions';
import type { Lowering } from '../../../facts/flow/lowering/lowering';
import type { Rule } from '../../../facts/flow/lowering/syntax';
import type { SyntaxNode } from '../../../syntax/node';
import { keyOf, stringOf, unwrap } from '../extract/syntax';

export function moduleOf(x: Lowering, specifier: string, at: number, member?: string): Value {
  const module = specifier.replace(/^node:/, '').replace(/\/promises$/, '');
  return imported(x, [module, member].filter(Boolean).join('.'), at);
}

export const importOf: Rule = (x, node) => {
  const required = node.find('import_require_clause');
  const source = (required ?? node).child('source');
  const bind = (name: SyntaxNode | undefined, member?: string): void => {
    const taken = member === 'default' ? undefined : member;
    x.declare(name, moduleOf(x, stringOf(source) ?? '', source?.start ?? node.start, taken), true);
  };
  if (required) bind(required.children[0]);
  for (const part of node.find('import_clause')?.children ?? []) {
    if (part.type === 'identifier') bind(part);
    else if (part.type === 'namespace_import') bind(part.children[0]);
    else for (const each of part.children) bind(each.child('alias') ?? each.child('name'), keyOf(each.child('name')));
  }
};

export const exportOf: Rule = (x, node) => {
  if (node.child('declaration')) return void x.part(node, 'declaration');
  const value = node.child('value') ?? (node.has('=') ? node.children.at(-1) : undefined);
  const holder = { name: 'default', at: node.start };
  if (value) define(x, holder, x.of(value, { holder }));
};

export function isLoader(callee: SyntaxNode | undefined): boolean {
  return callee?.type === 'import' || (callee?.type === 'identifier' && callee.text === 'require');
}

/** `require('x')`, `require('x').y` or `await import('x')`, which name what the linker knows. */
export function isImported(written: SyntaxNode | undefined): boolean {
  const node = written && unwrap(written);
  if (node?.type === 'member_expression') return isImported(node.child('object'));
  if (node?.type === 'await_expression') return isImported(node.children[0]);
  return node?.type === 'call_expression' && isLoader(node.child('function'));
}
