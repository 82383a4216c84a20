// As much of PHP's standard library as carries the workspace's types. Every other global name is outside.
//
// An array has one type parameter, for its values. `_Outside` stands for any generic class of a library. `Traversable`
// is no base of the other iterable types here, so that it lends them no members that they lack in PHP.
export const PRELUDE = String.raw`<?php
class _object {}
class _scalar { function current(): void; function offsetGet(): void; }
class _string extends _scalar {}
/** @template V */
class _array {
  /** @return V */ function current();
  /** @return V */ function offsetGet();
}
/**
 * @template Name
 * @template First
 * @template Last
 */
class _Outside {
  /** @return Last */ function current();
  /** @return Last */ function offsetGet();
}
class Closure {
  function __invoke(...$arguments): mixed;
  function call(...$arguments): mixed;
  function bindTo(...$arguments): static;
  /** @template T
   * @param T $closure
   * @return T */
  static function bind($closure, ...$rest);
  /** @template T
   * @param T $callback
   * @return T */
  static function fromCallable($callback);
}

interface Stringable { function __toString(): string; }
interface Countable { function count(): int; }
interface JsonSerializable { function jsonSerialize(): mixed; }
interface UnitEnum {
  public string $name;
  /** @return static[] */ static function cases();
}
interface BackedEnum extends UnitEnum {
  public string $value;
  static function from($value): static;
  static function tryFrom($value): static;
}
/** @template K
 * @template V */
interface Traversable { /** @return V */ function current(); }
/** @template K
 * @template V */
interface Iterator {
  /** @return V */ function current();
  /** @return K */ function key();
  function next(): void;
  function rewind(): void;
  function valid(): bool;
}
/** @template K
 * @template V */
interface IteratorAggregate { /** @return Iterator<K, V> */ function getIterator(); }
/** @template K
 * @template V */
interface ArrayAccess {
  /** @return V */ function offsetGet($offset);
  function offsetExists($offset): bool;
  function offsetSet($offset, $value): void;
  function offsetUnset($offset): void;
}
/** @template K
 * @template V
 * @implements Iterator<K, V> */
class Generator implements Iterator {}
/** @template K
 * @template V
 * @implements Iterator<K, V>
 * @implements ArrayAccess<K, V> */
class ArrayIterator implements Iterator, ArrayAccess {
  /** @param V[] $array */ function __construct($array = [], ...$rest);
}
/** @template V */
class SplDoublyLinkedList {
  /** @return V */ function current();
  /** @return V */ function offsetGet($index);
  /** @return V */ function pop();
  /** @return V */ function shift();
  /** @return V */ function top();
  /** @return V */ function bottom();
}
/** @template V
 * @extends SplDoublyLinkedList<V> */
class SplStack extends SplDoublyLinkedList {}
/** @template V
 * @extends SplDoublyLinkedList<V> */
class SplQueue extends SplDoublyLinkedList { /** @return V */ function dequeue(); }
/** @template T */
class WeakReference {
  /** @template U
   * @param U $object
   * @return WeakReference<U> */
  static function create($object);
  /** @return T */ function get();
}

${each('reset end current next prev array_pop array_shift array_first array_last', 'V[]', 'V')}
${each('array_values array_reverse array_slice array_splice array_unique array_diff array_diff_key', 'V[]', 'V[]')}
${each('array_intersect array_intersect_key iterator_to_array', 'V[]', 'V[]')}
${each('array_chunk', 'V[]', 'V[][]')}
${each('call_user_func call_user_func_array', 'callable(): V', 'V')}
/** @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return V[] */
function array_filter($array, $callback = null, ...$rest) {}
/** @template V
 * @param V[] $array
 * @param callable(V): bool $callback
 * @return V */
function array_find($array, $callback) {}
/** @template V
 * @template R
 * @param callable(V): R $callback
 * @param V[] $array
 * @return R[] */
function array_map($callback, $array, ...$rest) {}
${withCallback('usort uasort', 'V, V')}
${withCallback('array_walk array_any array_all', 'V')}
function array_merge(...$arrays): array {}
function array_replace(...$arrays): array {}
function get_class($object = null): string {}
`;

/** Functions whose result follows from their first argument. */
function each(names: string, first: string, result: string): string {
  const comment = `/** @template V\n * @param ${first} $first\n * @return ${result} */`;
  return names.replace(/\w+/g, (name) => `${comment} function ${name}($first, ...$rest) {}\n`);
}

/** Functions that pass an array's values to a callback. */
function withCallback(names: string, parameters: string): string {
  const comment = `/** @template V\n * @param V[] $array\n * @param callable(${parameters}): mixed $callback */`;
  return names.replace(/\w+/g, (name) => `${comment} function ${name}($array, $callback, ...$rest): bool {}\n`);
}
