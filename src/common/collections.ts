export function append<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  const group = groups.get(key);
  if (group) group.push(value);
  else groups.set(key, [value]);
}

export function groupBy<K, V>(items: Iterable<V>, keyOf: (item: V) => K): Map<K, V[]> {
  const groups = new Map<K, V[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

/** `new Map(source)` goes through the iterator protocol, which takes several times as long. */
export function copyMap<K, V>(source: ReadonlyMap<K, V>, into = new Map<K, V>()): Map<K, V> {
  source.forEach((value, key) => into.set(key, value));
  return into;
}

export function isDefined<T>(value: T | undefined): value is T {
  return value !== undefined;
}

export function remember<K, V>(
  cache: { get(key: K): V | undefined; set(key: K, value: V): unknown },
  key: K,
  create: () => V,
): V {
  let value = cache.get(key);
  if (value === undefined) cache.set(key, (value = create()));
  return value;
}
