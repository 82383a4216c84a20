// Which strings may stand for a function or a class of the global namespace.
//
// Any string can be called, and hooks are registered that way: `add_action('init', 'shop_start')`. Most strings are data,
// though, and a helper such as `user()` must not gain a user from each `'user'`. So a string counts by where it stands,
// and a single word counts in fewer places than a name of several words.
import type { SyntaxNode } from '../../../syntax/node';
import { functionCalledBy, IDENTIFIER, variableIn } from './syntax';

/** A name such as `ShopFront` is left out, since a product's title is spelled that way too. */
const SEVERAL_WORDS = /[^_]_[^_]|^\p{Ll}+\p{Lu}/u;
const HOLDS_CALLABLE = /call|func|handl|hook|listen|filter|render|class|^\W*(?:f|fn|cb)\W*$/i;
const ONLY_ASKS = /^(?:\w+_exists|defined?|compact|in_array)$/;
const PASSES_VALUE_ON = /^(?:conditional_expression|parenthesized_expression)$/;
const KEEPS_VALUE =
  /^(?:return_statement|arrow_function|match_(?:conditional|default)_expression|(?:property|const)_element|assignment_expression|\w+_parameter)$/;

export function mayBeCalled(string: SyntaxNode, text: string): boolean {
  if (!IDENTIFIER.test(text)) return false;
  let value = string;
  while (PASSES_VALUE_ON.test(value.parent!.type) || value.parent!.child('operator')?.type === '??')
    value = value.parent!;
  const user = value.parent!;
  const isDistinctive = SEVERAL_WORDS.test(text);
  if (user.type === 'argument') {
    const callee = functionCalledBy(user.parent?.parent);
    if (callee === undefined) return isDistinctive;
    // The first argument is usually the key or the event, and a later one the callback.
    return !ONLY_ASKS.test(callee) && (isDistinctive || user !== user.parent!.children[0]);
  }
  const isValue = user.children.at(-1) === value;
  if (!isValue || !(user.type === 'array_element_initializer' || KEEPS_VALUE.test(user.type))) return false;
  const [holder] = user.children;
  return isDistinctive || (holder !== value && HOLDS_CALLABLE.test(variableIn(holder) ?? holder!.text));
}
