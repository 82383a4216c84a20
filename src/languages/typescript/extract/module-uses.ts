// Whether the code around `import()` or `require` names the members that it takes, or passes the module on.
import type { SyntaxNode } from '../../../syntax/node';
import { testRules } from '../test-rules';
import { isFunction, stringOf } from './syntax';

const TRANSPARENT = /^(parenthesized|non_null|as|satisfies|await)_expression$/;
/** The parent nodes through which the value of `require` escapes. Anywhere else, inference follows the value. */
const PASSES_ON = new Set(['arguments', 'array', 'arrow_function', 'return_statement', 'jsx_expression']);

function outermost(node: SyntaxNode): SyntaxNode {
  let outer = node;
  while (outer.parent && TRANSPARENT.test(outer.parent.type)) outer = outer.parent;
  return outer;
}

/** @param isPromised Whether the call gives a promise of the module. */
export function isUsedWhole(call: SyntaxNode, isPromised: boolean): boolean {
  const value = outermost(call);
  const { parent } = value;
  if (!parent || parent.type === 'expression_statement' || parent.type === 'unary_expression') return false;
  const callee = parent.type === 'arguments' ? parent.parent?.child('function') : undefined;
  // A mock's path, and the helpers that compilers write around `require`.
  if (callee && (/^(\w+\.)?_\w+$/.test(callee.text) || testRules.find('call', callee.text, 'namesModule')))
    return false;
  if (!isPromised) return PASSES_ON.has(parent.type);
  if (parent.type === 'variable_declarator') return bindsWhole(parent.child('name'), parent.parent?.parent);
  if (parent.type !== 'member_expression') return !namesMember(value);
  const method = parent.child('property')?.text ?? '';
  if (!/^(then|catch|finally)$/.test(method) || parent.parent?.type !== 'call_expression') return false;
  if (method !== 'then') return isUsedWhole(parent.parent, true);
  const [callback] = parent.parent.child('arguments')?.children ?? [];
  if (!callback || !isFunction(callback)) return true;
  const parameter = callback.child('parameter') ?? callback.child('parameters')?.children[0];
  return bindsWhole(parameter?.child('pattern') ?? parameter, callback);
}

function namesMember({ parent, field }: SyntaxNode): boolean {
  if (!parent || field !== 'object') return false;
  if (parent.type === 'subscript_expression') return stringOf(parent.child('index')) !== undefined;
  return parent.child('property')?.text !== 'then';
}

/** Whether a pattern that takes the module lets all of it be used within `scope`. */
function bindsWhole(pattern: SyntaxNode | undefined, scope: SyntaxNode | undefined): boolean {
  if (!pattern || !scope) return false;
  if (pattern.type !== 'identifier') return pattern.has('rest_pattern');
  if (scope.type === 'export_statement') return true;
  const pending = [scope];
  for (const node of pending) {
    for (const child of node.children) pending.push(child);
    const isUse =
      node !== pattern && /^(shorthand_property_)?identifier$/.test(node.type) && node.text === pattern.text;
    if (isUse && !namesMember(outermost(node))) return true;
  }
  return false;
}
